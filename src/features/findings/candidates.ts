/** The trackers that a measure is compared with. Days are day numbers here. */
import { type Day, dayNumber } from '../../core/days.ts'
import { sum } from '../../core/numbers.ts'
import { isSpelledOut } from '../trackers/daily.ts'
import { numbersOf } from '../trackers/figures.ts'
import type { Series } from '../trackers/series.ts'
import { type Candidate, MIN_DAYS_EACH_WAY } from './associations.ts'

export interface TrackerCandidate {
  tracker: Series
  by: 'presence' | 'amount'
  values: Candidate['values']
}

export function byDayNumber<T>(days: Map<Day, T>, numberOf: (value: T) => number | null): Map<number, number> {
  const numbers = new Map<number, number>()
  days.forEach((each, day) => {
    const value = numberOf(each)
    if (value !== null) numbers.set(dayNumber(day), value)
  })
  return numbers
}

/** A row of days from `first` on: 0 where the person wrote, and so would have named a tag, and -1 where not. */
export function absenceOn(written: number[]) {
  const first = written.reduce((least, day) => Math.min(least, day), written[0] ?? 0)
  const row = new Int8Array(written.reduce((most, day) => Math.max(most, day), first) - first + 1).fill(-1)
  for (const day of written) row[day - first] = 0
  return { first, row }
}

/** A field has no absence: a day without a weight is not weightless. Nor has a day on which no watch was worn. */
export function candidatesOf(tracker: Series, absence: ReturnType<typeof absenceOn>): TrackerCandidate[] {
  if (tracker.days.size < MIN_DAYS_EACH_WAY) return []
  const isMeasured = tracker.kind === 'field' || [...tracker.days.values()].some(({ source }) => source)
  function byPresence(): TrackerCandidate {
    const named = byDayNumber(tracker.days, ({ done }) => Number(done))
    if (isSpelledOut(tracker)) return { tracker, by: 'presence', values: named }
    const [first, row] = [absence.first, absence.row.slice()]
    named.forEach((done, day) => {
      row[day - first] = done
    })
    function get(day: number) {
      const value = row[day - first] ?? -1
      return value < 0 ? named.get(day) : value
    }
    return { tracker, by: 'presence', values: { get } }
  }
  if (tracker.type === 'done') return [byPresence()]
  const byAmount: TrackerCandidate = { tracker, by: 'amount', values: byDayNumber(numbersOf(tracker), Number) }
  return isMeasured ? [byAmount] : [byPresence(), byAmount]
}

const QUANTITY = /[-_](?:time|total|hours?|h|min(?:ute)?s?|duration|count|km|mi|kg|lbs?)$/
const stemOf = (name: string) => `${name.replace(QUANTITY, '')}/`.replaceAll('.', '/')

/** `sleep` is `sleep-hours`, and `work/email` is a part of `work`. */
export const namesTheSame = (a: string, b: string): boolean =>
  stemOf(a).startsWith(stemOf(b)) || stemOf(b).startsWith(stemOf(a))

/** Whether two amounts are one under two names, as a weight in kilograms and in pounds is. */
export function isCopyOf(measure: Map<number, number>, { by, values }: TrackerCandidate): boolean {
  const days = by === 'amount' ? [...measure.keys()].filter((day) => values.get(day) !== undefined) : []
  if (days.length < MIN_DAYS_EACH_WAY) return false
  const [x = [], y = []] = [values, measure].map((series) => {
    const numbers = days.map((day) => series.get(day) ?? 0)
    const mean = sum(numbers) / numbers.length
    return numbers.map((value) => value - mean)
  })
  const product = (a: number[], b: number[]) => sum(a.map((value, at) => value * (b[at] ?? 0)))
  return product(x, y) / Math.sqrt(product(x, x) * product(y, y)) > 0.9995
}
