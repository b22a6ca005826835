/** The settings that a backup carries. */
import { basename, join } from 'node:path'
import type { Archive } from '../../adapters/importers/harvest.ts'
import { EtraceError } from '../../core/errors.ts'
import { isObject } from '../../core/fields.ts'
import { CARRIED_SETTINGS, COMPARED_SETTINGS } from '../../features/exports/archive.ts'
import { isUnused } from '../../features/imports/restore.ts'
import { sameContent } from '../../journal/revisions.ts'
import { withKey } from '../../store/settings/edit-key.ts'
import { parseSettings } from '../../store/settings/settings.ts'
import { parseToml } from '../../store/settings/toml.ts'
import type { Context } from '../context.ts'

/** A task without times is written as `false`. */
const asWritten = (key: string, value: unknown) =>
  key === 'tasks' && isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([task, times]) => [task, sameContent(times, []) ? false : times]))
    : value

/** An unused journal takes them, unless its trace.toml sets them. Other differences are named. */
export async function restoreSettings(context: Context, { file, settings: theirs }: Archive): Promise<void> {
  const { file: config, data_dir } = context.settings
  const name = basename(config)
  const differs = (key: keyof typeof context.settings) =>
    theirs[key] !== undefined && !sameContent(theirs[key], context.settings[key])
  const wanted = CARRIED_SETTINGS.filter(differs)
  const taken = new Set<string>()
  if (wanted.length > 0 && config === join(data_dir, name))
    await context.mutateWhenFree((tx) => {
      if (!isUnused(tx)) return
      const text = new TextDecoder().decode(tx.readFile(name))
      const table = parseToml(text, config, 'config')
      const unset = wanted.filter((key) => !(key in table))
      try {
        parseSettings(
          config,
          { ...table, ...Object.fromEntries(unset.map((key) => [key, asWritten(key, theirs[key])])) },
          {},
          context.env,
        )
      } catch (error) {
        if (error instanceof EtraceError) return
        throw error
      }
      tx.writeFile(
        name,
        unset.reduce((so, key) => withKey(so, key, asWritten(key, theirs[key])), text),
      )
      for (const key of unset) taken.add(key)
    })
  for (const key of [...COMPARED_SETTINGS.filter(differs), ...wanted]) {
    const [was, is] = [theirs[key], context.settings[key] ?? null].map((value) => JSON.stringify(value))
    if (!taken.has(key) && key !== 'template_lines')
      context.warn(`${file.label} was written with ${key} = ${was}, and this folder has ${is}; see trace.toml`)
  }
}
