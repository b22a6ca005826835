import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { Text } from '../../core/fields.ts'
import { unknownCommand } from '../../engine/agent/offered.ts'
import { type JsonSchema, jsonSchema } from '../../services/agent/schema.ts'
import { COMMAND_NAMES, loadCommand } from '../../engine/catalogue.ts'
import { action } from '../declaration.ts'

/** `pad add xp score` names two commands, quoted or not. A first word that is no command itself names all of its own. */
function namesIn(typed: string[]): string[] {
  const words = typed.flatMap((text) => text.toLowerCase().split(/[\s,_]+/)).filter(Boolean)
  const names: string[] = []
  const startsCommand = (word: string) => COMMAND_NAMES.some((name) => name.split(' ')[0] === word)
  for (let at = 0; at < words.length; at++) {
    const [word = '', next] = words.slice(at)
    if (COMMAND_NAMES.includes(`${word} ${next}`)) names.push(`${word} ${words[++at]}`)
    else if (!startsCommand(word) || (next && !startsCommand(next))) {
      const name = startsCommand(word) ? `${word} ${next}` : word
      throw new EtraceError('not_found', `commands: ${unknownCommand(name)}`, '"etrace docs agents --full" lists them')
    } else if (COMMAND_NAMES.includes(word)) names.push(word)
    else names.push(...COMMAND_NAMES.filter((name) => name.startsWith(`${word} `)))
  }
  return names
}

export default action({
  summary: "Give the JSON Schema of commands' inputs",
  access: 'agent',
  writes: false,
  input: z.strictObject({
    commands: z
      .array(Text, 'name at least one command, such as "pad add"')
      .min(1)
      .max(200)
      .describe('Command names, such as "pad add"'),
  }),
  positionals: ['commands'],
  examples: ['docs schema batch', 'docs schema "note context" "note rewrite"'],
  async run(_context, { commands }): Promise<{ schemas: Record<string, JsonSchema> }> {
    const schemas: Record<string, JsonSchema> = {}
    for (const name of namesIn(commands)) {
      const { summary, input, file, exampleFile } = await loadCommand(name)
      const wholeInput = file && 'json' in file && typeof exampleFile === 'object' && !Array.isArray(exampleFile)
      schemas[name] = {
        $schema: 'https://json-schema.org/draft/2020-12/schema',
        title: name,
        description: summary,
        ...jsonSchema(input),
        ...(wholeInput && { examples: [exampleFile] }),
      }
    }
    return { schemas }
  },
  view: ({ schemas }, ui) =>
    Object.entries(schemas).map(([name, schema], at) => [
      at > 0 && '',
      ui.header(name, schema.description),
      JSON.stringify(schema, null, 2).split('\n'),
    ]),
})
