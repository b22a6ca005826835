/** Daylio's CSV, as the app writes it or a spreadsheet saves it again. */
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { CsvError, parse } from 'csv-parse'
import { addDays, type Day } from '../../core/days.ts'
import { dateField, exactDate, findDate, narrowed, readTime, timeBeside } from '../../features/imports/dates.ts'
import { excerpt } from '../../features/imports/entry.ts'
import type { Harvest } from './harvest.ts'
import { noteMarkdown } from './markup.ts'
import { type SourceFile, textPieces } from './source.ts'

const KNOWN = ['fulldate', 'year', 'date', 'weekday', 'time', 'mood', 'activities', 'scales', 'notetitle', 'note']

const SPREADSHEET_EPOCHS = ['1899-12-30', '1904-01-01']

const columnKey = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')

/** The header may stand below a title. The mark beside its `mood` is the separator. */
function findHeader(text: string) {
  for (const [at, line] of text.split('\n', 50).entries()) {
    const [, before, after] = /([,;\t|])[ "]*mood\b|^[ "]*mood[ "]*([,;\t|])/i.exec(line) ?? []
    const delimiter = before ?? after ?? ','
    const names = line.split(delimiter)
    const keys = names.map(columnKey)
    const dated = keys.includes('fulldate') || (keys.includes('year') && keys.includes('date'))
    if (dated && keys.includes('mood')) return { delimiter, names, keys, line: at + 1 }
  }
  return undefined
}

/** A quote that is never closed takes the rows below it into its cell, and then stays in front of it. */
const swallowsRows = (cells: string[], raw: string) =>
  cells.some((cell) => cell.startsWith('"') && cell.includes('\n') && !raw.includes(cell.replaceAll('"', '""')))

async function* linesBelow(file: SourceFile, headerLine: number): AsyncGenerator<string> {
  let above = headerLine
  for await (const piece of textPieces(file)) {
    yield above > 0 ? piece.split('\n').slice(above).join('\n') : piece
    above = 0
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

/** Reads the file if its `opening` is Daylio's, and says whether it was. */
export async function readDaylioCsv(file: SourceFile, opening: string, harvest: Harvest): Promise<boolean> {
  const header = findHeader(opening)
  if (!header) return false
  const { delimiter, names, keys } = header
  let line = header.line + 1

  function readRow(cells: string[], raw: string) {
    const first = line
    line += raw.match(/\n/g)?.length ?? 0
    const where = `line ${first}`
    if (swallowsRows(cells, raw))
      return harvest.skip(file.label, `a quote is never closed in ${excerpt(raw)}`, `lines ${first} to ${line - 1}`)
    const cell = (key: string) => cells[keys.indexOf(key)]?.trim() ?? ''
    if (cells.every((each) => each.trim() === '') || cells.every((each, at) => columnKey(each) === keys[at])) return
    const date = dateOf(cell)
    if (!date) return harvest.skip(file.label, `no date in the row ${excerpt(raw)}`, where)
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
  }

  const rows = parse({
    ...{ delimiter, record_delimiter: '\n', ltrim: true, relax_column_count: true, relax_quotes: true, raw: true },
    on_record(row) {
      const { record, raw } = row as unknown as { record: string[]; raw: string }
      readRow(record, raw)
      return null
    },
  })
  await pipeline(Readable.from(linesBelow(file, header.line)), rows.resume()).catch((error) => {
    if (!(error instanceof CsvError)) throw error
    harvest.skip(file.label, 'a quote is never closed', `line ${line} and all below it`)
  })
  return true
}
