/** A goal as trace.toml gives it: `8h`, `at most 2`, `before 23:00`, `3/week`, `20km a week`. */
import type { PerDay, TrackerSettings } from '../../journal/settings.ts'
import { isUnitless, type Scale } from './scale.ts'
import { numberOn } from './settle.ts'
import { measuresLevel } from './units.ts'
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

export interface Goal {
  value: number
  /** A `target`, such as a weight, may be reached from either side. */
  bound: 'at_least' | 'at_most' | 'target'
  strict: boolean
  per: 'day' | 'week'
  /** `3/week` is about the days on which it was done, and `20km/week` about its values. */
  counts: 'days' | 'values'
  second?: number
}

/** Null if there is none, or it does not fit the tracker. */
export function goalOf({ goal }: TrackerSettings, scale: Scale, per_day: PerDay): Goal | null {
  const written = goal === undefined ? undefined : readGoal(goal)
  if (!written) return null
  const {
    per,
    strict,
    value: { meanings },
  } = written
  const [first] = meanings
  const isFewDays =
    per === 'week' && first && isUnitless(first) && first.value <= 7 && (scale.unit !== null || per_day !== 'sum')
  const counts = scale.type === 'done' || written.countsDays || isFewDays ? 'days' : 'values'
  const [value] = meanings.flatMap((each) =>
    counts === 'days' ? (each.unit ? [] : each.value) : (numberOn(scale, each, true) ?? []),
  )
  if (value === undefined) return null
  const isCeiling = scale.type === 'clock' || scale.type === 'pair' || value === 0
  const isLevel = per_day === 'last' && measuresLevel(scale.unit)
  const bound =
    written.bound ??
    (counts === 'days' && value > 0 ? 'at_least' : isCeiling ? 'at_most' : isLevel ? 'target' : 'at_least')
  return { value, bound, strict, per, counts, ...(scale.type === 'pair' && { second: first?.second }) }
}
