/** Writes the mood charts, and the block that shows a day's in its note. */
import { posix } from 'node:path'
import { addDays, type Day, isoWeek, mondayOf } from '../../core/days.ts'
import { findBlock } from '../../document/note.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { writeAiBlock } from '../../journal/write.ts'
import { type ChartReading, type PadChartStyle, padDayChart, padWeekChart } from './chart.ts'
import { wordOf } from './emotions.ts'
import {
  currentReadings,
  hasPrivateWord,
  isRelayed,
  isSelfReport,
  levelsOf,
  type Reading,
  selfValueFrom,
} from './pad.ts'
import { padBlock } from './pad-block.ts'
import { hourOfPoint, isClockTime } from './slots.ts'

export const dayChartPath = (day: Day): string => `charts/${day}-pad.svg`
export const weekChartPath = (day: Day): string => `charts/${isoWeek(day)}-pad.svg`
export const exists = (folder: Journal, path: string): boolean => folder.stamp(path) !== 'absent'

function styleOf({ preset, settings: { language } }: Journal): PadChartStyle {
  const { P, A, D } = preset.pad.axes
  return { language, labels: { P: P.label[language], A: A.label[language], D: D.label[language] } }
}

const charted = (folder: Journal, reading: Reading): ChartReading => ({
  ...levelsOf(reading.point),
  P: reading.point.P,
  date: reading.date,
  hour: hourOfPoint(reading.point),
  exactTime: isClockTime(reading.point.slot),
  selfReport: isSelfReport(reading),
  relayed: isRelayed(reading),
  word: wordOf(reading.point, folder.preset.pad, folder.settings.language),
})

/** Charts and blocks are read by agents and sent to Notion, so a private word or field is left out of them. */
const drawn = (folder: Journal, from: Day, to?: Day) =>
  currentReadings(folder.whole, from, to)
    .filter((reading) => !('isPrivate' in reading && reading.isPrivate))
    .map((reading) =>
      hasPrivateWord(folder, reading) ? { ...reading, point: { ...reading.point, word: undefined } } : reading,
    )

function putChart(tx: Transaction, path: string, readings: Reading[], draw: typeof padDayChart, day: Day): void {
  const points = readings.map((reading) => charted(tx, reading))
  if (points.length > 0) tx.writeFile(path, draw(day, points, styleOf(tx)))
  else if (exists(tx, path)) tx.removeFile(path)
}

export function drawWeek(tx: Transaction, day: Day): void {
  const monday = mondayOf(day)
  putChart(tx, weekChartPath(day), drawn(tx, monday, addDays(monday, 6)), padWeekChart, monday)
}

/** Makes the day's chart and `ai:pad` block show its readings, or removes them if none is left. Returns their paths. */
export function drawDay(tx: Transaction, day: Day): { chart?: string; note?: string } {
  const readings = drawn(tx, day)
  const [chartPath, notePath, note] = [dayChartPath(day), tx.notePath(day, 'ai:pad'), tx.whole.note(day)]
  putChart(tx, chartPath, readings, padDayChart, day)
  const chart = readings.length > 0 ? { chart: tx.absolute(chartPath) } : {}
  if (!note || (readings.length === 0 && !findBlock(note, 'ai:pad'))) return chart
  // A damaged note is no reason to lose a reading.
  const [problem] = note.problems
  if (problem) {
    const { path, line } = tx.placeOf(day, problem.line)
    tx.warn(`${path}: line ${line}: ${problem.message}; then run "etrace pad chart ${day}" to update it`)
    return chart
  }
  const link = posix.relative(posix.dirname(`/${notePath}`), `/${chartPath}`)
  const rows = readings.map((reading) => ({ ...reading, self_value_from: selfValueFrom(tx.whole, reading) }))
  const text = readings.length > 0 ? padBlock(rows, link, tx.preset.pad, tx.settings.language) : ''
  writeAiBlock(tx, day, 'ai:pad', text)
  return { ...chart, note: tx.absolute(notePath) }
}

/** After a day's readings have changed: its chart and block, and its week's chart if there is one. */
export function redrawDay(tx: Transaction, day: Day): ReturnType<typeof drawDay> {
  if (exists(tx, weekChartPath(day))) drawWeek(tx, day)
  return drawDay(tx, day)
}
