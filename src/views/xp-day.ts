/** A day's XP as results give it, and as the terminal shows it. */

import type { Day } from '../core/days.ts'
import { shortNumber } from '../core/numbers.ts'
import { currentXp, TOP_LEVEL, type XpRecord } from '../features/xp/xp.ts'
import type { Journal } from '../journal/journal.ts'
import { barCells } from '../terminal/marks.ts'
import { padEnd, padStart, truncate, widthOf } from '../terminal/text.ts'
import type { Ui, View } from '../terminal/ui.ts'

/** The most that a day earns without an event, with the bundled presets. */
export const FULL_DAY = 100

/** What a total is made of, with the preset's labels. */
export function xpParts(folder: Journal, record: XpRecord) {
  const { dimensions, ordinary } = folder.preset.xp
  const { language } = folder.settings
  return {
    dimensions: Object.entries(record.dimensions).map(([id, { level, points }]) => {
      return { id, label: dimensions.find((dimension) => dimension.id === id)?.label[language] ?? id, level, points }
    }),
    ordinary: { label: ordinary.label[language], points: record.ordinary, max: ordinary.max },
    events: record.events,
  }
}

/** Null for a day without a score. */
export function xpDay(folder: Journal, day: Day) {
  const [record] = currentXp(folder, day)
  return record ? { id: record.id, total: record.total, ...xpParts(folder, record) } : null
}
export type XpDay = NonNullable<ReturnType<typeof xpDay>>

/** The total on a bar, and below it what it is made of unless `parts` is false. It has no heading of its own. */
export function xpDayView(
  { total, dimensions, ordinary, events }: Omit<XpDay, 'id'>,
  ui: Ui,
  { parts = true } = {},
): View {
  const labelWidth = Math.min(ui.width - 18, Math.max(...[...dimensions, ordinary].map(({ label }) => widthOf(label))))
  const row = (label: string, share: number, points: number) => {
    const bar = ui.series('XP', ui.bar(share, 1, 8))
    return `  ${padEnd(truncate(label, labelWidth), labelWidth)} ${bar} ${padStart(shortNumber(points), 5)}`
  }
  return [
    `  XP ${ui.series('XP', ui.bar(total, FULL_DAY, barCells(ui, 11)))} ${ui.bold(String(total))}`,
    parts && [
      '',
      dimensions.map(({ label, level, points }) => row(label, level / TOP_LEVEL, points)),
      row(ordinary.label, ordinary.points / ordinary.max, ordinary.points),
    ],
    events.map(({ points, title, event_id }) =>
      ui.hang(ui.series('XP', `  +${shortNumber(points)} `), title ?? event_id),
    ),
  ]
}
