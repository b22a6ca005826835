/** Correcting or moving a reading: it is taken back and logged anew, so the day has one value and the log has both. */
import type { Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import { tagged } from '../../journal/add-line.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { sameContent, withoutNulls } from '../../journal/revisions.ts'
import { redrawDay } from '../mood/draw.ts'
import { enteredBy, padLog, type Reading, selfReportOf, selfReports, slotRecords } from '../mood/pad.ts'
import { lastStoredReading, retract } from '../mood/pad-retract.ts'
import { logMood, readMood } from '../mood/typed-mood.ts'

/** One from a table or a field would come back when the note is read. */
export const isAmendable = (reading: Reading): boolean => !['table', 'note'].includes(enteredBy(reading))

export const ownReadings = ({ whole: folder }: Journal, day: Day): Reading[] => selfReports(folder, day)

export const lastOwnReading = ({ whole: folder }: Journal): Reading | undefined =>
  lastStoredReading(folder, (reading) => enteredBy(reading) === 'person')

export interface ReadingChange {
  mood?: string
  note?: string
  date?: Day
  at?: string
  private?: boolean
}

export function amendReading(tx: Transaction, old: Reading, change: ReadingChange) {
  const { P, A, D, source, word, note: oldNote } = old.point
  const { date = old.date, at: slot = old.point.slot } = change
  const moves = date !== old.date || slot !== old.point.slot
  const taken = moves && selfReportOf(slotRecords(tx.whole, date, slot))
  if (taken) throw new EtraceError('conflict', `at: ${date} has a reading at ${slot}`, 'choose another time with --at')

  const typed = change.mood === undefined ? { P, A, D, source, word } : readMood(change.mood, tx)
  // A word that only stood for the old numbers goes with them.
  const mood = { ...typed, word: typed.word ?? (source === 'word' ? undefined : word) }
  const { point: seen } = tx.whole.seenBy('outside').shown(padLog, old)
  const wasPrivate = seen.note !== oldNote || seen.word !== word
  const needsTag = change.private || hasPrivateTag(`${word}\n${oldNote}`) || (wasPrivate && date !== old.date)
  const remark = change.note ?? oldNote
  const note = needsTag && !hasPrivateTag(remark ?? '') ? tagged(remark ?? '').trim() : remark
  const next = { ...mood, note }
  if (!moves && sameContent(withoutNulls(next), withoutNulls({ P, A, D, source, word, note: oldNote })))
    return tx.shown(padLog, old)

  retract(tx.whole, old, 'person')
  const { reading } = logMood(tx, date, slot, next)
  for (const day of new Set([old.date, date])) redrawDay(tx, day)
  return reading
}
