/** A day's readings as results give them, and as the terminal shows them. */

import type { Day } from '../core/days.ts'
import { shortNumber } from '../core/numbers.ts'
import type { Origin } from '../features/g/g.ts'
import { wordOf } from '../features/mood/emotions.ts'
import {
  currentReadings,
  dayProblems,
  daySummary,
  enteredBy,
  isOwnPoint,
  isRelayed,
  type Reading,
  selfValueFrom,
} from '../features/mood/pad.ts'
import { disagreement, levelsText, whoSaid } from '../features/mood/pad-block.ts'
import { hourOfPoint, slotLabel } from '../features/mood/slots.ts'
import type { Journal } from '../journal/journal.ts'
import { AXES } from '../journal/preset.ts'
import { without } from '../journal/prose.ts'
import { MARKS, markKey } from '../terminal/marks.ts'
import type { Ui, View } from '../terminal/ui.ts'
import { plot } from './mood-plot.ts'

/** A reading in one flat object. Its `word` is the person's own, or else the one that its numbers point to. */
export function readingRow(folder: Journal, stored: Reading) {
  const { id, recorded_at, point } = stored
  // Several spreads in one literal are many times slower.
  return Object.assign({ id }, point, asShown(folder, stored), { recorded_at })
}

function asShown(folder: Journal, stored: Reading) {
  const { point } = stored
  const word = wordOf(point, folder.preset.pad, folder.settings.language) ?? null
  return {
    word,
    entered_by: enteredBy(stored),
    ...(point.self_value && { self_value_from: selfValueFrom(folder, stored) }),
    ...(stored.estimate && { estimate: stored.estimate }),
  }
}

export function describeDay(folder: Journal, day: Day) {
  const readings = currentReadings(folder, day)
  const points = readings.map(({ point }) => point)
  const relayed = readings.filter(isRelayed).length
  return {
    points: points.length,
    problems: dayProblems(points),
    summary: { ...daySummary(points), ...(relayed > 0 && { relayed }) },
    readings: readings.map((reading) => ({
      id: reading.id,
      ...without(reading.point, 'date', 'source', 'reason'),
      ...asShown(folder, reading),
    })),
  }
}
export type PadDay = ReturnType<typeof describeDay>
type Shown = PadDay['readings'][number]

/** Null for a day without readings. */
export function padDay(folder: Journal, day: Day): PadDay | null {
  const described = describeDay(folder, day)
  return described.points > 0 ? described : null
}

export const originOf = (reading: Shown): Origin =>
  !isOwnPoint(reading) ? 'estimate' : reading.entered_by === 'agent' ? 'relayed' : 'self'

export const levelCells = (levels: Partial<Record<'P' | 'A' | 'D', number | null>>, ui: Ui): string[] =>
  AXES.map((axis) => (typeof levels[axis] === 'number' ? ui.series(axis, shortNumber(levels[axis])) : ui.dim('·')))

export const LEVEL_COLUMNS = AXES.map((title) => ({ title, align: 'right' as const }))

export const markedSlot = (reading: Shown): string => `${MARKS[originOf(reading)]} ${slotLabel(reading.slot)}`

/** The readings as a table, under a small chart unless `chart` is false. A remark that is in `shown` is not repeated. */
export function padDayView({ readings, summary }: PadDay, ui: Ui, { chart = true, shown = '' } = {}): View {
  const rows = readings.map((reading) => [markedSlot(reading), ...levelCells(reading, ui), reading.word ?? ''])
  const mean = [
    ui.dim('  mean'),
    ...levelCells(summary, ui),
    summary.relayed ? ui.dim(`${summary.relayed} relayed`) : '',
  ]
  const first = Math.min(5, ...readings.map(hourOfPoint))
  const along = (hour: number) => (hour - first) / (29 - first)
  const ticks = [6, 12, 18, 24].map((hour) => ({ at: along(hour), label: String(hour).padStart(2, '0') }))
  const moments = readings.map((reading) => ({ ...reading, at: along(hourOfPoint(reading)) }))
  return [
    chart && readings.length > 0 && [plot(moments, ticks, ui), ''],
    ui.table(['  When', ...LEVEL_COLUMNS, 'Word'], readings.length > 1 ? [...rows, mean] : rows),
    readings.map(({ slot, note, self_value, self_value_from, estimate, ...own }) => [
      estimate && ui.remark(`${slotLabel(slot)}: ${disagreement(levelsText(own), levelsText(estimate))}`),
      self_value && ui.remark(`${slotLabel(slot)}: ${whoSaid(self_value_from)} ${levelsText(self_value)}`),
      note && !shown.includes(note) && ui.quote(`${ui.dim(slotLabel(slot))} ${note}`),
    ]),
    markKey(readings.map(originOf), ui),
  ]
}
