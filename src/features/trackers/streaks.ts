import { addDays, type Day, daysBetween } from '../../core/days.ts'

/**
 * Runs of consecutive days, or with a `step` of 7, of weeks by their Mondays. The current one ends on `last`, or just
 * before if `last` is today and still open.
 */
export function streaksOf(days: Day[], last: Day, today: Day, step = 1): { current: number; longest: number } {
  let [run, longest] = [0, 0]
  days.forEach((day, at) => {
    run = daysBetween(days[at - 1] ?? day, day) === step ? run + 1 : 1
    longest = Math.max(longest, run)
  })
  const end = days.at(-1)
  return { current: end === last || (last === today && end === addDays(today, -step)) ? run : 0, longest }
}
