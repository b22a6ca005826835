import * as z from 'zod'
import { EtraceError } from '../core/errors.ts'
import { DateArgument } from '../core/fields.ts'
import { LANGUAGES, TASKS } from '../journal/settings.ts'
import { renderPrompt } from '../services/agent/prompt.ts'
import { type Assignment, assignment, asText } from '../services/agent/with-context.ts'
import { markdownView } from '../views/markdown.ts'
import { action } from './declaration.ts'

export default action({
  summary: "Print a task's instructions for an agent, with the rules as they are now",
  access: 'agent',
  // With its context a task first stores new feedback, or the week's audit.
  fieldAccess: { with_context: 'shell' },
  writes: false,
  input: z.strictObject({
    task: z.enum(TASKS).describe('Which task'),
    date: DateArgument.optional().describe('For daily and g: work on this day alone'),
    language: z.enum(LANGUAGES).optional().describe("The prompt's language (default: the journal's)"),
    scheduled: z.boolean().optional().describe('Leave out the checkpoints and Notion, as "schedule tick" does'),
    tools: z.boolean().optional().describe('Word it for the tools of "mcp", and not for a shell'),
    with_context: z
      .boolean()
      .optional()
      .describe("Do the task's first steps too, and add just the context that it needs"),
    raw: z.boolean().optional().describe('Print only the prompt'),
  }),
  positionals: ['task'],
  examples: ['prompt daily --with-context --raw', 'prompt g --date yesterday --language zh'],
  async run(context, { task, date, scheduled, tools, with_context, language = context.settings.language }) {
    if (date && task !== 'daily' && task !== 'g') {
      throw new EtraceError('invalid_input', `date: only daily and g work on one day; leave it out for ${task}`)
    }
    const request = { task, date, language, scheduled, tools }
    const given: Assignment = with_context
      ? await assignment(context, request)
      : { prompt: await renderPrompt(context, request) }
    return { task, language, chars: [...given.prompt].length, ...given }
  },
  raw: (result, { raw }) => (raw ? asText(result) : undefined),
  view: (result, ui) => markdownView(asText(result), ui),
})
