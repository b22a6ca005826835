/** A command's input as JSON Schema, and as one short line for a prompt. */
import * as z from 'zod'

export type JsonSchema = z.core.JSONSchema.JSONSchema

export function jsonSchema(input: z.ZodType): JsonSchema {
  const { $schema, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      // zod gives every integer these bounds, which tell a reader nothing.
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum
    },
  })
  return schema
}

function outline(schema: JsonSchema | boolean | undefined): string {
  if (typeof schema !== 'object') return 'any'
  const choices = schema.anyOf ?? schema.oneOf
  if (choices) return [...new Set(choices.filter(({ type }) => type !== 'null').map(outline))].join('|')
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join('|')
  if (schema.const !== undefined) return JSON.stringify(schema.const)
  if (schema.type === 'array') {
    const item = Array.isArray(schema.items) ? schema.items[0] : (schema.items ?? schema.prefixItems?.[0])
    return `[${outline(item)}]`
  }
  if (schema.type === 'object') {
    const fields = Object.entries(schema.properties ?? {}).map(
      ([name, field]) => `${name}${schema.required?.includes(name) ? '' : '?'}: ${outline(field)}`,
    )
    if (fields.length === 0 && typeof schema.additionalProperties === 'object') {
      const keys = outline(schema.propertyNames)
      fields.push(`${keys.startsWith('"') ? keys : 'KEY'}: ${outline(schema.additionalProperties)}`)
    }
    return `{${fields.join(', ')}}`
  }
  const type = [schema.type ?? 'any'].flat().filter((name) => name !== 'null')
  const range = schema.minimum !== undefined && schema.maximum !== undefined
  return type.join('|') + (range ? ` ${schema.minimum}-${schema.maximum}` : '')
}

/** `{date?: string, points: [{P: number 0-5}]}`, where `?` marks a field that may be left out. */
export const inputOutline = ({ input }: { input: z.ZodType }): string => outline(jsonSchema(input))
