import * as z from 'zod'
import { EtraceError } from '../core/errors.ts'
import { DateArgument, Text } from '../core/fields.ts'
import { DATE_ORDERS } from '../features/imports/dates.ts'
import { parseMoods } from '../features/imports/moods.ts'
import { LANGUAGES } from '../journal/settings.ts'
import { askPassphrase } from '../services/export/passphrase.ts'
import { checkedPaths } from '../services/import/journal.ts'
import { importView } from '../views/import.ts'
import { action } from './declaration.ts'

const MoodLevel = z.string().refine(parseMoods, {
  error: (issue) => `must be LABEL=LEVEL with a level from 0 to 5, like tired=2, got ${JSON.stringify(issue.input)}`,
})

function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name))
  } catch {
    return false
  }
}

export default action({
  summary: 'Bring in notes, a diary app, a watch or habit app, a CSV or an etrace export',
  access: 'owner',
  audience: 'owner',
  writes: true,
  input: z.strictObject({
    paths: z.array(Text).min(1).describe('Files, folders or zips'),
    date_order: z
      .enum(DATE_ORDERS)
      .optional()
      .describe('Whether 02.01.2021 has the day (dmy) or the month (mdy) first'),
    date_column: Text.optional().describe('For any CSV: the header of its dates'),
    column: z.array(Text).optional().describe('For any CSV: HEADER=name, a column to track under that name'),
    mood: z.array(MoodLevel).optional().describe('LABEL=LEVEL: the pleasure, 0 to 5, of a mood label'),
    date: DateArgument.optional().describe('The day of a text that has no date of its own'),
    mtime: z.boolean().optional().describe('Date such a text by when its file was last changed'),
    encoding: Text.refine(isEncoding, { error: 'must name an encoding, such as windows-1252, utf-16 or gb18030' })
      .optional()
      .describe('How the files are encoded, if not as UTF-8'),
    identity: Text.optional().describe('The key file of age that opens an encrypted backup'),
    run: z.boolean().optional().describe('Then let the built-in agent score the latest imported days'),
    days: z.int().min(1).default(7).describe('How many days --run scores'),
    language: z.enum(LANGUAGES).optional().describe('The language of the journal, if this import has to make one'),
  }),
  positionals: ['paths'],
  examples: ['import ~/diary', 'import export.zip', 'import scale.csv --date-column Day --column "Weight (kg)=weight"'],
  async ask(input, terminal, context) {
    if (!input.identity && input.paths?.some((path) => /\.age$/i.test(path))) await askPassphrase(terminal, context)
    return {}
  },
  async run(context, input) {
    const paths = checkedPaths(context, input.paths)
    const agent = input.run && !context.dryRun ? await import('../services/agent/run-days.ts') : undefined
    if (agent && !context.configPath)
      throw new EtraceError(
        'config',
        'ai: --run needs a model, and there is no journal yet',
        'run "etrace ai set" first',
      )
    agent?.requireAi(context)
    // The parsers are loaded only now, so that the help does without them.
    const { runImport } = await import('../services/import/run.ts')
    const result = await runImport(context, paths, input)
    const days = [...new Set(result.imported.map(({ date }) => date))].slice(-input.days)
    const ran = (await agent?.runDays(context, days)) ?? []
    // The result's revision must be the one that the agent left.
    if (ran.length > 0) context.read((folder) => days.map(folder.note))
    const { provider, model } = context.settings.ai
    return { ...result, ran, paths: input.paths, ai_ready: Boolean(provider && model) }
  },
  failure: ({ ran }) =>
    ran.flatMap(({ date, error }) => (error ? `run: ${date}: ${error}; the import itself is complete` : []))[0],
  view: importView,
})
