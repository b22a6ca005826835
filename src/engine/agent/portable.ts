/** What the tools' clients make necessary: Gemini refuses some of JSON Schema, and some hosts send a list as its text. */
import { isObject } from '../../core/fields.ts'
import type { JsonSchema } from '../../services/agent/schema.ts'

type Part = JsonSchema | boolean | undefined

/** A schema that admits at least what this one does. The command still checks its input in full. */
export function portableSchema(schema: JsonSchema): JsonSchema {
  const { propertyNames, exclusiveMinimum, exclusiveMaximum, const: only, prefixItems, oneOf, ...rest } = schema
  const inner = (part: unknown) => (isObject(part) ? portableSchema(part) : {})
  const step = schema.type === 'integer' ? 1 : 0
  const { properties, items = prefixItems?.[0], anyOf = oneOf, additionalProperties } = rest
  return {
    ...rest,
    ...(typeof exclusiveMinimum === 'number' && { minimum: exclusiveMinimum + step }),
    ...(typeof exclusiveMaximum === 'number' && { maximum: exclusiveMaximum - step }),
    ...(typeof only === 'string' && { enum: [only] }),
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, part]) => [name, inner(part)])),
    }),
    ...(schema.type === 'array' && { items: inner(items) }),
    ...(anyOf && { anyOf: anyOf.map(inner) }),
    ...(isObject(additionalProperties) && { additionalProperties: inner(additionalProperties) }),
  }
}

const choicesOf = (schema: Part): JsonSchema[] =>
  typeof schema === 'object' ? ((schema.anyOf ?? schema.oneOf)?.flatMap(choicesOf) ?? [schema]) : []

function parsedIfJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

/** Parses JSON text wherever the schema wants something other than text. */
export function withJsonParsed(given: unknown, schema: Part): unknown {
  const choices = choicesOf(schema)
  const types = choices.flatMap(({ type }) => type ?? 'string')
  const isMisplaced = typeof given === 'string' && types.length > 0 && !types.includes('string')
  const value = isMisplaced ? parsedIfJson(given) : given
  if (Array.isArray(value)) {
    const items = choices.find(({ type }) => type === 'array')?.items
    return isObject(items) ? value.map((item) => withJsonParsed(item, items)) : value
  }
  const fields = choices.find(({ properties }) => properties)?.properties
  if (!fields || !isObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, withJsonParsed(field, fields[name])]))
}
