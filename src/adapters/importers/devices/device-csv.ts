/** Reads a table by its maker's layout. */
import { sum } from '../../../core/numbers.ts'
import { groupBy } from '../../../core/order.ts'
import { excerpt } from '../../../features/imports/entry.ts'
import { convert } from '../../../features/trackers/units.ts'
import { readValue } from '../../../features/trackers/values.ts'
import type { Harvest } from '../harvest.ts'
import type { SourceFile } from '../source.ts'
import { type DatedRow, datedRows, dateIn } from './dated-rows.ts'
import { type Column, columnOf, type Layout } from './layouts.ts'
import { isPossible } from './measured.ts'
import { isBlank, numberProblem, numberReader } from './numbers.ts'
import type { Row, Table } from './table.ts'

/** From `1:02:30.5` or `6h 17min`. With one colon, a night is in hours and a workout, as in `08:12.3`, in minutes. */
export function minutesIn(cell: string, oneColon?: 'h' | 'min'): number | undefined {
  const [, first, second, third] = /^(\d+):([0-5]\d(?:[.,]\d+)?)(?::([0-5]\d(?:[.,]\d+)?))?$/.exec(cell) ?? []
  const [a = 0, b = 0, c = 0] = [first, second, third].map((part) => Number(part?.replace(',', '.') ?? 0))
  if (third !== undefined || (first && oneColon === 'h')) return a * 60 + b + c / 60
  if (first) return oneColon && a + b / 60
  const [meaning] = readValue(cell.replace(/(?<=[a-z])\./gi, ''), 'alone')?.meanings ?? []
  return (meaning?.type === 'duration' ? convert(meaning.value, meaning.unit, 'min') : null) ?? undefined
}

/** Returns a function that gives a cell's value in the tracker's unit, or why it has none. */
function cellReader(table: Table, at: number, { name, unit, given, isWhole }: Column) {
  const inUnit = (value: number) => convert(value, given ?? unit, unit) ?? value
  const numbersIn = numberReader(table, at, { isWhole, isPossible: (value) => isPossible(name, inUnit(value)) })
  return (cell: string): number | string => {
    // A spreadsheet may drop the seconds of 01:05:00, but only minutes and seconds have tenths.
    const oneColon = name === 'sleep' ? 'h' : /[.,]/.test(cell) ? 'min' : undefined
    const minutes = unit === 'min' ? minutesIn(cell, oneColon) : undefined
    if (minutes !== undefined || given === 'clock') return minutes ?? 'it is not a duration such as 1:05:00 or 6h 17min'
    const values = numbersIn(unit === '%' ? cell.replace(/ ?%$/, '') : cell)
    return values.length === 1 ? inUnit(values[0] ?? 0) : numberProblem(values)
  }
}

/** A device writes 0 where it measured none of these. */
const ZERO_IS_MISSING = ['weight', 'resting-heart-rate', 'hrv', 'sleep', 'sleep-score', 'readiness']

export function readDeviceTable(file: SourceFile, whole: Table, layout: Layout, harvest: Harvest): void {
  const dateAt = columnOf(whole, layout.date)
  const [kindAt, wanted] = layout.only ? [columnOf(whole, layout.only[0]), layout.only[1]] : [-1, /^/]
  function padded(row: Row): Row {
    const lacking = layout.padsLeft ? Math.max(0, whole.names.length - row.cells.length) : 0
    if (lacking === 0 || dateIn(row.cells[dateAt] ?? '', harvest.options.clock)) return row
    return { ...row, cells: [...Array<string>(lacking).fill(''), ...row.cells] }
  }
  const isWanted = ({ cells }: Row) => cells[kindAt] === undefined || wanted.test(cells[kindAt])
  const table = { ...whole, rows: whole.rows.map(padded).filter(isWanted) }
  const columns = layout.columns
    .map((column) => ({ ...column, at: columnOf(table, column.headings) }))
    .flatMap((column) => (column.at < 0 ? [] : { ...column, read: cellReader(table, column.at, column) }))
  const night = columns.find(({ name }) => name === 'sleep')
  const slept = ({ cells }: DatedRow) => Number(night?.read(cells[night.at] ?? '')) || 0

  const dated = datedRows(file, table, dateAt, harvest)
  const { cover, measure } = harvest.measured.open(layout.source, file.label)
  for (const [date, all] of groupBy(dated, (row) => row.date)) {
    cover(date)
    const rows = [...new Map(all.map((row) => [row.cells.join('\n'), row])).values()]
    const main = rows.toSorted((a, b) => slept(a) - slept(b)).slice(-1)
    for (const { name, unit, adds, at, read } of columns) {
      const filled = (adds ? rows : main).filter(({ cells }) => !isBlank(cells[at] ?? ''))
      const values = filled.flatMap(({ cells, line }) => {
        const value = read(cells[at] ?? '')
        if (typeof value === 'number') return value
        const text = `${table.names[at]}: ${excerpt(cells[at] ?? '')}`
        harvest.measured.report({ path: file.label, date, line, text, reason: value })
        return []
      })
      if (values.length === 0 || values.length < filled.length) continue
      if (sum(values) !== 0 || !ZERO_IS_MISSING.includes(name)) measure(date, name, sum(values), unit, filled[0]?.line)
    }
  }
}
