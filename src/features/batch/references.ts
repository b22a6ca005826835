/** `{"$ref": "results[0].decision.id"}` in an operation's input stands for a value of an earlier result. */
import { refuseIfAny } from '../../core/errors.ts'
import { isObject } from '../../core/fields.ts'
import { fieldPath } from '../../core/problems.ts'

const MAX_DEPTH = 32

const isReference = (value: unknown): value is { $ref: string } =>
  isObject(value) && typeof value.$ref === 'string' && Object.keys(value).length === 1

export const holdsReference = (value: unknown, depth = 0): boolean =>
  isReference(value) ||
  (typeof value === 'object' &&
    value !== null &&
    depth < MAX_DEPTH &&
    Object.values(value).some((item) => holdsReference(item, depth + 1)))

function follow(reference: string, results: unknown[]): { value: unknown } | { problem: string } {
  const [index = '', ...steps] = reference.replace(/^results/, '').match(/[^.[\]]+/g) ?? []
  if (!/^\d+$/.test(index)) return { problem: `write it like "results[0].decision.id"` }
  if (Number(index) >= results.length) return { problem: `operation ${index} is not an earlier one` }
  let value = results[Number(index)]
  for (const step of steps) {
    const keys = typeof value === 'object' && value !== null ? Object.keys(value) : []
    if (!keys.includes(step))
      return { problem: `there is no "${step}"; at that point are ${keys.join(', ') || 'no fields'}` }
    value = (value as Record<string, unknown>)[step]
  }
  return { value }
}

export function resolveReferences(input: unknown, results: unknown[]): unknown {
  const problems: string[] = []
  function visit(value: unknown, path: PropertyKey[]): unknown {
    if (isReference(value)) {
      const found = follow(value.$ref, results)
      if ('value' in found) return found.value
      problems.push(`${fieldPath(path) || 'input'}: $ref ${JSON.stringify(value.$ref)}: ${found.problem}`)
    }
    if (path.length >= MAX_DEPTH) return value
    if (Array.isArray(value)) return value.map((item, at) => visit(item, [...path, at]))
    if (!isObject(value)) return value
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item, [...path, key])]))
  }
  const resolved = visit(input, [])
  refuseIfAny(problems)
  return resolved
}
