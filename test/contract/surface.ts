/** What a program written against etrace can depend on, as a list of facts for each command and MCP tool. */

import { listTools } from '../../src/engine/agent/tools.ts'
import { COMMAND_NAMES, loadCommand } from '../../src/engine/catalogue.ts'
import { findCommand } from '../../src/front/cli/find-command.ts'
import { allFlags, positionalFlags } from '../../src/front/cli/flags.ts'
import { splitGlobals } from '../../src/front/cli/globals.ts'
import { jsonSchema } from '../../src/services/agent/schema.ts'

/** `points[].P` for a field, `language=zh` for a value that it takes, and `!date` where it is required. */
function inputFacts(schema, path = '') {
  if (typeof schema !== 'object') return []
  const fields = Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    const at = path ? `${path}.${name}` : name
    return [at, ...(schema.required?.includes(name) ? [`!${at}`] : []), ...inputFacts(field, at)]
  })
  const values = (schema.enum ?? []).map((value) => `${path}=${String(value).replaceAll(' ', '_')}`)
  return [
    ...fields,
    ...values,
    ...inputFacts(schema.items, `${path}[]`),
    ...(schema.anyOf ?? []).flatMap((choice) => inputFacts(choice, path)),
  ]
}

/** A key that is a date or an id stands for any. A JSON Schema in a result is pinned as that command's input. */
export function resultKeys(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => resultKeys(item, `${path}[]`))
  if (typeof value !== 'object' || value === null || /schemas?$|parameters$/i.test(path)) return []
  return Object.entries(value).flatMap(([key, inner]) => {
    const at = `${path}${path && '.'}${/^\d{4}-|^[\da-f]{8}-/.test(key) ? '*' : key.replaceAll(' ', '_')}`
    return [at, ...resultKeys(inner, at)]
  })
}

export async function surfaceOf(calls) {
  const surface = {}
  for (const name of COMMAND_NAMES) {
    const command = await loadCommand(name)
    const own = calls.filter(({ words }) => findCommand(splitGlobals(words)).name === name)
    surface[name] = {
      flags: allFlags(command).flatMap((flag) => [flag.name, ...flag.aliases]),
      words: positionalFlags(command).map(({ field }, at) => `${at + 1}:${field}`),
      input: inputFacts(jsonSchema(command.input)),
      result: own.flatMap(({ json }) => resultKeys(json)),
      exits: own.map(({ code }, at) => `${at + 1}:${code}`),
    }
  }
  for (const tool of await listTools()) surface[`mcp tool ${tool.name}`] = { input: inputFacts(tool.inputSchema) }
  return surface
}
