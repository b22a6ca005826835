/** `data/pad.jsonl`: mood readings. A day has at most one current reading in each slot. */

import * as z from 'zod'
import { addDays, type Day } from '../../core/days.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { sum } from '../../core/numbers.ts'
import { ascending, groupBy } from '../../core/order.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import { nextId } from '../../journal/ids.ts'
import { defineLog, type Journal, type Transaction } from '../../journal/journal.ts'
import { AXES, type Axis } from '../../journal/preset.ts'
import {
  byTimeAndId,
  ENTERED_BY,
  type EnteredBy,
  heads,
  revisionFields,
  sameContent,
  superseding,
  withoutNulls,
} from '../../journal/revisions.ts'
import { noteMonths, noteReadings } from './note-mood.ts'
import { hourOfPoint, isSlot, isSmallHours, missingSlots } from './slots.ts'

const Level = z.number().min(0).max(5)
const StoredSlot = z.string().refine(isSlot)

const StoredPoint = z.object({
  date: z.string(),
  slot: StoredSlot,
  /** Since the midnight that opens `date`, where the slot alone would put it on the wrong side of that day. */
  hour: z.number().optional(),
  P: Level,
  A: Level.optional(),
  D: Level.optional(),
  provenance: z.enum(['self_report', 'model_inference']),
  source: z.string().optional(),
  confidence: z.string().optional(),
  duration_hours: z.number().positive().optional(),
  self_value: z.object({ P: Level.optional(), A: Level.optional(), D: Level.optional() }).optional(),
  reason: z.string().optional(),
  word: z.string().optional(),
  note: z.string().optional(),
})
export type PadPoint = z.infer<typeof StoredPoint>

const common = {
  ...revisionFields,
  date: StoredDay,
  recorded_at: StoredTimestamp,
  /** Absent from what the Python etrace wrote, all of which came through `pad add`. */
  entered_by: z.enum(ENTERED_BY).optional(),
}
/** `corrects` is the decision by which it takes the place of what the person entered, as their feedback asked. */
const StoredReading = z.object({
  ...common,
  point: StoredPoint,
  corrects: z.string().optional(),
  /** An estimate of a slot that the person had rated, which leaves their reading in its place. */
  beside: z.boolean().optional(),
})
const StoredRetraction = z.object({
  ...common,
  slot: StoredSlot,
  retracts: z.string(),
  point: z.undefined().optional(),
})

export type Reading = z.infer<typeof StoredReading> & {
  /** An agent's differing estimate of what the person rated. It is shown, and counts in no figure. */
  estimate?: Partial<Record<Axis, number>> & { id: string }
}
export type PadRecord = Reading | z.infer<typeof StoredRetraction>

const storedReadings = defineLog<PadRecord>({
  name: 'pad',
  prose: ['point.word', 'point.note', 'point.source', 'point.reason'],
  // A reading from the small hours is written in the next day's note.
  quotes: (record) => (isSmallHours(slotOf(record)) ? [record.date, addDays(record.date, 1)] : [record.date]),
  withholds: ({ point }) => hasPrivateTag(`${point?.word ?? ''}\n${point?.note ?? ''}`),
  measuresDay: true,
  schema: () => z.union([StoredReading, StoredRetraction]),
  dayOf: (record) => record.date,
})

export const padLog = { ...storedReadings, moreMonths: noteMonths }

export const isReading = (record: PadRecord): record is Reading => record.point !== undefined
export const slotOf = (record: PadRecord): string => (isReading(record) ? record.point.slot : record.slot)
export const enteredBy = (record: PadRecord): EnteredBy => record.entered_by ?? 'agent'
const departsFromSelf = ({ self_value = {}, ...point }: Pick<PadPoint, 'self_value' | Axis>) =>
  AXES.some((axis) => self_value[axis] !== undefined && self_value[axis] !== point[axis])
/** A point can be called a self-report and still differ from the `self_value` beside it. That is an estimate. */
export const isOwnPoint = (point: Pick<PadPoint, 'provenance' | 'self_value' | Axis>): boolean =>
  point.provenance === 'self_report' && !departsFromSelf(point)
export const isSelfReport = (reading: Reading): boolean => isOwnPoint(reading.point)
/** A self-report that rests on an agent's word. */
export const isRelayed = (reading: Reading): boolean => isSelfReport(reading) && enteredBy(reading) === 'agent'
export const byRecording = byTimeAndId<{ id: string; recorded_at: string }>((record) => record.recorded_at)

/** Whether a stored reading's word may not be drawn, since charts and blocks are passed on. */
export const hasPrivateWord = ({ whole }: Journal, reading: Reading): boolean =>
  whole.seenBy('outside').shown(padLog, reading).point.word !== reading.point.word

export const levelsOf = ({ P, A, D }: Partial<Record<Axis, number>>) => withoutNulls({ P, A, D })

const authority = (reading: Reading) => (isRelayed(reading) ? 1 : isSelfReport(reading) ? 2 : 0)

/** Of one slot's records. Between rivals from a merge, a self-report beats an estimate, and then the later one wins. */
export function latestOf(records: PadRecord[]): Reading | undefined {
  const rivals = heads(records).filter(isReading)
  return rivals.length < 2 ? rivals[0] : rivals.sort((a, b) => authority(a) - authority(b) || byRecording(a, b)).at(-1)
}

/** Of one slot's records, the self-report that stands: the latest reading, or one that an agent wrote over. */
export function selfReportOf(records: PadRecord[]): Reading | undefined {
  // Nearly every slot has one record, and a lifetime of them passes here.
  const only = records.length === 1 ? latestOf(records) : undefined
  if (only) return only.corrects || isSelfReport(only) ? only : undefined
  const retracted = new Set(records.map((record) => (isReading(record) ? undefined : record.retracts)))
  const unseen = new Map(records.filter(isReading).map((reading) => [reading.id, reading]))
  let relayed: Reading | undefined
  for (let at = latestOf(records); at && !retracted.has(at.id); at = unseen.get(at.supersedes ?? '')) {
    if (at.corrects) return at
    if (isRelayed(at)) relayed ??= at
    else if (isSelfReport(at)) return at
    unseen.delete(at.id)
  }
  return relayed
}

/** The reading that counts. What the person entered stays so, whatever an agent has estimated since. */
export function currentOf(records: PadRecord[]): Reading | undefined {
  const latest = latestOf(records)
  const own = latest?.beside && selfReportOf(records)
  return own ? { ...own, estimate: { id: latest.id, ...levelsOf(latest.point) } } : latest
}

export const slotRecords = (folder: Journal, day: Day, slot: string): PadRecord[] =>
  folder.records(padLog, day).filter((record) => slotOf(record) === slot)

const slotsOf = (records: PadRecord[]) => [...groupBy(records, (record) => record.date + slotOf(record)).values()]

const byDayAndHour = (a: Reading, b: Reading) =>
  a.date === b.date
    ? hourOfPoint(a.point) - hourOfPoint(b.point) || ascending(a.point.slot, b.point.slot)
    : ascending(a.date, b.date)

const pickInEachSlot = (slots: PadRecord[][], pick: (records: PadRecord[]) => Reading | undefined) =>
  slots
    .map(pick)
    .filter((reading) => reading !== undefined)
    .sort(byDayAndHour)

/** With the moods in the notes' own field. An import has stored those of the notes that it brought in. */
function withNoteMoods(folder: Journal, from: Day, to: Day, stored: Reading[]): Reading[] {
  const live = noteReadings(folder, from, to)
  if (live.length === 0) return stored
  const imported = new Set(stored.flatMap((each) => (each.entered_by === 'import' ? each.date + each.point.slot : [])))
  return [...stored, ...live.filter(({ date, point }) => !imported.has(date + point.slot))].sort(
    (a, b) => ascending(a.date, b.date) || hourOfPoint(a.point) - hourOfPoint(b.point),
  )
}

/** The readings that count, by day and then time of day. */
export const currentReadings = (folder: Journal, from: Day, to: Day = from): Reading[] =>
  withNoteMoods(folder, from, to, pickInEachSlot(slotsOf(folder.records(padLog, from, to)), currentOf))

/** The self-reports that stand, in the same order, those that an estimate has replaced included. */
export const selfReports = (folder: Journal, from: Day, to: Day = from): Reading[] =>
  withNoteMoods(folder, from, to, pickInEachSlot(slotsOf(folder.records(padLog, from, to)), selfReportOf))

/** The self-reports that stand and the estimates that count, from one reading of the log. */
export function reportsAndEstimates(folder: Journal, from: Day, to: Day): [Reading[], Reading[]] {
  const slots = slotsOf(folder.records(padLog, from, to))
  return [
    withNoteMoods(folder, from, to, pickInEachSlot(slots, selfReportOf)),
    pickInEachSlot(slots, currentOf).filter((reading) => !isSelfReport(reading)),
  ]
}

/** Whose word a `self_value` rests on. It is the person's only if etrace has those very numbers from them. */
export function selfValueFrom(folder: Journal, { date, point }: Reading): 'person' | 'agent' | undefined {
  const { self_value, slot } = point
  if (!self_value) return undefined
  const gave = (own: Reading) => AXES.every((axis) => [undefined, own.point[axis]].includes(self_value[axis]))
  return selfReports(folder, date).some((own) => own.point.slot === slot && !isRelayed(own) && gave(own))
    ? 'person'
    : 'agent'
}

export type DaySummary = Record<Axis, number | null> & { unknown_durations: number }

/** Each axis's mean by duration, over the points that have that axis. One with no duration weighs as the average. */
export function daySummary(points: PadPoint[]): DaySummary {
  const durations = points.map((point) => point.duration_hours).filter((hours) => typeof hours === 'number')
  const usual = durations.length > 0 ? sum(durations) / durations.length : 1
  const [P = null, A = null, D = null] = AXES.map((axis) => {
    const rated = points.filter((point) => point[axis] !== undefined)
    const weight = sum(rated.map((point) => point.duration_hours ?? usual))
    return weight > 0 ? sum(rated.map((point) => (point[axis] ?? 0) * (point.duration_hours ?? usual))) / weight : null
  })
  return { P, A, D, unknown_durations: points.length - durations.length }
}

/** Programs match these, so they are English in any language. */
export const dayProblems = (points: PadPoint[]): string[] =>
  missingSlots(points.map(({ slot }) => slot)).map((slot) => `missing ${slot} reading`)

/** Stores a point as its slot's latest reading, whatever was there. */
export function appendReading(
  tx: Transaction,
  point: PadPoint,
  entered_by: EnteredBy,
  corrects?: string,
  beside = false,
): Reading {
  const records = slotRecords(tx, point.date, point.slot)
  const rivals = heads(records)
  const reading = {
    id: nextId(tx, padLog, 'PAD', point.date),
    date: point.date,
    point: withoutNulls(point),
    ...superseding(latestOf(records) ?? rivals.toSorted(byRecording).at(-1), rivals),
    recorded_at: tx.clock.timestamp,
    entered_by,
    ...(corrects && { corrects }),
    ...(beside && { beside }),
  }
  tx.append(padLog, reading)
  return reading
}

/** Stands for the `reason` that an agent did not give, since a differing `self_value` needs one. */
export const NO_REASON = 'No reason was given for departing from the self-report.'

function carrying(point: PadPoint, own: Reading): PadPoint {
  const self_value = levelsOf({ ...point.self_value, ...levelsOf(own.point) })
  const differs = departsFromSelf({ ...point, self_value })
  // The tag that makes their word private may be in their remark, which an estimate does not carry.
  const word = point.word ?? (hasPrivateTag(own.point.note ?? '') ? undefined : own.point.word)
  return { ...point, word, self_value, reason: point.reason ?? (differs ? NO_REASON : undefined) }
}

/** The axes of a point that the person's own feedback asked for. */
export interface AskedFor {
  axes: Axis[]
  decision_id: string
  decided_at: string
}

/** An agent's self-report changes the person's own only in what they asked for, and never one that they made since. */
function relayOver(tx: Transaction, own: Reading, given: PadPoint, asked: AskedFor | undefined): Reading | undefined {
  const isAsked = asked && Date.parse(asked.decided_at) >= Date.parse(own.recorded_at)
  const levels = Object.fromEntries((isAsked ? asked.axes : []).map((axis) => [axis, given[axis]]))
  const point = { ...own.point, ...levels }
  if (AXES.some((axis) => given[axis] !== undefined && given[axis] !== point[axis]))
    tx.warn(
      `${given.date} ${given.slot}: the person entered ${own.id}, so its numbers stay; only a decision whose corrections have a number from their own feedback changes one`,
    )
  else if (sameContent(own.point, point) && own.id !== currentOf(slotRecords(tx, given.date, given.slot))?.id)
    return appendReading(tx, own.point, enteredBy(own), own.corrects)
  return sameContent(own.point, point) ? undefined : appendReading(tx, point, 'agent', asked?.decision_id)
}

/**
 * Stores a point unless its slot says so already, and returns the new record. An agent's estimate over a self-report
 * keeps the person's values in `self_value`, and stands beside one that they entered. It draws nothing: see `redrawDay`.
 */
export function addReading(tx: Transaction, given: PadPoint, by: EnteredBy, asked?: AskedFor): Reading | undefined {
  const records = slotRecords(tx, given.date, given.slot)
  const current = by === 'agent' ? latestOf(records) : currentOf(records)
  const relays = given.provenance === 'self_report'
  const standing = by === 'agent' ? selfReportOf(records) : undefined
  const own = standing && !(relays && isRelayed(standing) && !standing.corrects) ? standing : undefined
  if (own && isOwnPoint(given)) return relayOver(tx, own, given, asked)
  const point = own ? carrying(given, own) : given
  if (current && sameContent(current.point, withoutNulls(point)) && [enteredBy(current), 'agent'].includes(by))
    return undefined
  const beside = own && (!isRelayed(own) || own.corrects !== undefined)
  if (own)
    tx.warn(
      beside
        ? `${point.date} ${point.slot}: the person entered ${own.id}, so it stays; the estimate is kept beside it, with their values in self_value`
        : `${point.date} ${point.slot}: replaces the self-report ${own.id}, whose values are kept in self_value`,
    )
  return appendReading(tx, point, by, undefined, beside)
}
