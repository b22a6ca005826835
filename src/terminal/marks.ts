/** How the views of mood, G and XP tell where a number came from. The marks are those of the charts. */

import type { Origin } from '../features/g/g.ts'
import type { Ui } from './ui.ts'

export const MARKS: Record<Origin, string> = { self: '●', relayed: '◐', estimate: '◇', fill: '▒' }

const NAMES: Record<Origin, string> = {
  self: 'self-report',
  relayed: 'relayed by an agent',
  estimate: 'estimate',
  fill: 'fill',
}

/** Explains the marks in use, without breaking a line inside an entry. */
export function markKey(origins: Origin[], ui: Ui): string[] {
  const lines: string[] = []
  for (const origin of (['self', 'relayed', 'estimate', 'fill'] as const).filter((kind) => origins.includes(kind))) {
    const entry = `  ${MARKS[origin]} ${NAMES[origin]}`
    lines.push(`${lines.at(-1)}${entry}`.length <= ui.width ? (lines.pop() ?? '') + entry : entry)
  }
  return lines.map(ui.dim)
}

/** The cells that are left for a bar beside `taken` columns. */
export const barCells = (ui: Ui, taken: number): number => Math.max(4, Math.min(24, ui.width - taken))

/** Values by day on one line of at most `cells`, where each cell is the mean of the days that it covers. */
export function squeezed(values: (number | null)[], cells: number): (number | null)[] {
  const size = Math.ceil(values.length / Math.max(1, cells))
  return Array.from({ length: Math.ceil(values.length / size) || 0 }, (_, cell) => {
    const known = values.slice(cell * size, (cell + 1) * size).filter((value) => value !== null)
    return known.length > 0 ? known.reduce((total, value) => total + value) / known.length : null
  })
}
