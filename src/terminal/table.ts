import { joinLines, padEnd, padStart, truncate, widthOf } from './text.ts'

export interface Column {
  title: string
  align?: 'right'
  /** Left out, last one first, where the terminal is too narrow for every column to be readable. */
  optional?: boolean
}

const GAP = 2
const READABLE = 16

/** The title line and the rows, within `width`. The widest columns are cut first. */
export function layOutTable(specs: (Column | string)[], rows: string[][], width: number): string[] {
  const columns = specs.map((spec, index) => {
    const column = typeof spec === 'string' ? { title: spec } : spec
    const cells = [column.title, ...rows.map((row) => joinLines(row[index] ?? ''))]
    return {
      ...column,
      cells,
      width: Math.min(
        width,
        cells.reduce((most, cell) => Math.max(most, widthOf(cell)), 0),
      ),
    }
  })
  const total = (cap: number) => columns.reduce((sum, column) => sum + Math.min(cap, column.width) + GAP, -GAP)
  while (total(READABLE) > width && columns.some((column) => column.optional)) {
    columns.splice(
      columns.findLastIndex((column) => column.optional),
      1,
    )
  }
  while (total(width) > width) columns.reduce((a, b) => (b.width >= a.width ? b : a)).width -= 1
  return Array.from({ length: rows.length + 1 }, (_, row) =>
    columns
      .map(({ cells, align, width }) => (align ? padStart : padEnd)(truncate(cells[row] ?? '', width), width))
      .join(' '.repeat(GAP))
      .trimEnd(),
  )
}
