/** A day's G as results give it, and as the terminal shows it. */

import type { Day } from '../core/days.ts'
import { oneDecimal } from '../core/numbers.ts'
import {
  currentG,
  G_LINES,
  type GItem,
  type GLine,
  type GRatings,
  type GScores,
  gScores,
  itemEnteredBy,
  itemOrigin,
  lineOrigin,
  type Origin,
  selfValueFrom,
} from '../features/g/g.ts'
import { disagreement, whoSaid } from '../features/mood/pad-block.ts'
import type { Journal } from '../journal/journal.ts'
import { withoutNulls } from '../journal/revisions.ts'
import { barCells, MARKS, markKey } from '../terminal/marks.ts'
import { padEnd, padStart, truncate, widthOf } from '../terminal/text.ts'
import type { Ui, View } from '../terminal/ui.ts'

/** The scores and items of a revision or a prediction. Evidence is left out, so it holds none of the person's words. */
export function describeG({ preset, settings }: Journal, items: GItem[], ratings: GRatings | undefined) {
  return {
    ...gScores(items, preset.g),
    items: items.map((item) => {
      const { code, value, provenance, self_value } = item
      const label = preset.g.items[code].label[settings.language]
      const entered_by = itemEnteredBy(item, ratings)
      return withoutNulls({
        code,
        label,
        value,
        provenance,
        self_value,
        self_value_from: selfValueFrom(item, ratings),
        estimate: item.estimate?.value,
        entered_by,
        origin: itemOrigin(item, ratings),
      })
    }),
  }
}
export type GDay = ReturnType<typeof describeG>

/** Null for a day without a record. */
export function gDay(folder: Journal, day: Day): GDay | null {
  const [record] = currentG(folder, day)
  return record ? describeG(folder, record.items, record.ratings) : null
}

export const shownScore = (value: GScores[GLine]): string => (value === null ? 'n/a' : oneDecimal(value))

export const scoreBar = (line: GLine, value: number | null, origin: Origin, cells: number, ui: Ui): string =>
  value === null ? ' '.repeat(cells) : ui.series(line, ui.bar(value, 10, cells, origin === 'fill' ? '▒' : '█'))

const LINE_NAMES = { B: 'B  stability', E: 'E  exploration', G: 'G  overall' }

/** B, E and G on bars, and their items unless `parts` is false. It has no heading of its own. */
export function gDayView(day: GDay, ui: Ui, { parts = true } = {}): View {
  const items = parts ? day.items : []
  const labelWidth = Math.min(ui.width - 18, Math.max(14, ...items.map(({ label }) => widthOf(label) + 3)))
  const row = (label: string, line: GLine, value: number | null, origin: Origin, style = (text: string) => text) => {
    const bar = scoreBar(line, value, origin, barCells(ui, labelWidth + 10), ui)
    const name = style(padEnd(truncate(label, labelWidth), labelWidth))
    return `  ${name} ${bar} ${style(padStart(shownScore(value), 4))} ${MARKS[origin]}`
  }
  const origins = [...G_LINES.map((line) => lineOrigin(line, day.items)), ...items.map(({ origin }) => origin)]
  return [
    G_LINES.map((line) => [
      parts && line !== 'B' && '',
      row(LINE_NAMES[line], line, day[line], lineOrigin(line, day.items), ui.bold),
      items
        .filter(({ code }) => code.startsWith(line))
        .map(({ code, label, value, origin, self_value, self_value_from, estimate }) => [
          row(`${code} ${label}`, line, value, origin, origin === 'fill' ? ui.dim : undefined),
          self_value !== undefined && ui.dim(`     ${whoSaid(self_value_from)} ${self_value}`),
          estimate !== undefined && ui.dim(`     ${disagreement(`${value}`, `${estimate}`)}`),
        ]),
    ]),
    markKey(origins, ui),
  ]
}
