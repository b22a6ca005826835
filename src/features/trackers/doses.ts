/** A medicine is told by its changes: a mean of 50 mg and 100 mg is a dose that nobody took. */
import { type Day, daysBetween } from '../../core/days.ts'
import { shortDay } from '../../core/wording.ts'
import type { Series } from './series.ts'
import { formatAmount } from './wording.ts'

export interface DoseChange {
  date: Day
  from: number
  to: number
}

export type Doses = ReturnType<typeof dosesOf>

/** Of a series that holds the days `from` to `last`. Days before the first dose are not counted as unwritten. */
export function dosesOf({ days, earlier }: Series, from: Day, last: Day) {
  const amounts = [...days].flatMap(([date, { value, done }]) => (done && value !== null ? { date, value } : []))
  const changes: DoseChange[] = []
  const one_offs: { date: Day; value: number }[] = []
  let current = earlier ?? amounts[0]?.value ?? null
  for (const [at, { date, value }] of amounts.entries()) {
    if (current === null || value === current) continue
    if (amounts[at + 1]?.value === current) one_offs.push({ date, value })
    else {
      changes.push({ date, from: current, to: value })
      current = value
    }
  }
  const taken = [...days.values()].filter(({ done }) => done).length
  const [since = from] = earlier === undefined ? days.keys() : []
  return {
    current,
    changes,
    one_offs,
    since,
    taken,
    missed: days.size - taken,
    not_written: daysBetween(since, last) + 1 - days.size,
  }
}

/** `50 to 100 mg on 14 Dec`. */
export const describeChange = ({ date, from, to }: DoseChange, unit: string | null): string =>
  `${formatAmount(from, null)} to ${formatAmount(to, null)}${unit ? ` ${unit}` : ''} on ${shortDay(date)}`

/** The latest changes, or the one dose. Empty if no amount was written. */
export function describeDoses({ current, changes, one_offs }: Doses, unit: string | null, most = 2): string {
  if (current === null) return ''
  const told =
    changes.length > 0
      ? changes.slice(-most).map((change) => describeChange(change, unit))
      : [formatAmount(current, unit)]
  const earlier = changes.length > most ? [`${changes.length - most} earlier`] : []
  const odd =
    one_offs.length > 0 ? [`another amount on ${one_offs.length} ${one_offs.length === 1 ? 'day' : 'days'}`] : []
  return [...told, ...earlier, ...odd].join(', ')
}
