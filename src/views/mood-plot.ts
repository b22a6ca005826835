/** A mood chart in text. Each value is its axis's letter, so it reads without colour and in ASCII. */

import { clamp } from '../core/numbers.ts'
import { AXES, type Axis } from '../journal/preset.ts'
import type { Ui } from '../terminal/ui.ts'

/** `at` runs from 0 at the left to 1 at the right. */
type Moment = Partial<Record<Axis, number | null>> & { at: number }

export function plot(moments: Moment[], ticks: { at: number; label: string }[], ui: Ui): string[] {
  const width = Math.min(72, ui.width - 5)
  const columnOf = (at: number) => clamp(Math.floor(at * width), 1, width - 2)
  const rows = [0, 1, 2, 3, 4, 5].map((level) => new Array<string>(width).fill(level === 3 ? ui.dim('·') : ' '))
  // Pleasure is drawn last, so that it stays on top where readings crowd.
  for (const axis of AXES.toReversed()) {
    for (const moment of moments) {
      const value = moment[axis]
      const row = typeof value === 'number' ? rows[Math.round(value)] : undefined
      if (row) row[columnOf(moment.at) + AXES.indexOf(axis) - 1] = ui.bold(ui.series(axis, axis))
    }
  }
  const labels = ticks.reduce((line, { at, label }) => line.padEnd(columnOf(at) - 1) + label, '')
  return [
    ...rows.map((row, level) => ui.dim(`  ${level} ┤`) + row.join('')).reverse(),
    ui.dim(`    └${'─'.repeat(width)}`),
    ui.dim(`     ${labels}`),
  ]
}
