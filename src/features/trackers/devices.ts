/** What watches, scales and other apps measured. It is kept in a log, never in notes, and counts as trackers do. */
import * as z from 'zod'
import { formatInstant } from '../../core/clock.ts'
import { addDays, type Day, eachDay, LAST_DAY } from '../../core/days.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { ascending, groupBy } from '../../core/order.ts'
import { nextId } from '../../journal/ids.ts'
import { defineLog, type Journal, type Transaction } from '../../journal/journal.ts'
import { rowsByMonth } from '../../journal/log-rows.ts'
import { trackerName } from './names.ts'

const DeviceValue = z.object({
  value: z.number(),
  /** `min`, `kg`, `bpm`; null for a count; `done` for a habit, whose value is 1 or 0; `clock` for hours since midnight. */
  unit: z.string().nullable(),
  /** The 80 of 120/80. */
  second: z.number().optional(),
})
export type DeviceValue = z.infer<typeof DeviceValue>

/** A record holds what changed of one source's day. A null takes a value back. */
export const deviceLog = defineLog({
  name: 'devices',
  schema: () =>
    z.object({
      id: z.string(),
      date: StoredDay,
      source: z.string(),
      values: z.record(z.string(), DeviceValue.nullable()),
      imported_at: StoredTimestamp,
      /** If the export says when it was made. */
      exported_at: StoredTimestamp.optional(),
    }),
  dayOf: (record) => record.date,
  prose: [],
  measuresDay: true,
})

export interface Measurement extends DeviceValue {
  date: Day
  name: string
  source: string
}

export interface DeviceExport {
  source: string
  days: Map<Day, Record<string, DeviceValue>>
  exportedAt?: number
  /** Whether it holds all that the source knows between its first day and its last. */
  isComplete?: boolean
}

function standingValues(folder: Journal, from: Day, to: Day): Measurement[] {
  const standing = new Map<string, Measurement>()
  // Two machines' logs may be merged in any order.
  const records = folder
    .records(deviceLog, from, to)
    .toSorted((a, b) => Date.parse(a.imported_at) - Date.parse(b.imported_at))
  for (const { date, source, values } of records) {
    for (const [name, value] of Object.entries(values)) {
      if (value) standing.set(`${date} ${source} ${name}`, { date, name, source, ...value })
      else standing.delete(`${date} ${source} ${name}`)
    }
  }
  return [...standing.values()]
}

/** What is worn day and night comes before a phone, and both before any other source. */
const RANKED = ['oura', 'whoop', 'garmin', 'fitbit', 'apple-health', 'google-fit']
const rank = (source: string) => (RANKED.includes(source) ? RANKED.indexOf(source) : RANKED.length)

/** Every source's values, the most trusted first within a day. Two sources are never added up. */
export const measurementsOf = (folder: Journal, from: Day, to: Day): Measurement[] =>
  rowsByMonth(folder, [deviceLog], { from, to }, (first, last) =>
    standingValues(folder, first, last).sort(
      (a, b) => ascending(a.date, b.date) || rank(a.source) - rank(b.source) || ascending(a.source, b.source),
    ),
  )

/**
 * Stores one export's days. Within those days it replaces what the same source gave before for the trackers that it
 * holds, so the same export again changes nothing. What a newer export gave is kept.
 */
export function recordDeviceDays(
  tx: Transaction,
  source: string,
  days: DeviceExport['days'],
  { exportedAt, isComplete }: Pick<DeviceExport, 'exportedAt' | 'isComplete'> = {},
) {
  const covered = new Set([...days.values()].flatMap((values) => Object.keys(values).map(trackerName)))
  const isOwn = (each: Measurement) => each.source === source && covered.has(each.name)
  const listed = [...days.keys()].sort()
  const [first = LAST_DAY, last = LAST_DAY] = [listed[0], listed.at(-1)]
  // An export without a date ends on the day that it was made, before that day's count was full.
  const endsEarly =
    exportedAt === undefined && RANKED.includes(source) && standingValues(tx, addDays(last, 1), LAST_DAY).some(isOwn)
  const counts = { added: 0, replaced: 0, unchanged: 0, kept: 0 }
  for (const [month, dates] of groupBy(isComplete ? eachDay(first, last) : listed, (day) => day.slice(0, 7))) {
    const stored = groupBy(standingValues(tx, `${month}-01`, `${month}-31`).filter(isOwn), ({ date }) => date)
    const newer = tx
      .records(deviceLog, `${month}-01`, `${month}-31`)
      .filter((each) => each.source === source && Date.parse(each.exported_at ?? '') > (exportedAt ?? Infinity))
    for (const date of dates) {
      const [old, given] = [stored.get(date) ?? [], Object.entries(days.get(date) ?? {})]
      if (old.length + given.length === 0) continue
      const values = new Map<string, DeviceValue | null>(old.map(({ name }) => [name, null]))
      for (const [typed, { value, unit, second }] of given) {
        const name = trackerName(typed)
        const before = old.find((each) => each.name === name)
        if (before?.value === value && before.unit === unit && before.second === second) values.delete(name)
        else values.set(name, { value, unit, ...(second !== undefined && { second }) })
      }
      const isCutShort = ({ name, value }: Measurement) => values.has(name) && (values.get(name)?.value ?? 0) < value
      const isOutdated =
        newer.some((each) => each.date === date) || (endsEarly && date === last && old.some(isCutShort))
      counts[values.size === 0 ? 'unchanged' : isOutdated ? 'kept' : old.length > 0 ? 'replaced' : 'added'] += 1
      if (values.size === 0 || isOutdated) continue
      tx.append(deviceLog, {
        id: nextId(tx, deviceLog, 'DEV', date),
        ...{ date, source, values: Object.fromEntries(values), imported_at: tx.clock.timestamp },
        ...(exportedAt !== undefined && { exported_at: formatInstant(exportedAt) }),
      })
    }
  }
  return counts
}
