/** Rows made from logs a month at a time, so that a long window never holds all of its records at once. */
import { type Day, FIRST_DAY, LAST_DAY } from '../core/days.ts'
import { refuseIfAny } from '../core/errors.ts'
import type { Journal, Log } from './journal.ts'

/** A log some of whose rows are read from elsewhere. */
type Source = Log & { moreMonths?(folder: Journal): string[] }
type RowReader<T> = (from: Day, to: Day) => T[]

/** The rows of a window, oldest first. It reads back from the end, and stops once it has `limit`. */
export function rowsByMonth<T>(
  folder: Journal,
  logs: Source[],
  { from, to, limit = Number.POSITIVE_INFINITY }: { from: Day; to: Day; limit?: number },
  read: RowReader<T>,
): T[] {
  const stored = new Set(logs.flatMap((log) => [...folder.months(log), ...(log.moreMonths?.(folder) ?? [])]))
  const months: T[][] = []
  let count = 0
  for (const month of [...stored].sort().reverse()) {
    const [first, last] = [`${month}-01`, `${month}-31`]
    if (count >= limit || last < from) break
    if (first > to) continue
    const rows = read(from.startsWith(month) ? from : first, to.startsWith(month) ? to : last)
    months.push(rows)
    count += rows.length
  }
  return months.reverse().flat().slice(-limit)
}

/** The same, for the `--from`, `--to` and `--limit` of a command that lists a log. */
export function newestRows<T>(
  folder: Journal,
  log: Source,
  window: { from?: string; to?: string; limit?: number },
  read: RowReader<T>,
): T[] {
  const from = window.from ? folder.clock.day(window.from) : FIRST_DAY
  const to = window.to ? folder.clock.day(window.to) : LAST_DAY
  if (from > to) refuseIfAny([`from: ${from} is after ${to}, the last day`])
  return rowsByMonth(folder, [log], { from, to, limit: window.limit }, read)
}
