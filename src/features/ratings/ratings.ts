/** Brings the logs into line with the tables of a note. Only what changed in a table since it was last read counts. */
import { addDays, type Day } from '../../core/days.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { G_CODES } from '../../journal/preset.ts'
import { sameContent } from '../../journal/revisions.ts'
import { currentG, type GRatings } from '../g/g.ts'
import { rateG } from '../g/g-submit.ts'
import { addReading, byRecording, isReading, padLog, type Reading, slotOf } from '../mood/pad.ts'
import { retract } from '../mood/pad-retract.ts'
import { isClockTime, readingDay } from '../mood/slots.ts'
import { type MoodRating, type readGTable, type Table, type TableProblem, tablesIn } from './rating-tables.ts'

/** A time in a note is on that note's date, or on the next if it comes before `day_starts_at`. */
const storedDay = (tx: Transaction, day: Day, slot: string) =>
  readingDay(isClockTime(slot) && slot < tx.settings.day_starts_at ? addDays(day, 1) : day, slot)

/** What each row said when it was last read, whatever has become of that reading since. */
function lastRead(tx: Transaction, day: Day): Map<string, Reading> {
  const rows = new Map<string, Reading>()
  for (const record of tx.records(padLog, addDays(day, -1), addDays(day, 1)).toSorted(byRecording)) {
    if (record.entered_by !== 'table' || record.date !== storedDay(tx, day, slotOf(record))) continue
    if (isReading(record)) rows.set(record.point.slot, record)
    else rows.delete(record.slot)
  }
  return rows
}

function takeMoodTable(tx: Transaction, day: Day, { ratings, unclear }: Table<string, MoodRating>) {
  const before = lastRead(tx, day)
  const added = [...ratings].flatMap(([slot, { P, A, D, ...words }]) => {
    const point = { date: storedDay(tx, day, slot), slot, P, A, D, provenance: 'self_report' as const, ...words }
    return sameContent(before.get(slot)?.point, point) ? [] : (addReading(tx, point, 'table') ?? [])
  })
  const withdrawn = [...before].flatMap(([slot, reading]) => (ratings.has(slot) || unclear.has(slot) ? [] : reading))
  for (const reading of withdrawn) retract(tx, reading, 'table')
  return { added, withdrawn }
}

function takeGTable(tx: Transaction, day: Day, table: ReturnType<typeof readGTable>) {
  const before = currentG(tx, day)[0]?.ratings
  const ratings: GRatings = {}
  for (const code of G_CODES) {
    const rating = table.unclear.has(code) ? before?.[code] : table.ratings.get(code)
    if (rating) ratings[code] = rating
  }
  return rateG(tx, day, ratings)
}

/** A note or a table that is not there withdraws nothing: on a synced folder it may only be on its way. */
function tablesOf(folder: Journal, day: Day) {
  const note = folder.note(day)
  return note && note.problems.length === 0 ? tablesIn(note, folder.preset) : { mood: undefined, g: undefined }
}

/** What keeps a note's ratings from being read. */
export function ratingProblems(folder: Journal, day: Day): TableProblem[] {
  const { mood, g } = tablesOf(folder, day)
  return [folder.note(day), mood, g].flatMap((part) => part?.problems ?? [])
}

export function readRatings(tx: Transaction, day: Day) {
  const { mood, g } = tablesOf(tx, day)
  return {
    pad: mood ? takeMoodTable(tx, day, mood) : { added: [], withdrawn: [] },
    g: g ? takeGTable(tx, day, g) : { rated: [], withdrawn: [] },
  }
}
