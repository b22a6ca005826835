/** The rows and numbers of a Markdown table that a person has typed into. */

import type { Passage } from '../../document/words.ts'
import { type MoodRange, pleasureOf, rangeFor } from '../../journal/mood-scale.ts'

export interface Row {
  /** The 1-based line in the note. */
  line: number
  cells: string[]
  isHeader: boolean
  /** Whether it has a bar at all. */
  isRow: boolean
}

const BAR = /(?<!\\)[|｜]/

function cellsOf(line: string): string[] {
  const cells = line.split(BAR).map((cell) => cell.replaceAll('\\|', '|').trim())
  if (cells.length > 1 && /^>?$/.test(cells[0] ?? '')) cells.shift()
  while (cells.length > 1 && cells.at(-1) === '') cells.pop()
  return cells
}

const isRule = (cells: string[]) => cells.every((cell) => /^:?[-–—]+:?$/.test(cell))

/** Every line with something on it. One that is not in a table is a row of one cell. */
export function rowsOf({ line, text }: Passage): Row[] {
  const rows: Row[] = []
  text.split('\n').forEach((content, index) => {
    const cells = cellsOf(content)
    const above = rows.at(-1)
    if (!isRule(cells)) {
      if (cells.some(Boolean)) rows.push({ line: line + index, cells, isHeader: false, isRow: BAR.test(content) })
    } else if (above && above.cells.length > 1 && !above.cells.slice(1).some((cell) => /^\d/.test(cell))) {
      above.isHeader = true
    }
  })
  return rows
}

/** Without emphasis, and with full-width digits and letters as plain ones. Nothing that is read is this long. */
export const plain = (cell: string): string =>
  cell
    .slice(0, 200)
    .normalize('NFKC')
    .replace(/[*`]|==|^_+|_+$/g, '')
    .trim()

export const isBlank = (cell: string): boolean => /^(?:[-–—]*|n\/?a|&nbsp;)$/i.test(plain(cell))

const RATING = /^(\d{1,2}(?:[.,。]\d{1,2})?|\.\d{1,2})(?: ?(?:\/|out of|of) ?(5|10))? ?分?$/i

/** `3.5`, `3,5`, or `3/5` for three out of five, on a scale from 0 to `top`. Undefined if it could mean anything else. */
export function readRating(cell: string, top: number, own?: MoodRange): number | undefined {
  // Marks out of the top of their own scale, which may be 7 or 100, or start below 0.
  const [, marks, outOf] = /^(-?\d{1,4}(?:[.,]\d{1,2})?) ?\/ ?(-?\d{1,4})$/.exec(plain(cell)) ?? []
  if (marks && own?.[1] === Number(outOf)) return pleasureOf(Number(marks.replace(',', '.')), own)
  const match = RATING.exec(plain(cell))
  if (!match) return undefined
  const typed = Number(match[1]?.replace(/[,。]/, '.'))
  // A mood's scale has its middle at 3, so half marks are not 2.5.
  if (top === 5 && match[2]) return pleasureOf(typed, rangeFor(Number(match[2]), own))
  const value = match[2] ? typed * (top / Number(match[2])) : typed
  return value <= top ? value : undefined
}
