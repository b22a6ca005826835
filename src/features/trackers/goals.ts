/** A goal as trace.toml gives it: `8h`, `at most 2`, `before 23:00`, `3/week`, `20km a week`. */
import { readValue, type Value } from './values.ts'

export interface WrittenGoal {
  /** Undefined if it does not say. */
  bound?: 'at_least' | 'at_most'
  /** Whether the value itself falls short, as in `under 2`. */
  strict: boolean
  per: 'day' | 'week'
  /** Whether it says `3 times` or `3 days`. */
  countsDays: boolean
  value: Value
}

const BOUND = /^(?:(>=?|≥|at least|over|after)|(<=?|≤|at most|under|before|by)) ?/i
const PER = /( ?x| times| days?)?(?: ?\/ ?| a | per )(day|week)$/i

export function readGoal(goal: string | number): WrittenGoal | undefined {
  const text = String(goal).trim()
  const [bound, per] = [BOUND.exec(text), PER.exec(text)]
  const written = text.slice(bound?.[0].length, per?.index)
  const value = readValue(written, 'alone')
  if (!value) return undefined
  return {
    bound: bound ? (bound[1] ? 'at_least' : 'at_most') : undefined,
    strict: /^(?:[<>](?!=)|over|under|before|after)/i.test(text),
    countsDays: per?.[1] !== undefined,
    per: per?.[2]?.toLowerCase() === 'week' ? 'week' : 'day',
    value: typeof goal === 'number' ? { meanings: [{ type: 'amount', value: goal, unit: null }] } : value,
  }
}
