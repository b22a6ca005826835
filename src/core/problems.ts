/** Turns zod's issues into `field: cause` lines. */

import * as z from 'zod'
import { didYouMean } from './suggest.ts'
import { counted } from './wording.ts'

export type Outcome<T> = { ok: true; value: T } | { ok: false; problems: string[] }

const NOUNS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
}

export const fieldPath = (path: readonly PropertyKey[]): string =>
  path.map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at ? '.' : ''}${String(key)}`)).join('')

function shown(value: unknown): string {
  if (Array.isArray(value)) return 'a list'
  if (typeof value === 'object' && value !== null) return 'an object'
  const text = typeof value === 'string' ? JSON.stringify(value) : String(value)
  return text.length > 40 ? `${text.slice(0, 40)}…` : text
}

function bound(origin: string, relation: string, limit: number | bigint, got: string): string {
  if (origin === 'string') return `must have ${relation} ${counted(Number(limit), 'character')}`
  return origin === 'array'
    ? `must have ${relation} ${counted(Number(limit), 'item')}`
    : `must be ${relation} ${limit}${got}`
}

function wording(issue: z.core.$ZodRawIssue, showValues: boolean): string | undefined {
  if (issue.input === undefined && issue.code !== 'custom') return 'required'
  const got = showValues ? `, got ${shown(issue.input)}` : ''
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${NOUNS[issue.expected] ?? issue.expected}${got}`
    case 'invalid_value': {
      const values = issue.values.map(String)
      const guess = typeof issue.input === 'string' ? didYouMean(issue.input, values) : ''
      return `must be ${values.length > 1 ? 'one of ' : ''}${values.join(', ')}${got}${guess}`
    }
    case 'too_small':
      if (issue.minimum === 1 && ['array', 'string'].includes(issue.origin)) return 'must not be empty'
      return bound(issue.origin, issue.inclusive === false ? 'above' : 'at least', issue.minimum, got)
    case 'too_big':
      return bound(issue.origin, issue.inclusive === false ? 'below' : 'at most', issue.maximum, got)
    case 'unrecognized_keys':
      // The known keys travel in the message, since a finished issue no longer names its schema.
      return Object.keys((issue.inst as z.ZodObject | undefined)?.shape ?? {}).join(' ')
    default:
      return undefined
  }
}

export interface ProblemStyle {
  /** What the whole value is called. */
  root?: string
  /** For settings and credentials: list the legal keys, and never show a value, which may be a secret. */
  settings?: boolean
}

export function check<S extends z.ZodType>(schema: S, value: unknown, style: ProblemStyle = {}): Outcome<z.output<S>> {
  const parsed = schema.safeParse(value, { error: (issue) => wording(issue, !style.settings), jitless: true })
  if (parsed.success) return { ok: true, value: parsed.data }
  const problems = parsed.error.issues.flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys')
      return `${fieldPath(issue.path) || (style.root ?? 'input')}: ${issue.message}`
    const known = issue.message.split(' ')
    const cause = style.settings ? `unknown key (the keys are ${known.join(', ')})` : 'unknown field'
    return issue.keys.map((key) => `${fieldPath([...issue.path, key])}: ${cause}${didYouMean(key, known)}`)
  })
  return { ok: false, problems: [...new Set(problems)] }
}

const WORTH_COMPILING = 50_000
const compiled = new WeakMap<z.ZodType, z.ZodType>()

/** Judges a value without copying it. Compiling the schema makes that ten times quicker, which pays over enough `bytes`. */
export function conforms<T>(schema: z.ZodType<T>, value: unknown, bytes: number): value is T {
  if (bytes > WORTH_COMPILING && !compiled.has(schema)) compiled.set(schema, z.compile(schema))
  return z.validate(compiled.get(schema) ?? schema, value, { jitless: true })
}
