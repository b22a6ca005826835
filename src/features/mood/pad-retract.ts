/** Taking a reading back. Its record stays in the log, and a retraction follows it. */

import { ascending } from '../../core/order.ts'
import { nextId } from '../../journal/ids.ts'
import { defineSummary, type Journal, type Transaction } from '../../journal/journal.ts'
import { type EnteredBy, heads, superseding } from '../../journal/revisions.ts'
import {
  appendReading,
  byRecording,
  currentReadings,
  enteredBy,
  latestOf,
  padLog,
  type Reading,
  selfReportOf,
  slotRecords,
} from './pad.ts'

/**
 * Retracts a reading, and returns the retraction's id and what is in the slot now. A self-report that an agent or
 * `pad log` had written over stands again once that is gone, and one that is retracted leaves the estimate over it too.
 */
export function retract(tx: Transaction, reading: Reading, entered_by: EnteredBy): { id: string; restored?: Reading } {
  const { date, point } = reading
  const records = slotRecords(tx, date, point.slot)
  const [current, latest] = [latestOf(records), heads(records)]
  const wasCurrent = current?.id === reading.id
  // An edited cell corrects the one before, but a logged reading may have replaced another by mistake.
  const undoesLog = wasCurrent && enteredBy(reading) === 'person'
  const own = selfReportOf(undoesLog ? records.filter((record) => !latest.includes(record)) : records)
  const id = nextId(tx, padLog, 'PAD', date)
  const links = superseding(reading, wasCurrent ? latest : [])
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
  if (wasCurrent) return { id, restored: appendReading(tx, own.point, enteredBy(own), own.corrects) }
  if (own.id === reading.id)
    appendReading(tx, { ...current.point, self_value: undefined, reason: undefined }, enteredBy(current))
  return { id }
}

const lastWriteByMonth = defineSummary({
  name: 'last-write-by-month',
  log: padLog,
  start: (): Record<string, number> => ({}),
  add(instants, { date, recorded_at }) {
    const month = date.slice(0, 7)
    instants[month] = Math.max(Date.parse(recorded_at), instants[month] ?? Number.NEGATIVE_INFINITY)
  },
})

/** Of the readings that count and the estimates beside them, the one stored last, whichever day it is about. */
export function lastStoredReading(folder: Journal, counts = (_: Reading) => true): Reading | undefined {
  const months = Object.entries(folder.summary(lastWriteByMonth)).sort(([a, x], [b, y]) => y - x || ascending(b, a))
  let last: Reading | undefined
  for (const [month, instant] of months) {
    if (last && instant <= Date.parse(last.recorded_at)) break
    const readings = currentReadings(folder, `${month}-01`, `${month}-31`).flatMap((each) =>
      each.estimate ? [each, latestOf(slotRecords(folder, each.date, each.point.slot)) ?? each] : each,
    )
    last = [...readings.filter(counts), ...(last ? [last] : [])].sort(byRecording).at(-1)
  }
  return last
}
