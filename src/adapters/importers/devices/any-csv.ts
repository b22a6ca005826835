/** Any table with a column of dates. Each other column is a tracker. */
import { sum } from '../../../core/numbers.ts'
import { groupBy } from '../../../core/order.ts'
import { excerpt } from '../../../features/imports/entry.ts'
import type { DeviceValue } from '../../../features/trackers/devices.ts'
import {
  isBookkeeping,
  namesMeasurement,
  namesRating,
  namesSleep,
  namesTimeOfDay,
  trackerName,
} from '../../../features/trackers/names.ts'
import { areTimesOfDay, isEitherTime } from '../../../features/trackers/scale.ts'
import { convert, familyOf, isKnownUnit, measuresLevel, tidy, unitNamed } from '../../../features/trackers/units.ts'
import { readValue } from '../../../features/trackers/values.ts'
import type { PerDay } from '../../../journal/settings.ts'
import type { Harvest, ReadOptions } from '../harvest.ts'
import { type SourceFile, Unreadable } from '../source.ts'
import { datedRows, dateIn } from './dated-rows.ts'
import { minutesIn } from './device-csv.ts'
import { columnOf, DATE } from './layouts.ts'
import { isBlank, numberProblem, numberReader } from './numbers.ts'
import { columnKey, type Header, type Table } from './table.ts'

const DATE_HEADINGS = `${DATE}|Day|Tag|Jour|Día|Date Time|Timestamp|Start date`
const PLACE =
  /(?:^|[^a-z])(?:lat|lon|lng|gps|location|coords?|coordinates?)(?![a-z])|latitud|longitud|(?:breiten|längen)grad|[经纬緯経]度|^long$/i

const placeOf = (header: Header, heading: string) => {
  const exact = header.names.indexOf(heading.trim())
  return exact >= 0 || columnKey(heading) === '' ? exact : header.keys.indexOf(columnKey(heading))
}

/** The header that has the columns which the flags name, or without flags, a column of dates. */
export function askedHeader(headers: Header[], { dateColumn, columns = [] }: ReadOptions): Header | undefined {
  const asked = [...columns.map(({ heading }) => heading), ...(dateColumn === undefined ? [] : [dateColumn])]
  const fitting = headers.filter((header) =>
    asked.length > 0 ? asked.every((heading) => placeOf(header, heading) >= 0) : columnOf(header, DATE_HEADINGS) >= 0,
  )
  // A title such as "Date: 2024-03-09" has fewer cells.
  return fitting.sort((a, b) => b.names.filter(Boolean).length - a.names.filter(Boolean).length)[0]
}

export const listed = ({ names }: Header): string => names.filter(Boolean).slice(0, 30).map(excerpt).join(', ')

/** `Weight (kg)` is `weight`, in kilograms. */
function splitUnit(heading: string): { name: string; unit: string | null } {
  const [, name, typed = ''] = /^(.+?)\s*[([（]\s*([^()[\]]+?)\s*[)\]）]$/.exec(heading.trim()) ?? []
  const unit = unitNamed(typed.replace(/\.$/, ''))
  return name && (isKnownUnit(unit) || measuresLevel(unit))
    ? { name: trackerName(name), unit }
    : { name: trackerName(heading), unit: null }
}

/** Returns a function that gives a cell's value, or why it has none. */
function cellReader(table: Table, at: number, name: string, unit: string | null) {
  const numbersIn = numberReader(table, at, {
    isWhole: /step|schritte|count|calories/i.test(`${name} ${table.names[at]}`),
  })
  const times = table.rows
    .flatMap(({ cells }) => (cells[at]?.includes(':') && readValue(cells[at], 'alone')) || [])
    .filter(isEitherTime)
  const holdsTimesOfDay = times.length > 0 && areTimesOfDay(name, times)
  return (cell: string): DeviceValue | string => {
    const numbers = numbersIn(cell)
    if (numbers.length > 0) return numbers.length > 1 ? numberProblem(numbers) : { value: numbers[0] ?? 0, unit }
    const read = readValue(cell, 'alone')
    if (!read || read.length < cell.length) return /^x$/i.test(cell) ? { value: 1, unit: 'done' } : numberProblem([])
    const clock = read.meanings.find(({ type }) => type === 'clock')
    if (clock && !unit && (holdsTimesOfDay || namesTimeOfDay(name) || read.meanings.length === 1))
      return { value: clock.value, unit: 'clock' }
    if (/^\d+:[\d:.]+$/.test(cell)) {
      const minutes = minutesIn(cell, unit === 'min' ? 'min' : unit === 'h' || namesSleep(name) ? 'h' : undefined)
      if (minutes === undefined)
        return `it may be hours or minutes; say which with --column "${table.names[at]}=${name} (h)"`
      return {
        value: convert(minutes, 'min', familyOf(unit) === 'time' ? unit : 'min') ?? minutes,
        unit: unit ?? 'min',
      }
    }
    const [meaning] = read.meanings
    if (!meaning || read.open) return 'it is not one number with one meaning'
    if (meaning.type === 'pair') return { value: meaning.value, second: meaning.second, unit: meaning.unit ?? unit }
    return { value: meaning.value, unit: meaning.type === 'done' ? 'done' : (meaning.unit ?? unit) }
  }
}

/** As for a tag that is written twice in a day. */
function usualPerDay(name: string, { unit = null, second }: Partial<DeviceValue> = {}): PerDay {
  if (second !== undefined || unit?.startsWith('/') || (unit === null && namesRating(name))) return 'mean'
  return unit === 'clock' || measuresLevel(unit) || (unit === null && namesMeasurement(name)) ? 'last' : 'sum'
}

function combined(values: DeviceValue[], per: PerDay): DeviceValue | undefined {
  const last = values.at(-1)
  if (!last || per === 'last') return last
  const numbers = values.flatMap(({ value, unit }) => convert(value, unit, last.unit) ?? [])
  const seconds = values.flatMap(({ second }) => second ?? [])
  if (numbers.length < values.length || seconds.length % values.length > 0) return undefined
  if (last.unit === 'done') return { ...last, value: Number(numbers.some(Boolean)) }
  const together = (parts: number[]) => tidy(sum(parts) / (per === 'mean' ? parts.length : 1))
  return { ...last, value: together(numbers), ...(seconds.length > 0 && { second: together(seconds) }) }
}

function dateColumnOf(table: Table, { dateColumn, clock }: ReadOptions): number {
  if (dateColumn !== undefined) return placeOf(table, dateColumn)
  const holdsDates = (at: number) => table.rows.slice(0, 20).some(({ cells }) => dateIn(cells[at] ?? '', clock))
  const named = DATE_HEADINGS.split('|').map((heading) => columnOf(table, heading))
  const [only, other] = [...table.names.keys()].filter(holdsDates)
  const at = named.find((each) => each >= 0 && holdsDates(each)) ?? (other === undefined ? only : undefined)
  if (at !== undefined) return at
  throw new Unreadable(
    `has no one column of dates such as 2024-03-09; name it with --date-column, among ${listed(table)}`,
  )
}

function trackerColumns(file: SourceFile, table: Table, dateAt: number, { options, skip }: Harvest) {
  const column = (at: number, typed?: string) => {
    const own = splitUnit(table.names[at] ?? '')
    const { name, unit } = typed === undefined ? own : splitUnit(typed)
    return { at, name, read: cellReader(table, at, name, unit ?? own.unit) }
  }
  if (options.columns?.length) {
    const place = options.columns.find(({ heading }) => PLACE.test(heading))
    if (place) throw new Unreadable(`"${place.heading}" holds places, which are never stored; leave that --column out`)
    return options.columns.map(({ heading, name }) => column(placeOf(table, heading), name))
  }
  const [columns, left] = [[] as ReturnType<typeof column>[], [] as string[]]
  for (const [at, heading] of table.names.entries()) {
    const cells = table.rows.map((row) => row.cells[at] ?? '').filter((cell) => !isBlank(cell))
    if (at === dateAt || cells.length === 0 || (heading === '' && at === 0)) continue
    const found = column(at)
    const isNumeric = (cell: string) => typeof found.read(cell) !== 'string' || /^[-+]?[\d.,:]+$/.test(cell)
    const isTracker = heading !== '' && !PLACE.test(heading) && !isBookkeeping(found.name)
    if (isTracker && 2 * cells.filter(isNumeric).length >= cells.length) columns.push(found)
    else left.push(heading)
  }
  const hasWords = left.some((heading) => !/^(?:time|(?:week)?day|week|month|year|id)$/i.test(heading))
  // Unasked, a table of words may be a diary, or a bank's statement.
  if (columns.length === 0 || (hasWords && options.dateColumn === undefined))
    throw new Unreadable(
      `is no CSV of Daylio or of a device; to track its numbers, give --column "HEADER=name" for some of ${listed(table)}`,
    )
  if (left.length > 0) skip(file.label, `columns that are no trackers: ${left.map(excerpt).join(', ')}`)
  return columns
}

export function readAnyTable(file: SourceFile, table: Table, harvest: Harvest): void {
  const { measured, options } = harvest
  if (table.rows.length === 0) throw new Unreadable('holds a header and no rows')
  const dateAt = dateColumnOf(table, options)
  const columns = trackerColumns(file, table, dateAt, harvest)
  const twice = columns.find(({ name }, at) => columns.findIndex((other) => other.name === name) < at)
  if (twice) throw new Unreadable(`two columns would be "${twice.name}"; name each with --column "HEADER=name"`)
  const days = groupBy(datedRows(file, table, dateAt, harvest), (row) => row.date)
  const { cover, put } = measured.open('csv', file.label)
  for (const [date, rows] of days) {
    cover(date)
    for (const { at, name, read } of columns) {
      const filled = rows.filter(({ cells }) => !isBlank(cells[at] ?? ''))
      const report = (line: number | undefined, cell: string | undefined, reason: string) => {
        const text = `${table.names[at]}: ${excerpt(cell ?? '')}`
        measured.report({ path: file.label, date, line: line ?? null, text, reason })
        return []
      }
      const values = filled.flatMap(({ cells, line }) => {
        const value = read(cells[at] ?? '')
        return typeof value === 'string' ? report(line, cells[at], value) : value
      })
      if (values.length === 0 || values.length < filled.length) continue
      const per = options.perDay?.(name) ?? usualPerDay(name, values[0])
      const value = combined(values, per)
      if (values.length > 1) measured.combined.set(name, per)
      if (value) put(date, name, value, filled[0]?.line)
      else report(filled[0]?.line, filled[0]?.cells[at], "the units of the day's rows do not convert")
    }
  }
}
