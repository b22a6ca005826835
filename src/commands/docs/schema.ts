import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { Text } from '../../core/fields.ts'
import { didYouMean } from '../../core/suggest.ts'
import { type JsonSchema, jsonSchema } from '../../services/agent/schema.ts'
import { action } from '../declaration.ts'

/** `pad add xp score` names two commands, quoted or not. A first word that is no command itself names all of its own. */
function namesIn(typed: string[], known: string[]): string[] {
  const words = typed.flatMap((text) => text.toLowerCase().split(/[\s,_]+/)).filter(Boolean)
  const names: string[] = []
  const startsCommand = (word: string) => known.some((name) => name.split(' ')[0] === word)
  for (let at = 0; at < words.length; at++) {
    const [word = '', next] = words.slice(at)
    if (known.includes(`${word} ${next}`)) names.push(`${word} ${words[++at]}`)
    else if (!startsCommand(word) || (next && !startsCommand(next))) {
      const name = startsCommand(word) ? `${word} ${next}` : word
      throw new EtraceError(
        'not_found',
        `commands: there is no command ${JSON.stringify(name.slice(0, 60))}${didYouMean(name, known)}`,
        '"etrace docs agents --full" lists them',
      )
    } else if (known.includes(word)) names.push(word)
    else names.push(...known.filter((name) => name.startsWith(`${word} `)))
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
  async run({ engine }, { commands }): Promise<{ schemas: Record<string, JsonSchema> }> {
    const schemas: Record<string, JsonSchema> = {}
    for (const name of namesIn(commands, engine.commandNames)) {
      const { summary, input, takesJson, exampleFile } = await engine.describe(name)
      const wholeInput = takesJson && typeof exampleFile === 'object' && !Array.isArray(exampleFile)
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
