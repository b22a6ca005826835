/** A chart's days, one by one or by the week or month once there are too many to tell apart. */
import { type Day, mondayOf } from '../../core/days.ts'
import { groupBy } from '../../core/order.ts'

export type Step = 'day' | 'week' | 'month'

const STARTS = { day: (day: Day) => day, week: mondayOf, month: (day: Day) => day.slice(0, 7) }

export interface Stretch<T> {
  days: T[]
  /** The place of its first day among all of them. */
  at: number
}

export function stretchesOf<T extends { date: Day }>(days: T[], mostPoints: number) {
  const step: Step =
    days.length <= mostPoints ? 'day' : days.length <= Math.min(1096, 7 * mostPoints) ? 'week' : 'month'
  let next = 0
  const stretches = [...groupBy(days, ({ date }) => STARTS[step](date)).values()].map((group): Stretch<T> => {
    next += group.length
    return { days: group, at: next - group.length }
  })
  return { step, stretches }
}
