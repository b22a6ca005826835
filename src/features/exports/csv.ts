/** The CSV export: one row a day. What is not known is an empty cell, and estimates have columns of their own. */
import { stringify } from 'csv-stringify/sync'
import { type Day, daysBetween, eachDay, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { halfUp } from '../../core/numbers.ts'
import { counted } from '../../core/wording.ts'
import { journalText } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { rowsByMonth } from '../../journal/log-rows.ts'
import { AXES } from '../../journal/preset.ts'
import { byDay } from '../../journal/revisions.ts'
import { currentG, G_LINES, type GRecord, gLog, gScores, itemOrigin, lineOrigin, realItems } from '../g/g.ts'
import { currentReadings, daySummary, isRelayed, isSelfReport, padLog, type Reading, selfReports } from '../mood/pad.ts'
import { withTypedRatings } from '../ratings/typed.ts'
import { writingDays, writingOf } from '../ratings/writing.ts'
import type { Series } from '../trackers/series.ts'
import { trackedIn } from '../trackers/trackers.ts'
import { currentXp, xpLog } from '../xp/xp.ts'
import type { Contents, Range } from './archive.ts'

type Cell = string | number | null | undefined

/** What Excel holds in a cell and in a row, less a margin. */
const CELL_CHARACTERS = 32_000
const TRACKER_COLUMNS = 5000
const MOST_DAYS = 1_000_000

const padColumns = (kind: string) => [...AXES.map((axis) => `${axis}_${kind}`), `readings_${kind}`]

/** A spreadsheet runs a cell that starts like a formula, unless an apostrophe says that it is text. */
const line = (cells: Cell[]) =>
  stringify([cells], { record_delimiter: '\r\n', escape_formulas: true, quoted_match: /[^\w:.-]/ })

/** The cells join to the text again: none is cut inside a character, or where it would start like a formula. */
function textCells(text: string): string[] {
  const cells: string[] = []
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + CELL_CHARACTERS
    while (end > start + CELL_CHARACTERS / 2 && /[\s=+\-@＝＋－＠'\udc00-\udfff]/.test(text.charAt(end))) end -= 1
    cells.push(text.slice(start, end))
  }
  return cells
}

const rounded = (value: number | null, decimals: number) => (value === null ? null : halfUp(value, decimals))

function padCells(readings: Reading[] = []): Cell[] {
  const summary = daySummary(readings.map(({ point }) => point))
  return [...AXES.map((axis) => rounded(summary[axis], 2)), readings.length || null]
}

/** A fill stands in for a missing value, so a score that needs one is missing here. */
function gCells(folder: Journal, record?: GRecord): Cell[] {
  const items = record ? realItems(record) : []
  const scores = gScores(items, folder.preset.g)
  const origins = items.map((item) => ({ code: item.code, origin: itemOrigin(item, record?.ratings) }))
  const widest = G_LINES.findLast((each) => scores[each] !== null)
  return [...G_LINES.map((each) => rounded(scores[each], 1)), widest && lineOrigin(widest, origins)]
}

/** The cells of each day that has a reading or a score. */
function scoredDays(folder: Journal, range: Range): Map<Day, Cell[]> {
  const rows = rowsByMonth(folder, [padLog, gLog, xpLog], range, (from, to) => {
    const own = new Map(byDay(selfReports(folder, from, to)))
    const estimated = new Map(byDay(currentReadings(folder, from, to).filter((reading) => !isSelfReport(reading))))
    const g = new Map(currentG(folder, from, to).map((record) => [record.date, record]))
    const xp = new Map(currentXp(folder, from, to).map((record) => [record.date, record.total]))
    const days = new Set([own, estimated, g, xp].flatMap((each) => [...each.keys()]))
    return [...days].map((day): [Day, Cell[]] => {
      const mood = [...padCells(own.get(day)), ...padCells(estimated.get(day))]
      return [day, [...mood, ...gCells(folder, g.get(day)), xp.get(day), own.get(day)?.filter(isRelayed).length]]
    })
  })
  return new Map(rows)
}

/** A plain tag is 1. Among amounts, a 1 would pass for one, so a mention without an amount is a word. */
function trackerColumns({ kind, name, type, unit, days }: Series): [string, (day: Day) => Cell][] {
  const points = [...days.values()]
  const title = `${kind}:${name.replace(/^@/, '')}`
  const [yes, no] = points.some(({ value }) => value !== null) ? ['yes', 'no'] : [1, 0]
  const valueOn = (day: Day) => {
    const point = days.get(day)
    return point && (rounded(point.value, 6) ?? (point.done ? yes : no))
  }
  const shownUnit = type === 'clock' ? 'hour of day' : unit
  const columns: ReturnType<typeof trackerColumns> = [[shownUnit ? `${title} (${shownUnit})` : title, valueOn]]
  if (type === 'pair') columns.push([`${title} second`, (day) => days.get(day)?.second])
  if (points.some(({ source }) => source)) columns.push([`${title} source`, (day) => days.get(day)?.source])
  return columns
}

function daysToList({ from, to }: Range, withData: Day[]): Day[] {
  const sorted = withData.toSorted()
  const first = from === FIRST_DAY ? sorted[0] : from
  const last = to === LAST_DAY ? sorted.at(-1) : to
  if (first && last && daysBetween(first, last) >= MOST_DAYS)
    throw new EtraceError('invalid_input', `from: ${first} to ${last} is more rows than a spreadsheet holds; narrow it`)
  return first && last ? eachDay(first, last) : []
}

export function* csvText(folder: Journal, range: Range, contents: Contents): Generator<string> {
  const { from, to } = range
  const scored = scoredDays(withTypedRatings(folder, from, to), range)
  const { written } = contents
  const cellsOf = (day: Day) => {
    const note = writingOf(folder, day)
    return textCells(note ? journalText(note).trim() : '')
  }
  let textColumns = 1
  // The columns must be known before the first row, so the notes are read twice and not held.
  for (const day of writingDays(folder, from, to)) {
    const { length } = cellsOf(day)
    if (length > 0) written.add(day)
    textColumns = Math.max(textColumns, length)
  }
  const { series, unread } = trackedIn(folder, from, to)
  const measured = new Set<Day>()
  for (const { days } of series) for (const [day, { source }] of days) (source ? measured : written).add(day)
  if (unread.length > 0)
    folder.warn(
      `left out of the tracker columns: ${counted(unread.length, 'value')} that could not be read; see "etrace track list"`,
    )
  if (series.length > TRACKER_COLUMNS) folder.warn(`only the ${TRACKER_COLUMNS} most used trackers have a column`)
  const trackers = series.slice(0, TRACKER_COLUMNS).flatMap(trackerColumns)
  const days = daysToList(range, [...written, ...measured, ...scored.keys()])
  Object.assign(contents, { rows: days.length, recorded: new Set(scored.keys()) })

  const scores = [...padColumns('self'), ...padColumns('estimate'), ...G_LINES, 'G_source', 'XP', 'relayed_readings']
  const texts = Array.from({ length: textColumns }, (_, at) => (at === 0 ? 'text' : `text_${at + 1}`))
  // The BOM is what makes Excel read it as UTF-8.
  yield `\ufeff${line(['date', ...scores, ...trackers.map(([title]) => title), ...texts])}`
  for (const day of days) {
    const cells = cellsOf(day)
    const values = [...(scored.get(day) ?? scores.map(() => null)), ...trackers.map(([, read]) => read(day))]
    yield line([day, ...values, ...texts.map((_, at) => cells[at])])
  }
}
