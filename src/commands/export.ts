import { extname } from 'node:path'
import * as z from 'zod'
import { FIRST_DAY, LAST_DAY } from '../core/days.ts'
import { EtraceError } from '../core/errors.ts'
import { DateArgument, Text } from '../core/fields.ts'
import { askPassphrase } from '../services/export/passphrase.ts'
import { action } from './declaration.ts'

const FORMATS = ['json', 'csv', 'markdown'] as const
const BY_EXTENSION = new Map<string, (typeof FORMATS)[number]>([
  ['.json', 'json'],
  ['.csv', 'csv'],
  ['.md', 'markdown'],
  ['.markdown', 'markdown'],
])

const AGE = /\.age$/i

/** A name or a recipient that speaks of encryption never gets a plain file. */
const encrypts = (input: { out?: string; encrypt?: boolean; recipient?: string[] }) =>
  Boolean(input.encrypt || input.recipient?.length || AGE.test(input.out ?? ''))

export default action({
  summary: 'Write the journal to one file: everything, a table of days, or a book',
  access: 'owner',
  writes: false,
  input: z.strictObject({
    out: Text.describe('The file to write'),
    format: z.enum(FORMATS).optional().describe("By default, what the file's extension says"),
    from: DateArgument.optional().describe('First day'),
    to: DateArgument.optional().describe('Last day'),
    force: z.boolean().optional().describe('Replace the file, whatever it holds'),
    encrypt: z
      .boolean()
      .optional()
      .describe('Write an age file, with a passphrase that is asked for or in ETRACE_PASSPHRASE'),
    recipient: z.array(Text).optional().describe('Encrypt to this public key of age (age1…), in place of a passphrase'),
  }),
  positionals: ['out'],
  aliases: { o: 'out' },
  examples: ['export --format json --out journal.json', 'export --format csv --from 2026-03-01 --out march.csv'],
  async ask(input, terminal, context) {
    if (input.out && encrypts(input) && !input.recipient?.length)
      await askPassphrase(terminal, context, { isNew: true })
    return {}
  },
  async run(context, input) {
    const encrypted = encrypts(input)
    const named = BY_EXTENSION.get(extname(input.out.replace(AGE, '')).toLowerCase())
    const format = input.format ?? named ?? (encrypted ? 'json' : undefined)
    if (!format) throw new EtraceError('invalid_input', `format: required, one of ${FORMATS.join(', ')}`)
    const from = input.from ? context.clock.day(input.from) : FIRST_DAY
    const to = input.to ? context.clock.day(input.to) : LAST_DAY
    if (from > to) throw new EtraceError('invalid_input', `from: ${from} is after --to ${to}`)

    const { runExport } = await import('../services/export/run.ts')
    // A book or a table gets passed on.
    context.readAs(format === 'json' || context.showPrivate ? 'owner' : 'outside')
    const recipients = encrypted ? (input.recipient ?? []) : undefined
    const made = await runExport(context, {
      out: input.out,
      force: input.force,
      format,
      range: { from, to },
      recipients,
    })
    return {
      format,
      from: input.from ? from : null,
      to: input.to ? to : null,
      ...made,
      encrypted,
      private: format === 'json' || context.showPrivate,
    }
  },
  view: (result, ui) => [
    ui.done(`Exported to ${ui.path(result.path)}`),
    ui.fields([
      ['Days', String(result.days)],
      ['From', result.from],
      ['To', result.to],
      ['Records', result.format === 'json' && String(result.records)],
      ['Files', result.format === 'json' && String(result.files)],
      [
        'Size',
        result.bytes < 2 ** 20 ? `${Math.ceil(result.bytes / 1024)} KB` : `${(result.bytes / 2 ** 20).toFixed(1)} MB`,
      ],
    ]),
    ui.remark(
      result.encrypted
        ? 'It is encrypted. Without its passphrase or key, nobody can open it.'
        : result.private
          ? 'It holds your words, private ones included.'
          : 'What is private was left out; --show-private keeps it in.',
    ),
  ],
})
