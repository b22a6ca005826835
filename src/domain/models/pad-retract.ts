/** Taking a reading back. Its record stays in the log, and a retraction follows it. */
import type { Day } from '../days.ts'
import type { Folder, Transaction } from '../folder.ts'
import { nextId } from '../ids.ts'
import {
  appendReading,
  byRecording,
  currentOf,
  currentReadings,
  enteredBy,
  isReading,
  padLog,
  type Reading,
  selfReportOf,
  slotRecords,
} from './pad.ts'
import { type EnteredBy, heads, superseding } from './revisions.ts'

/**
 * Retracts a reading, and returns the retraction's id and what is in the slot now. A self-report that an agent had
 * written over stands again once that is gone, and one that is retracted leaves the estimate over it as well.
 */
export function retract(tx: Transaction, reading: Reading, entered_by: EnteredBy): { id: string; restored?: Reading } {
  const { date, point } = reading
  const records = slotRecords(tx, date, point.slot)
  const [current, own] = [currentOf(records), selfReportOf(records)]
  const wasCurrent = current?.id === reading.id
  const id = nextId(tx, padLog, 'PAD', date)
  const links = superseding(reading, wasCurrent ? heads(records) : [])
  tx.append(padLog, {
    id,
    date,
    slot: point.slot,
    retracts: reading.id,
    ...links,
    recorded_at: tx.clock.timestamp,
    entered_by,
  })
  if (!current || !own || own.id === current.id) return { id }
  if (wasCurrent) return { id, restored: appendReading(tx, own.point, enteredBy(own)) }
  if (own.id === reading.id)
    appendReading(tx, { ...current.point, self_value: undefined, reason: undefined }, enteredBy(current))
  return { id }
}

/** Of the readings that count, the one stored last, whichever day it is about. */
export function lastStoredReading(folder: Folder): Reading | undefined {
  const newestOfDay = new Map<Day, number>()
  for (const record of folder.scan(padLog)) {
    const instant = Math.max(Date.parse(record.recorded_at), newestOfDay.get(record.date) ?? -Infinity)
    if (isReading(record)) newestOfDay.set(record.date, instant)
  }
  let last: Reading | undefined
  for (const [day, instant] of [...newestOfDay].reverse().sort(([, a], [, b]) => b - a)) {
    if (last && instant <= Date.parse(last.recorded_at)) break
    last = [...currentReadings(folder, day), ...(last ? [last] : [])].sort(byRecording).at(-1)
  }
  return last
}
