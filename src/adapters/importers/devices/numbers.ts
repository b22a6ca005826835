/** The numbers of a column. Whether `1.195` has decimals is settled by the cells around it, or else left open. */
import { withPlainDigits } from '../../../features/trackers/numerals.ts'
import type { Table } from './table.ts'

type Mark = '.' | ','

/** What is known of a column besides its cells. */
export interface Expected {
  isWhole?: boolean
  isPossible?: (value: number) => boolean
}

/** The ways to write that there is no value. */
export const isBlank = (cell: string): boolean => /^(?:[-–—]*|#?n\/a|na|nan|null|none)$/i.test(cell)

const FORMS: Record<Mark, RegExp> = {
  '.': /^[-+]?(?:\d+|[1-9]\d{0,2}([,' ])(?:\d{3}\1|\d\d,)*\d{3}|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d{1,2})?$/i,
  ',': /^[-+]?(?:\d+|[1-9]\d{0,2}([.' ])(?:\d{3}\1)*\d{3}|(?=,\d))(?:,\d+)?(?:e[-+]?\d{1,2})?$/i,
}
const MARKS = ['.', ','] as const

function withDecimalMark(cell: string, mark: Mark): number | undefined {
  const text = withPlainDigits(cell).replace(/[－＋，]/g, (sign) => sign.normalize('NFKC'))
  if (!FORMS[mark].test(text)) return undefined
  return Number(text.replace(mark === '.' ? /[,' ]/g : /[.' ]/g, '').replace(',', '.'))
}

/** The decimal mark, if the cells show one and no other. */
function markShownBy(cells: string[]): Mark | undefined {
  const shown = new Set<Mark>()
  for (const cell of cells) {
    const [only, other] = /[.,]/.test(cell) ? MARKS.filter((mark) => withDecimalMark(cell, mark) !== undefined) : []
    if (only && !other) shown.add(only)
  }
  return shown.size === 1 ? [...shown][0] : undefined
}

/** Returns a function that gives a cell's number, both if it may be either, and none if it is no number. */
export function numberReader(table: Table, column: number, expected: Expected = {}): (cell: string) => number[] {
  const cells = table.rows.map((row) => row.cells[column] ?? '')
  const ofColumn = markShownBy(cells)
  // Beside 950, a 1.195 may well be a thousand and more.
  const hasHundreds = cells.some((cell) => /^\d{3,}$/.test(cell))
  let ofFile: { mark?: Mark } | undefined
  return (cell) => {
    const readings = { '.': withDecimalMark(cell, '.'), ',': withDecimalMark(cell, ',') }
    const both = [...new Set(Object.values(readings))].filter((value) => value !== undefined)
    if (both.length < 2) return both
    const by = (mark?: Mark) => (mark ? both.filter((value) => value === readings[mark]) : both)
    const possible = both.filter((value) => expected.isPossible?.(value) ?? true)
    ofFile ??= { mark: markShownBy(table.rows.flatMap((row) => row.cells)) }
    const isUsual = table.delimiter === ',' && (cell.includes('.') ? !hasHundreds : hasHundreds)
    const tries = [
      by(ofColumn),
      possible,
      expected.isWhole ? both.filter(Number.isInteger) : both,
      by(ofFile.mark),
      by(isUsual ? '.' : undefined),
    ]
    return tries.find((values) => values.length === 1) ?? both
  }
}

export const numberProblem = (values: number[]): string =>
  values.length > 1 ? `it may be ${values.join(' or ')}; save it with no mark for thousands` : 'it is not a number'
