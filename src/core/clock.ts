import { dateProblem, dateWords } from './date-words.ts'
import { addDays, type Day, parseDay } from './days.ts'
import { EtraceError } from './errors.ts'

const MINUTE_MS = 60_000

/** One instant, seen from the journal's zone. Instants are milliseconds since 1970. */
export interface Clock {
  readonly now: number
  /** `now` as it is stored: UTC, `2026-03-02T20:31:00+00:00`. */
  readonly timestamp: string
  /** The journal's day, which turns at `day_starts_at`. */
  readonly today: Day
  /** The wall clock, `HH:MM`. */
  readonly time: string
  /** Minutes east of UTC at an instant. */
  offsetAt(instant: number): number
  /** The calendar date and wall clock at an instant. */
  localAt(instant: number): { date: Day; time: string }
  /** The journal's day at an instant or stored timestamp. */
  dayOf(instant: number | string): Day
  /** Resolves a date argument; none means today. */
  day(argument?: string | null): Day
}

/** The stored form of an instant: six fraction digits or none, and an offset, never `Z`. */
export function formatInstant(instant: number, offsetMinutes = 0): string {
  const local = new Date(instant + offsetMinutes * MINUTE_MS).toISOString()
  const fraction = local.slice(19, 23) === '.000' ? '' : `${local.slice(19, 23)}000`
  const offset = new Date(Math.abs(offsetMinutes) * MINUTE_MS).toISOString().slice(11, 16)
  return `${local.slice(0, 19)}${fraction}${offsetMinutes < 0 ? '-' : '+'}${offset}`
}

const INSTANT = /^(\d{4}-?\d\d-?\d\d)[T ](\d\d):?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)? ?(?:Z|([+-]\d\d):?(\d\d)?)$/i

/** An ISO date and time in the stored form, keeping its offset; undefined if it is none or has no offset. */
export function parseTimestamp(text: string): string | undefined {
  const match = INSTANT.exec(text.trim())
  if (!match) return undefined
  const [, date = '', hour, minute, second = '00', digits = '', offsetHour = '+00', offsetMinute = '00'] = match
  const fraction = Number(digits.slice(0, 6)) > 0 ? `.${digits.slice(0, 6).padEnd(6, '0')}` : ''
  const stored = `${parseDay(date)}T${hour}:${minute}:${second}${fraction}${offsetHour}:${offsetMinute}`
  return parseDay(date) && hour !== '24' && !Number.isNaN(Date.parse(stored)) ? stored : undefined
}

export function createClock(now: number, offsetAt: (instant: number) => number, dayStartsAt = '00:00'): Clock {
  const localAt = (instant: number) => {
    const local = new Date(instant + offsetAt(instant) * MINUTE_MS).toISOString()
    return { date: local.slice(0, 10), time: local.slice(11, 16) }
  }
  const dayOf = (instant: number | string) => {
    const { date, time } = localAt(typeof instant === 'string' ? Date.parse(instant) : instant)
    return time < dayStartsAt ? addDays(date, -1) : date
  }
  const today = dayOf(now)
  const day = (argument?: string | null) => {
    const text = argument ?? 'today'
    const resolved = parseDay(text) ?? dateWords(text)?.(today)
    if (!resolved) throw new EtraceError('invalid_input', `date: ${dateProblem(text)}`)
    return resolved
  }
  return { now, timestamp: formatInstant(now), today, time: localAt(now).time, offsetAt, localAt, dayOf, day }
}
