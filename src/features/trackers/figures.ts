/** The figures of a series. Each mean is over the days that have a value. */
import type { Day } from '../../core/days.ts'
import { rounded, sum } from '../../core/numbers.ts'
import { counted } from '../../core/wording.ts'
import { centreOf, near, onTheClock } from './clock-times.ts'
import { dosesOf } from './doses.ts'
import { goalProgress } from './progress.ts'
import type { Point, Series } from './series.ts'
import { streaksOf } from './streaks.ts'

/** The days that have a value. Clock times are laid out in a line, so that 00:30 comes an hour after 23:30. */
export function numbersOf({ type, days }: Pick<Series, 'type' | 'days'>): Map<Day, number> {
  const values = new Map<Day, number>()
  days.forEach(({ value }, day) => void (value !== null && values.set(day, value)))
  if (type !== 'clock') return values
  const centre = centreOf([...values.values()])
  return new Map([...values].map(([day, time]) => [day, near(centre, time)]))
}

/** A figure worked out from `numbersOf`, as it is reported: a clock time is back between 0 and 24. */
export const reported = ({ type }: Pick<Series, 'type'>, value: number): number =>
  type === 'clock' ? rounded(onTheClock(rounded(value))) : rounded(value)

function spreadOf(series: Pick<Series, 'type'>, values: number[]) {
  const sorted = values.toSorted((a, b) => a - b)
  const figure = (value?: number) => (value === undefined || values.length === 0 ? null : reported(series, value))
  return { mean: figure(sum(values) / values.length), min: figure(sorted[0]), max: figure(sorted.at(-1)) }
}

/** Of a series that holds the days `from` to `last`. */
export function trackerSummary(series: Series, from: Day, last: Day, today: Day) {
  const { name, kind, type, unit, per_day, adds_up } = series
  const values = [...numbersOf(series).values()]
  const done = [...series.days.keys()].filter((day) => series.days.get(day)?.done)
  function byDay<T>(pick: (point: Point) => T | undefined): Record<Day, T> {
    const picked: Record<Day, T> = {}
    series.days.forEach((point, day) => {
      const value = pick(point)
      if (value !== undefined) picked[day] = value
    })
    return picked
  }
  const seconds = byDay(({ second }) => second)
  return {
    name,
    kind,
    type,
    per_day,
    days: done.length,
    not_done: series.days.size - done.length,
    streak: streaksOf(done, last, today),
    unit,
    ...spreadOf(series, values),
    /** The days that the mean is of. A tag without a value counts in `days` alone, and a 0 may count here alone. */
    mean_of: values.length,
    /** Weights and nights of sleep do not add up; kilometres do. */
    total: adds_up && values.length > 0 ? rounded(sum(values)) : null,
    second: type === 'pair' ? { ...spreadOf(series, Object.values(seconds)), by_day: seconds } : null,
    dose: type === 'dose' ? dosesOf(series, from, last) : null,
    goal: goalProgress(series, from, last, today),
    /** Null for a day that names it without a value, and 0 for one that notes it as not done. */
    by_day: byDay(({ value, done }) => (value === null ? (done ? null : 0) : rounded(value))),
    /** The device of each day that the person did not type. */
    sources: byDay(({ source }) => source),
  }
}

export type TrackerSummary = ReturnType<typeof trackerSummary>

/** What follows a mean that stands beside another number of days than its own. */
export const meanBasis = (
  { days, mean_of }: Pick<TrackerSummary, 'days' | 'mean_of'>,
  of = (count: number) => `, of ${counted(count, 'day')}`,
): string => (mean_of === days ? '' : of(mean_of))
