/** Brings the logs into line with the tables of a note. Only what changed in a table since it was last read counts. */
import { addDays, type Day } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import type { Note } from '../../document/note.ts'
import { wordingOf } from '../../document/wording.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { G_CODES, type GCode } from '../../journal/preset.ts'
import { sameContent, withoutNulls } from '../../journal/revisions.ts'
import { currentG, type GRatings, isOwnValue, itemOf } from '../g/g.ts'
import { rateG } from '../g/g-submit.ts'
import { redrawDay } from '../mood/draw.ts'
import {
  addReading,
  byRecording,
  currentOf,
  enteredBy,
  isReading,
  isSelfReport,
  levelsOf,
  type PadPoint,
  padLog,
  type Reading,
  slotOf,
  slotRecords,
} from '../mood/pad.ts'
import { retract } from '../mood/pad-retract.ts'
import { isClockTime, readingDay } from '../mood/slots.ts'
import { type Table, type TableProblem, tablesIn } from './rating-tables.ts'

/** A note or a table that is not there withdraws nothing: on a synced folder it may only be on its way. */
const tablesOf = (note: Note | undefined, { preset, settings }: Journal): Partial<ReturnType<typeof tablesIn>> =>
  note?.problems.every(({ lost }) => lost) ? tablesIn(note, preset, settings) : {}

const asJson = <K, V>({ ratings, unclear, partial, problems }: Table<K, V>) => ({
  ratings: [...ratings],
  unclear: [...unclear],
  partial,
  unread: problems.length,
})

/** What a note's tables say, in a form that a cache can hold. */
export function typedIn(note: Note | undefined, folder: Journal) {
  const { mood, g } = tablesOf(note, folder)
  return { mood: mood && asJson(mood), g: g && asJson(g) }
}
type Typed = ReturnType<typeof typedIn>

export const hasUnread = (typed?: Typed): boolean => !!(typed?.mood?.unread || typed?.g?.unread)

/** A time in a note is on that note's date, or on the next if it comes before `day_starts_at`. */
const storedDay = (tx: Transaction, day: Day, slot: string) =>
  readingDay(isClockTime(slot) && slot < tx.settings.day_starts_at ? addDays(day, 1) : day, slot)

/** What each row said when it was last read, whatever has become of that reading since. */
function lastRead(tx: Transaction, day: Day): Map<string, Reading> {
  const rows = new Map<string, Reading>()
  const records = tx.records(padLog, addDays(day, -1), addDays(day, 1))
  for (const record of records.filter(({ entered_by }) => entered_by === 'table').sort(byRecording)) {
    if (record.date !== storedDay(tx, day, slotOf(record))) continue
    if (isReading(record)) rows.set(record.point.slot, record)
    else rows.delete(record.slot)
  }
  return rows
}

/** An agent has copied the row already, as it did every row for the Python etrace. */
function wasRelayed(tx: Transaction, point: PadPoint): boolean {
  const current = currentOf(slotRecords(tx, point.date, point.slot))
  if (!current || enteredBy(current) !== 'agent' || !isSelfReport(current)) return false
  return sameContent(levelsOf({ ...current.point, ...levelsOf(point) }), levelsOf(current.point))
}

/** A row that a formatter has respelled is no new rating. */
function saysTheSame(...rows: ({ word?: string; note?: string } | undefined)[]): boolean {
  const [a, b] = rows.map((row) => row && { ...row, word: wordingOf(row.word ?? ''), note: wordingOf(row.note ?? '') })
  return sameContent(a, b)
}

function takeMoodTable(tx: Transaction, day: Day, table: NonNullable<Typed['mood']>, asked: boolean) {
  const before = lastRead(tx, day)
  const added = table.ratings.flatMap(([slot, { P, A, D, halved, ...words }]) => {
    const point = { date: storedDay(tx, day, slot), slot, P, A, D, provenance: 'self_report' as const, ...words }
    const isKnown = before.has(slot)
      ? [point, { ...point, ...halved }].some((each) => saysTheSame(before.get(slot)?.point, each))
      : !asked && wasRelayed(tx, point)
    return isKnown ? [] : (addReading(tx, point, 'table') ?? [])
  })
  const stay = new Set([...table.ratings.map(([slot]) => slot), ...table.unclear])
  const withdrawn = [...before].flatMap(([slot, reading]) => (table.partial || stay.has(slot) ? [] : reading))
  for (const reading of withdrawn) retract(tx, reading, 'table')
  return { added, withdrawn }
}

function takeGTable(tx: Transaction, day: Day, table: NonNullable<Typed['g']>, asked: boolean) {
  const [[current], typed] = [currentG(tx, day), new Map(table.ratings)]
  const wereRelayed = table.ratings.every(([code, { value }]) => {
    const item = itemOf(current?.items ?? [], code)
    return item && isOwnValue(item) && item.value === value
  })
  if (!asked && !current?.ratings && wereRelayed) return undefined
  const ratings: GRatings = {}
  for (const code of G_CODES) {
    const [cell, stored] = [typed.get(code), current?.ratings?.[code]]
    const stays = table.partial || table.unclear.includes(code) || stored?.direct
    // What `rate` stored stands until the cell is changed.
    const rating = cell && cell.value !== stored?.cell ? cell : stays ? stored : undefined
    if (rating) ratings[code] = stored && saysTheSame(stored, rating) ? stored : rating
  }
  return rateG(tx, day, ratings)
}

/** Only appends records. Unless it was `asked` for, it leaves alone what is stored with the same numbers already. */
export const takeRatings = (tx: Transaction, day: Day, { mood, g }: Typed, asked: boolean) => ({
  pad: mood ? takeMoodTable(tx, day, mood, asked) : { added: [], withdrawn: [] },
  g: (g && takeGTable(tx, day, g, asked)) ?? { rated: [], withdrawn: [] },
})

/** Stores what a day's tables say, and draws it. */
export function readRatings({ whole: tx }: Transaction, day: Day, asked = true) {
  const { pad, g } = takeRatings(tx, day, typedIn(tx.note(day), tx), asked)
  for (const date of new Set([...pad.added, ...pad.withdrawn].map((reading) => reading.date))) redrawDay(tx, date)
  return { pad: { added: pad.added.map(({ id }) => id), withdrawn: pad.withdrawn.map(({ id }) => id) }, g }
}
export type RatingsRead = ReturnType<typeof readRatings>

/** Ratings that are given without the table. One without a value is taken back. */
export function rateDirectly({ whole: tx }: Transaction, day: Day, values: Map<GCode, number | undefined>) {
  const table = typedIn(tx.note(day), tx).g
  if (table) takeGTable(tx, day, table, false)
  const [ratings, cells] = [{ ...currentG(tx, day)[0]?.ratings }, new Map(table?.ratings)]
  for (const [code, value] of values) {
    const cell = cells.get(code)?.value
    if (value !== undefined) ratings[code] = withoutNulls({ ...ratings[code], value, direct: true as const, cell })
    else if (cell === undefined) delete ratings[code]
    else refuseIfAny([`${code}: is rated in the table of ${tx.notePath(day, 'user:g-self')}; empty its cell there`])
  }
  return rateG(tx, day, ratings, 'person')
}

export const changedAny = ({ pad, g }: RatingsRead): boolean =>
  [pad.added, pad.withdrawn, g.rated, g.withdrawn].some((changes) => changes.length > 0)

function tableProblems(folder: Journal, day: Day): TableProblem[] {
  const { mood, g } = tablesOf(folder.whole.note(day), folder)
  return [mood, g].flatMap((table) => table?.problems ?? [])
}

/** What keeps a note's ratings from being read. */
export const ratingProblems = (folder: Journal, day: Day): TableProblem[] => [
  ...(folder.whole.note(day)?.problems ?? []),
  ...tableProblems(folder, day),
]

/** It quotes no cell, since a warning goes to whoever called. */
export function warnOfUnreadRatings(folder: Journal, day: Day): void {
  const lines = [...new Set(tableProblems(folder, day).map(({ line }) => folder.placeOf(day, line).line))]
    .slice(0, 12)
    .join(', ')
  if (lines)
    folder.warn(
      `${folder.notePath(day, 'user:pad-self')}: line ${lines}: a rating cannot be read; "etrace note read-ratings ${day}" says why`,
    )
}
