/** How a series moved: its means by week or month, and one stretch against the one before. */
import { type Day, dayNumber, mondayOf } from '../../core/days.ts'
import { rounded, sum } from '../../core/numbers.ts'
import { groupBy } from '../../core/order.ts'
import { shiftInterval } from '../findings/shift.ts'
import type { Daily } from './daily.ts'
import { reported } from './figures.ts'
import type { Series } from './series.ts'

type Values = [Day, number][]

const meanOf = (values: Values) => sum(values.map(([, value]) => value)) / values.length

function figuresOf(series: Series, by: Daily['by'], values: Values) {
  const seconds = values.flatMap(([day]): Values => {
    const second = series.days.get(day)?.second
    return second === undefined ? [] : [[day, second]]
  })
  return {
    days: values.length,
    first: values[0]?.[0] ?? null,
    last: values.at(-1)?.[0] ?? null,
    mean: values.length === 0 ? null : by === 'presence' ? rounded(meanOf(values)) : reported(series, meanOf(values)),
    ...(by === 'amount' && seconds.length > 0 && { second: { mean: rounded(meanOf(seconds)) } }),
  }
}

/** Only of those weeks or months that have a value. `from` is the Monday, or the first of the month. */
export function meansBy(span: 'week' | 'month', series: Series, by: Daily['by'], values: Values) {
  const groups = groupBy(values, ([day]) => (span === 'week' ? mondayOf(day) : `${day.slice(0, 8)}01`))
  return [...groups].map(([from, group]) => ({
    from,
    ...figuresOf(series, by, group),
    total: by === 'amount' && series.adds_up ? rounded(meanOf(group) * group.length) : null,
  }))
}

/** The days from `since` to `to` against those from `from` to the day before. */
export function changeOf(series: Series, { by, values }: Daily, from: Day, since: Day, to: Day) {
  const all = [...values].filter(([day]) => day >= from && day <= to)
  const [before, after] = [all.filter(([day]) => day < since), all.filter(([day]) => day >= since)]
  const bounds = shiftInterval(
    all.map(([day, value]) => [dayNumber(day), value]),
    dayNumber(since),
  )
  const interval = bounds ? ([rounded(bounds[0]), rounded(bounds[1])] as [number, number]) : null
  return {
    status: !interval ? 'too_few_days' : interval[0] > 0 ? 'higher' : interval[1] < 0 ? 'lower' : 'nothing_clear',
    before: figuresOf(series, by, before),
    after: figuresOf(series, by, after),
    difference: interval && rounded(meanOf(after) - meanOf(before)),
    interval,
  } as const
}

export type Change = ReturnType<typeof changeOf>
