import { dirname, extname, relative, sep } from 'node:path'
import * as z from 'zod'
import { keepHeapSmall } from '../adapters/heap.ts'
import { FIRST_DAY, LAST_DAY } from '../core/days.ts'
import { EtraceError } from '../core/errors.ts'
import { DateArgument, Text } from '../core/fields.ts'
import { archiveText } from '../features/exports/archive.ts'
import { bookText } from '../features/exports/book.ts'
import { csvText } from '../features/exports/csv.ts'
import { fileParts, outputPath, writeWhole } from '../services/export/output.ts'
import { action } from './declaration.ts'

const FORMATS = ['json', 'csv', 'markdown'] as const
const BY_EXTENSION = new Map<string, (typeof FORMATS)[number]>([
  ['.json', 'json'],
  ['.csv', 'csv'],
  ['.md', 'markdown'],
  ['.markdown', 'markdown'],
])

export default action({
  summary: 'Write the journal to one file: everything, a table of days, or a book',
  access: 'shell',
  writes: false,
  input: z.strictObject({
    out: Text.describe('The file to write'),
    format: z.enum(FORMATS).optional().describe("By default, what the file's extension says"),
    from: DateArgument.optional().describe('First day'),
    to: DateArgument.optional().describe('Last day'),
    force: z.boolean().optional().describe('Replace a file that is not an earlier export'),
  }),
  positionals: ['out'],
  aliases: { o: 'out' },
  examples: ['export --format json --out journal.json', 'export --format csv --from 2026-03-01 --out march.csv'],
  run(context, input) {
    const format = input.format ?? BY_EXTENSION.get(extname(input.out).toLowerCase())
    if (!format) throw new EtraceError('invalid_input', `format: required, one of ${FORMATS.join(', ')}`)
    const from = input.from ? context.clock.day(input.from) : FIRST_DAY
    const to = input.to ? context.clock.day(input.to) : LAST_DAY
    if (from > to) throw new EtraceError('invalid_input', `from: ${from} is after --to ${to}`)

    keepHeapSmall()
    return context.read((folder) => {
      const { path, root } = outputPath(context, folder, input.out, input.force)
      const counts = { notes: 0, records: 0, files: 0, days: 0 }
      const text = {
        json: () => archiveText(folder, { from, to }, (file) => fileParts(folder.absolute(file)), counts),
        csv: () => csvText(folder, { from, to }, counts),
        markdown: () => bookText(folder, { from, to }, relative(dirname(path), root).replaceAll(sep, '/'), counts),
      }
      const bytes = writeWhole(path, text[format]())
      const days = format === 'csv' ? counts.days : counts.notes
      return { format, path, from: input.from ? from : null, to: input.to ? to : null, ...counts, days, bytes }
    })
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
    ui.remark('It holds your words, private ones included.'),
  ],
})
