import * as z from 'zod'
import { wordCount } from '../../features/manual/sections.ts'
import { inputOutline } from '../../services/agent/schema.ts'
import type { Context } from '../../services/context.ts'
import { readPage } from '../../services/manual.ts'
import { markdownView } from '../../views/markdown.ts'
import { action } from '../declaration.ts'

const REFERENCE = `## Every command

On the command line a field is a flag (\`as_of\` is \`--as-of\`) unless the example gives it as a bare word or in a file.
\`?\` marks a field that may be left out. \`docs schema COMMAND\` describes each field.
`

async function entry({ engine }: Context, name: string): Promise<string> {
  const command = await engine.describe(name)
  const file = command.exampleFile
  return [
    `### ${name}\n`,
    `${command.summary}.${command.inBatch ? '' : ' Not in a batch.'}\n`,
    `Input: \`${inputOutline(command)}\`\n`,
    `Example: \`etrace ${command.examples[0]}\`${file ? `, where the file holds \`${JSON.stringify(file)}\`` : ''}\n`,
  ].join('\n')
}

export default action({
  summary: 'Print all that an agent needs to know',
  access: 'agent',
  fieldAccess: { raw: 'shell' },
  writes: false,
  input: z.strictObject({
    full: z.boolean().optional().describe("Add every command's input and an example"),
    raw: z.boolean().optional().describe('Print only the Markdown'),
  }),
  examples: ['docs agents', 'docs agents --full --raw'],
  async run(context, { full }): Promise<{ page: string; words: number; text: string }> {
    const reference = full
      ? [REFERENCE, ...(await Promise.all(context.engine.commandNames.map((name) => entry(context, name))))]
      : []
    const text = [readPage(context, 'agents').text, ...reference].join('\n')
    return { page: 'agents', words: wordCount(text), text }
  },
  raw: ({ text }, { raw }) => (raw ? text : undefined),
  view: ({ text }, ui) => markdownView(text, ui),
})
