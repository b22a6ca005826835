/** Rows made from logs a month at a time, so that a long window never holds all of its records at once. */
import { type Day, FIRST_DAY, LAST_DAY } from '../core/days.ts'
import { refuseIfAny } from '../core/errors.ts'
import { groupBy } from '../core/order.ts'
import type { Journal, Log } from './journal.ts'

/** A log some of whose rows are read from elsewhere. */
type Source = Log & { moreMonths?(folder: Journal): string[] }
type RowReader<T> = (from: Day, to: Day) => T[]

const FEWEST_MONTHS_KEPT = 3

/** The rows of a window, oldest first. It reads back from the end, and stops once it has `limit`. */
export function rowsByMonth<T>(
  folder: Journal,
  logs: Source[],
  { from = FIRST_DAY, to = LAST_DAY, limit = Number.POSITIVE_INFINITY }: { from?: Day; to?: Day; limit?: number },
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

/**
 * The same for a row a day, which is JSON and depends on nothing but that day's records, none of their prose, and `terms`.
 * Over a long window they come from the cache, where a month is kept until it gains a record.
 */
export function keptRows<T>(
  folder: Journal,
  { log, name, terms = '' }: { log: Log; name: string; terms?: string },
  { from, to }: { from: Day; to: Day },
  read: RowReader<[Day, T]>,
): [Day, T][] {
  const months = folder.months(log).filter((month) => month >= from.slice(0, 7) && month <= to.slice(0, 7))
  if (months.length < FEWEST_MONTHS_KEPT || folder.audience === 'outside')
    return rowsByMonth(folder, [log], { from, to }, read)
  const years = new Set(months.map((month) => month.slice(0, 4)))
  const rows: [Day, T][] = []
  for (const [year, ofYear] of groupBy(folder.months(log), (month) => month.slice(0, 4))) {
    if (!years.has(year)) continue
    const stamps = ofYear.map((month) => folder.recordsStamp(log, month)?.concat(month, terms) ?? null)
    const update = (previous: { stamp: string | null; rows: [Day, T][] }[] = []) =>
      ofYear.map((month, at) => {
        const stamp = stamps[at] ?? null
        const old = stamp === null ? undefined : previous.find((each) => each.stamp === stamp)
        return old ?? { stamp, rows: read(`${month}-01`, `${month}-31`) }
      })
    for (const month of folder.memo(`${name}-${year}`, stamps.includes(null) ? null : stamps.join(), update))
      for (const row of month.rows) if (row[0] >= from && row[0] <= to) rows.push(row)
  }
  return rows
}

/** `rowsByMonth`, for the `--from`, `--to` and `--limit` of a command that lists a log. */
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
