/** The rows of a table with their days. A row that has none is reported. */
import { type Clock, parseTimestamp } from '../../../core/clock.ts'
import type { Day } from '../../../core/days.ts'
import { ascending } from '../../../core/order.ts'
import { dateField, exactDate, timeBeside, WEEKDAY, type WrittenDate } from '../../../features/imports/dates.ts'
import { excerpt } from '../../../features/imports/entry.ts'
import { withPlainDigits } from '../../../features/trackers/numerals.ts'
import type { Harvest } from '../harvest.ts'
import { type SourceFile, Unreadable } from '../source.ts'
import { type Row, shapeTest, type Table } from './table.ts'

export interface DatedRow extends Row {
  date: Day
  /** Empty if the cell has none. */
  time: string
}

/** A cell that is one date, with at most a weekday and a time. A time in UTC moves to the journal's zone. */
export function dateIn(typed: string, clock: Clock): { date: WrittenDate; time: string } | undefined {
  const cell = withPlainDigits(typed)
  const inUtc = /(?:Z|\+00:?00|UTC)$/i.test(cell) && !/[T ]00:00(?::00(?:\.0+)?)? ?[Z+U]/i.test(cell)
  const instant = /^1\d{9}(?:\d{3})?$/.test(cell)
    ? Number(cell.padEnd(13, '0'))
    : inUtc && Date.parse(parseTimestamp(cell.replace(/ ?UTC$/i, 'Z')) ?? '')
  if (instant) return { date: exactDate(clock.localAt(instant).date), time: clock.localAt(instant).time }
  const text = cell.replace(/^(\d\d?)-(\d\d?)-(\d\d)(?!\d)/, '$1/$2/$3').replace(/(?<=\d)Z$/i, '')
  const date = dateField(text)
  if (!date) return undefined
  const time = timeBeside(date, text)
  // Other digits make it a range, such as a week.
  return time || !/\d/.test(text.replace(date.text, '').replace(WEEKDAY, '')) ? { date, time: time ?? '' } : undefined
}

/** Oldest first. Rows of one day keep the order of time in which the file runs. */
export function datedRows(file: SourceFile, table: Table, column: number, { options, measured }: Harvest): DatedRow[] {
  const read = table.rows.map((row) => ({ row, ...dateIn(row.cells[column] ?? '', options.clock) }))
  const shown = new Set(read.flatMap(({ date }) => (date?.day && date.shows) || []))
  const order = shown.size === 1 ? [...shown][0] : options.dateOrder
  const problemOf = shapeTest(table)
  const rows = read.flatMap(({ row, date: written, time = '' }) => {
    if (written && written.day === undefined && !order)
      throw new Unreadable(
        `${written.text} in line ${row.line} could be ${written.either.dmy} or ${written.either.mdy}; say which with --date-order dmy|mdy`,
      )
    const date = written?.day === undefined ? order && written?.either[order] : written.day
    const reason = date ? problemOf(row) : `"${table.names[column]}" is not one day with its year, such as 2024-03-09`
    if (date && !reason) return { ...row, date, time }
    const text = excerpt(row.cells[column] ?? '')
    measured.report({ path: file.label, date: date ?? null, line: row.line, text, reason: reason ?? '' })
    return []
  })
  if ((rows[0]?.date ?? '') > (rows.at(-1)?.date ?? '')) rows.reverse()
  return rows.sort((a, b) => ascending(a.date + a.time, b.date + b.time))
}
