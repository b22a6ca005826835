/** The stretch of days that a look back covers. */
import type { Clock } from '../../core/clock.ts'
import { dateProblem, dateWords } from '../../core/date-words.ts'
import {
  addDays,
  type Day,
  daysBetween,
  eachDay,
  isoWeek,
  lastOfMonth,
  MONTH_NAMES,
  mondayOf,
  parseDay,
} from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { spelled } from '../../core/fields.ts'
import { monthName, shortDay } from '../../core/wording.ts'

export const SPANS = ['week', 'month', 'year'] as const
export type Span = (typeof SPANS)[number]

export interface Period {
  kind: Span | 'range'
  from: Day
  to: Day
}

/** Resolves `--from` and `--to`. An end that is not given stays open. */
export function windowOf(clock: Clock, given: { from?: string; to?: string }): { from?: Day; to?: Day } {
  const [from, to] = [given.from, given.to].map((argument) => argument && clock.day(argument))
  if (from && to && from > to) throw new EtraceError('invalid_input', `from: ${from} is after to, ${to}; swap them`)
  return { from, to }
}

export const earlier = (a: Day, b: Day): Day => [a, b].sort()[0] ?? a

export const later = (a: Day, b: Day): Day => (a > b ? a : b)

export function periodAround(kind: Span, day: Day): Period {
  if (kind === 'week') return { kind, from: mondayOf(day), to: addDays(mondayOf(day), 6) }
  if (kind === 'month') return { kind, from: `${day.slice(0, 8)}01`, to: lastOfMonth(day) }
  return { kind, from: `${day.slice(0, 4)}-01-01`, to: `${day.slice(0, 4)}-12-31` }
}

/** The period of the same kind, or for a range the same length, that ends just before it. */
export function periodBefore({ kind, from, to }: Period): Period {
  const eve = addDays(from, -1)
  return kind === 'range' ? { kind, from: addDays(eve, -daysBetween(from, to)), to: eve } : periodAround(kind, eve)
}

function readPeriodName(typed: string): string | undefined {
  const text = typed.trim().toLowerCase()
  if (dateWords(text) || /^[1-9]\d{3}$/.test(text)) return text
  const named = /^([a-z]{3,9})\.? (\d{4})$/.exec(text)
  const number = named && MONTH_NAMES.findIndex((name) => name.toLowerCase().startsWith(named[1] ?? '')) + 1
  const month = named ? `${named[2]}-${number}` : /^\d{4}[-/.年]\d\d?(?=月?$)/.exec(text)?.[0]
  if (month) return parseDay(`${month}-1`)?.slice(0, 7)
  const day = parseDay(text)
  return day && /w\d\d$/.test(text) ? isoWeek(day) : day
}

export const PeriodName = spelled(readPeriodName, (text) =>
  dateProblem(text).replace('must be', 'must be a year (2026), a month (2026-03), a week (2026-W10),'),
)

/** The period that a name stands for, or with `span` the one that holds its first day. A date stands for its month. */
export function namedPeriod(clock: Clock, name = 'today', span?: Span): Period {
  if (/^\d{4}$/.test(name)) return periodAround(span ?? 'year', `${name}-01-01`)
  if (/^\d{4}-\d\d$/.test(name)) return periodAround(span ?? 'month', `${name}-01`)
  return periodAround(span ?? (name.includes('W') ? 'week' : 'month'), clock.day(name))
}

export function periodTitle({ kind, from, to }: Period): string {
  if (kind === 'year') return from.slice(0, 4)
  if (kind === 'month') return `${monthName(from)} ${from.slice(0, 4)}`
  const firstYear = from.slice(0, 4) === to.slice(0, 4) ? '' : ` ${from.slice(0, 4)}`
  return `${shortDay(from)}${firstYear} – ${shortDay(to)} ${to.slice(0, 4)}`
}

/** The first day of each month that the days from `from` to `to` touch. */
export const monthsOf = (from: Day, to: Day): Day[] =>
  eachDay(`${from.slice(0, 8)}01`, to).filter((day) => day.endsWith('-01'))
