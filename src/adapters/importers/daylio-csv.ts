/** Daylio's CSV, as the app writes it or a spreadsheet saves it again. */
import { CsvError, parse } from 'csv-parse/sync'
import { addDays, type Day } from '../../core/days.ts'
import { dateField, exactDate, findDate, narrowed, readTime, timeBeside } from '../../features/imports/dates.ts'
import { excerpt } from '../../features/imports/entry.ts'
import type { Harvest } from './harvest.ts'
import { noteMarkdown } from './markup.ts'
import type { SourceFile } from './source.ts'

const KNOWN = ['fulldate', 'year', 'date', 'weekday', 'time', 'mood', 'activities', 'scales', 'notetitle', 'note']

const LF = 10
const SPREADSHEET_EPOCHS = ['1899-12-30', '1904-01-01']

const columnKey = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** The header may stand below a title, and shows the separator. */
function findHeader(text: string) {
  const lines = text.split('\n', 50)
  for (const [at, line] of lines.entries()) {
    for (const delimiter of ',;\t|') {
      const names = line.split(delimiter)
      const keys = names.map(columnKey)
      const dated = keys.includes('fulldate') || (keys.includes('year') && keys.includes('date'))
      if (!dated || !keys.includes('mood')) continue
      return { delimiter, names, keys, line: at + 1, end: lines.slice(0, at + 1).join('\n').length + 1 }
    }
  }
  return undefined
}

/** `cells` is undefined for a row that cannot be read. */
type OnRow = (cells: string[] | undefined, raw: Buffer, line: number) => void

/** A row with a stray quote would swallow those below it, so it is read alone and the parser starts again after it. */
function eachRow(bytes: Buffer, delimiter: string, row: OnRow): void {
  const options = { delimiter, record_delimiter: '\n', relax_column_count: true, skip_empty_lines: true, trim: true }
  let [done, line] = [0, 1]
  const moveTo = (end: number) => {
    for (; done < end; done++) if (bytes[done] === LF) line += 1
  }
  const passEmptyLines = () => {
    while (bytes[done] === LF) moveTo(done + 1)
  }
  const take = (cells: string[] | undefined, end: number) => {
    passEmptyLines()
    row(cells, bytes.subarray(done, end), line)
    moveTo(end)
    return null
  }
  while (done < bytes.length) {
    const base = done
    try {
      parse(bytes.subarray(base), { ...options, on_record: (cells, info) => take(cells, base + info.bytes) })
      return
    } catch (error) {
      if (!(error instanceof CsvError)) throw error
      passEmptyLines()
      const end = bytes.indexOf(LF, done) + 1 || bytes.length
      const lenient = { ...options, trim: false, relax_quotes: true, skip_records_with_error: true }
      take(parse(bytes.subarray(done, end), lenient)[0], end)
    }
  }
}

/** `Sleep Quality: 8/10 points` as a field that trackers read. */
const scaleLine = (scale: string) =>
  scale.replace(/\s+/g, ' ').replace(/^([^:]+): /, (_, name) => `${name.trim().replaceAll(' ', '-')}:: `)

const piped = (cell: string) => cell.split('|').flatMap((part) => part.trim() || [])

/** The other columns spell the month out, which settles a `full_date` that a spreadsheet has turned into 12/08/2024. */
function dateOf(cell: (key: string) => string) {
  const isSpelled = (day: Day) => findDate(`${cell('date')} ${day.slice(0, 4)}`)?.day === day
  // A spreadsheet may also leave its own count of days, from one of two starts.
  const counted =
    /^\d{5}$/.test(cell('fulldate')) &&
    SPREADSHEET_EPOCHS.map((start) => addDays(start, Number(cell('fulldate')))).find(isSpelled)
  if (counted) return exactDate(counted)
  const full = dateField(`${cell('fulldate')} ${cell('weekday')}`)
  if (full) return narrowed(full, isSpelled)
  if (cell('fulldate')) return undefined
  return dateField(`${cell('date')} ${cell('year')}`) ?? dateField(`${cell('year')}年${cell('date')}`)
}

/** Reads the text if it is Daylio's, and says whether it was. */
export function readDaylioCsv(file: SourceFile, text: string, harvest: Harvest): boolean {
  const header = findHeader(text)
  if (!header) return false
  const { delimiter, names, keys } = header
  eachRow(Buffer.from(text.slice(header.end)), delimiter, (cells, raw, line) => {
    const where = `line ${header.line + line}`
    if (!cells) return harvest.skip(file.label, `a quote is never closed in ${excerpt(raw.toString())}`, where)
    const cell = (key: string) => cells[keys.indexOf(key)]?.trim() ?? ''
    if (cells.every((each) => each.trim() === '') || cells.every((each, at) => columnKey(each) === keys[at])) return
    const date = dateOf(cell)
    if (!date) return harvest.skip(file.label, `no date in the row ${excerpt(raw.toString())}`, where)
    const time = readTime(cell('time')) ?? timeBeside(date, cell('fulldate'))
    const others = keys.flatMap((key, at) => {
      const unread = !KNOWN.includes(key) || keys.indexOf(key) !== at || (key === 'time' && !time)
      return unread && key && cells[at]?.trim() ? `${names[at]?.replaceAll('"', '').trim()}: ${cells[at]}` : []
    })
    // Cells past the last column are the rest of a note whose quotes were lost.
    const overflow = cells.slice(keys.findLastIndex(Boolean) + 1).filter(Boolean)
    harvest.add({
      format: 'daylio',
      source: file.label,
      date,
      time,
      title: cell('notetitle') || undefined,
      text: noteMarkdown(
        [cell('note'), ...overflow]
          .map((part) => part.trim())
          .filter(Boolean)
          .join(`${delimiter} `),
      ),
      tags: piped(cell('activities')),
      details: [...piped(cell('scales')).map(scaleLine), ...others],
      mood: cell('mood') ? { label: cell('mood') } : undefined,
    })
  })
  return true
}
