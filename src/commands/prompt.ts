import * as z from 'zod'
import { EtraceError } from '../core/errors.ts'
import { DateArgument } from '../core/fields.ts'
import { LANGUAGES, TASKS } from '../journal/settings.ts'
import { renderPrompt } from '../services/agent/prompt.ts'
import { markdownView } from '../views/markdown.ts'
import { action } from './declaration.ts'

export default action({
  summary: "Print a task's instructions for an agent, with the rules as they are now",
  access: 'agent',
  writes: false,
  input: z.strictObject({
    task: z.enum(TASKS).describe('Which task'),
    date: DateArgument.optional().describe('For daily and g: work on this day alone'),
    language: z.enum(LANGUAGES).optional().describe("The prompt's language (default: the journal's)"),
    scheduled: z.boolean().optional().describe('Leave out the checkpoints and Notion, as "schedule tick" does'),
    tools: z.boolean().optional().describe('Word it for the tools of "mcp", and not for a shell'),
    raw: z.boolean().optional().describe('Print only the prompt'),
  }),
  positionals: ['task'],
  examples: ['prompt daily --raw', 'prompt g --date yesterday --language zh'],
  async run(context, { task, date, scheduled, tools, language = context.settings.language }) {
    if (date && task !== 'daily' && task !== 'g') {
      throw new EtraceError('invalid_input', `date: only daily and g work on one day; leave it out for ${task}`)
    }
    const prompt: string = await renderPrompt(context, { task, date, language, scheduled, tools })
    return { task, language, chars: [...prompt].length, prompt }
  },
  raw: ({ prompt }, { raw }) => (raw ? prompt : undefined),
  view: ({ prompt }, ui) => markdownView(prompt, ui),
})
