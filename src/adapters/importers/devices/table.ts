/** A CSV file as rows under a header, as an app writes it or a spreadsheet saves it again. */
import { CsvError, parse } from 'csv-parse/sync'
import { Unreadable } from '../source.ts'

export interface Header {
  /** From 1. */
  line: number
  delimiter: string
  names: string[]
  keys: string[]
}

export interface Row {
  line: number
  cells: string[]
}

export interface Table extends Header {
  rows: Row[]
}

const DELIMITERS = [',', ';', '\t', '|']
const LINES_SEARCHED = 30

/** A column's name without its case, spaces and signs. */
export const columnKey = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s\p{P}]/gu, '')

/** Without the `="…"` or the `'` that keeps a spreadsheet from changing it. */
const plainCell = (cell: string) => cell.trim().replace(/^="(.*)"$|^'(?=[-+\d])/, '$1')

export function rowsOf(text: string, delimiter: string, firstLine = 1): Row[] {
  const rows: Row[] = []
  let line = firstLine
  try {
    parse(text, {
      ...{ delimiter, record_delimiter: '\n', ltrim: delimiter !== '\t', relax_column_count: true, relax_quotes: true },
      on_record(record: string[], { lines }) {
        const cells = record.map(plainCell)
        if (cells.some(Boolean) && !cells[0]?.startsWith('```')) rows.push({ line, cells })
        line = firstLine + lines
        return null
      },
    })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    throw new Unreadable(`a quote in line ${line} is never closed; mend it, or export it again`)
  }
  return rows
}

/** Each way to take one of the first lines as a header, which may stand below a title. The likelier come first. */
export function headersIn(opening: string): Header[] {
  return opening.split(/\r\n?|\n/, LINES_SEARCHED).flatMap((text, at) =>
    DELIMITERS.filter((delimiter) => text.includes(delimiter) && text.split('"').length % 2 === 1)
      .flatMap((delimiter) => {
        try {
          const names = rowsOf(text, delimiter)[0]?.cells ?? []
          return names.length > 1 ? { line: at + 1, delimiter, names, keys: names.map(columnKey) } : []
        } catch {
          return []
        }
      })
      .sort((a, b) => b.names.length - a.names.length),
  )
}

/** Without the empty rows, and the header where files were joined. */
export function tableOf(text: string, header: Header): Table {
  const below = text.split('\n').slice(header.line).join('\n')
  const repeatsHeader = ({ cells }: Row) => header.keys.every((key, at) => columnKey(cells[at] ?? '') === key)
  return { ...header, rows: rowsOf(below, header.delimiter, header.line + 1).filter((row) => !repeatsHeader(row)) }
}

/** Returns a function that says why a row's cells may not be under their own headings. */
export function shapeTest({ rows, names }: Table): (row: Row) => string | undefined {
  const width = names.findLastIndex(Boolean) + 1
  const count = (fits: (length: number) => boolean) => rows.filter(({ cells }) => fits(cells.length)).length
  // Some programs leave out the empty cells at the end of every row.
  const mostAreFull = 2 * count((length) => length >= width) > rows.length
  const mostAreExact = 2 * count((length) => length === names.length) > rows.length
  return ({ cells }) => {
    const isLong = cells.slice(names.length).some(Boolean) || (mostAreExact && cells.length > names.length)
    return isLong || (mostAreFull && cells.length < width)
      ? `its row has ${cells.length} cells, and the header ${names.length}`
      : undefined
  }
}
