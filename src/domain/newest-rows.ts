/** The `--from`, `--to` and `--limit` of the commands that list a log. */
import { type Day, FIRST_DAY, LAST_DAY } from './days.ts'
import { refuseIfAny } from './errors.ts'
import type { Folder, Log } from './folder.ts'

/** The rows of a window, oldest first. It reads back a month at a time, and stops once it has `limit`. */
export function newestRows<T>(
  folder: Folder,
  log: Log,
  window: { from?: string; to?: string; limit?: number },
  read: (from: Day, to: Day) => T[],
): T[] {
  const from = window.from ? folder.clock.day(window.from) : FIRST_DAY
  const to = window.to ? folder.clock.day(window.to) : LAST_DAY
  if (from > to) refuseIfAny([`from: ${from} is after ${to}, the last day`])
  const limit = window.limit ?? Number.POSITIVE_INFINITY
  const months: T[][] = []
  let count = 0
  for (const month of folder.months(log).toReversed()) {
    const [first, last] = [`${month}-01`, `${month}-31`]
    if (count >= limit || last < from) break
    if (first > to) continue
    const rows = read(from.startsWith(month) ? from : first, to.startsWith(month) ? to : last)
    months.push(rows)
    count += rows.length
  }
  return months.reverse().flat().slice(-limit)
}
