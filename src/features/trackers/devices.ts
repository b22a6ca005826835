/** What watches, scales and other apps measured. It is kept in a log, never in notes, and counts as trackers do. */
import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { ascending, groupBy } from '../../core/order.ts'
import { nextId } from '../../journal/ids.ts'
import { defineLog, type Journal, type Transaction } from '../../journal/journal.ts'
import { rowsByMonth } from '../../journal/log-rows.ts'
import { trackerName } from './names.ts'

const DeviceValue = z.object({
  value: z.number(),
  /** `min`, `kg`, `bpm`; null for a count; `done` for a habit, whose value is 1 or 0. */
  unit: z.string().nullable(),
})
export type DeviceValue = z.infer<typeof DeviceValue>

/** A record holds what changed of one source's day. A null takes a value back. */
export const deviceLog = defineLog({
  name: 'devices',
  schema: z.object({
    id: z.string(),
    date: StoredDay,
    source: z.string(),
    values: z.record(z.string(), DeviceValue.nullable()),
    imported_at: StoredTimestamp,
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
 * holds, so the same export again changes nothing.
 */
export function recordDeviceDays(tx: Transaction, source: string, days: Map<Day, Record<string, DeviceValue>>) {
  const covered = new Set([...days.values()].flatMap((values) => Object.keys(values).map(trackerName)))
  const counts = { added: 0, replaced: 0, unchanged: 0 }
  for (const [month, dates] of groupBy([...days.keys()].sort(), (day) => day.slice(0, 7))) {
    const own = standingValues(tx, `${month}-01`, `${month}-31`).filter(
      (each) => each.source === source && covered.has(each.name),
    )
    const stored = groupBy(own, ({ date }) => date)
    for (const date of dates) {
      const old = stored.get(date) ?? []
      const values = new Map<string, DeviceValue | null>(old.map(({ name }) => [name, null]))
      for (const [typed, { value, unit }] of Object.entries(days.get(date) ?? {})) {
        const name = trackerName(typed)
        if (old.some((each) => each.name === name && each.value === value && each.unit === unit)) values.delete(name)
        else values.set(name, { value, unit })
      }
      counts[values.size === 0 ? 'unchanged' : old.length > 0 ? 'replaced' : 'added'] += 1
      if (values.size === 0) continue
      const id = nextId(tx, deviceLog, 'DEV', date)
      tx.append(deviceLog, { id, date, source, values: Object.fromEntries(values), imported_at: tx.clock.timestamp })
    }
  }
  return counts
}
