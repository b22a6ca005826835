import { basename } from 'node:path'
import * as z from 'zod'
import { EtraceError } from '../core/errors.ts'
import { Text } from '../core/fields.ts'
import { didYouMean } from '../core/suggest.ts'
import { listSettings } from '../store/settings/listing.ts'
import { action } from './declaration.ts'

export default action({
  summary: 'Show the settings, and the file that each comes from',
  access: 'shell',
  input: z.strictObject({ key: Text.optional().describe('Only this key, or the keys of this table') }),
  positionals: ['key'],
  examples: ['config', 'config timezone'],
  writes: false,
  run({ settings: { file, localFile }, env }, { key }) {
    const all = listSettings(file, env)
    const wanted = all.filter((row) => !key || `${row.key}.`.startsWith(`${key}.`))
    const keys = all.map((row) => row.key)
    if (wanted.length === 0)
      throw new EtraceError('not_found', `key: "${key}" is not set${didYouMean(key ?? '', keys)}`)
    return {
      config: file,
      local_config: localFile,
      settings: Object.fromEntries(wanted.map((row) => [row.key, row.value])),
      files: Object.fromEntries(wanted.map((row) => [row.key, row.file])),
    }
  },
  view: ({ config, settings, files }, ui) => [
    ui.header('Settings'),
    ui.remark(ui.path(config)),
    '',
    ui.fields(
      Object.entries(settings).map(([key, value]) => [
        key,
        value === null
          ? ui.dim('not set')
          : `${JSON.stringify(value)} ${ui.dim(`· ${basename(files[key] ?? 'default')}`)}`,
      ]),
    ),
    '',
    ui.command('etrace config set KEY VALUE', 'To change one:'),
  ],
})
