/** `data/xp.jsonl`: a day's growth points. */
import * as z from 'zod'
import { addDays, type Day, eachDay, mondayOf } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { clamp, halfUp, sum } from '../../core/numbers.ts'
import { nextRevision } from '../../journal/ids.ts'
import { defineLog, defineSummary, type Journal, type Transaction } from '../../journal/journal.ts'
import { byCreation, byDay, heads, revisionFields, sameContent, superseding } from '../../journal/revisions.ts'
import { flagsOf, refuseScoringIfFlagged } from '../care/flags.ts'

const StoredEvent = z.object({
  event_id: z.string(),
  occurred_on: z.string(),
  points: z.number(),
  title: z.string().nullish(),
})
export type XpEvent = z.infer<typeof StoredEvent>

const StoredXp = z.object({
  ...revisionFields,
  date: StoredDay,
  dimensions: z.record(z.string(), z.object({ level: z.number(), points: z.number() })),
  ordinary: z.number(),
  events: z.array(StoredEvent),
  total: z.number(),
  revision: z.number(),
  created_at: StoredTimestamp,
})
export type XpRecord = z.infer<typeof StoredXp>

export const xpLog = defineLog({
  name: 'xp',
  prose: ['dimensions.*.evidence', 'events.title', 'events.evidence'],
  measuresDay: true,
  schema: () => StoredXp,
  dayOf: (record) => record.date,
})

export const TOP_LEVEL = 4

/** The record that counts for each scored day, oldest first. A day that was flagged after it was scored has none. */
export function currentXp(folder: Journal, from: Day, to: Day = from): XpRecord[] {
  const flagged = new Set(flagsOf(folder.whole, from, to).map(({ date }) => date))
  return byDay(folder.records(xpLog, from, to)).flatMap(([day, records]) =>
    flagged.has(day) ? [] : (heads(records).toSorted(byCreation).at(-1) ?? []),
  )
}

/** The Monday-to-Sunday week around a day. A day without a score is listed, not counted as zero. */
export function xpWeek(folder: Journal, day: Day): { start: Day; total: number; missing: Day[] } {
  const start = mondayOf(day)
  const scored = currentXp(folder, start, addDays(start, 6))
  const missing = eachDay(start, addDays(start, 6)).filter((date) => !scored.some((record) => record.date === date))
  return { start, total: sum(scored.map(({ total }) => total)), missing }
}

/** Every day on which each event was ever booked. Keys have a prefix, since an id may be `__proto__`. */
const bookings = defineSummary({
  name: 'xp-bookings',
  log: xpLog,
  start: (): Record<string, Day[]> => ({}),
  add(days, { date, events }) {
    for (const { event_id } of events) days[`#${event_id}`] = [...new Set(days[`#${event_id}`]).add(date)]
  },
})

const EXAMPLE_EVENTS = 5

/** The latest milestones before a day, however long ago, as the scale for the next one's points. */
export function earlierEvents(folder: Journal, before: Day) {
  const days = [...new Set(Object.values(folder.summary(bookings)).flat())].filter((day) => day < before)
  return days
    .sort()
    .slice(-EXAMPLE_EVENTS)
    .flatMap((day) => currentXp(folder, day))
    .flatMap(({ date, events }) =>
      events.map(({ event_id, title, points }) => ({ date, title: title ?? event_id, points })),
    )
    .slice(-EXAMPLE_EVENTS)
}

function doubleBookings(folder: Journal, date: Day, events: XpEvent[]): string[] {
  const days = events.length > 0 ? folder.summary(bookings) : {}
  return events.flatMap(({ event_id }, at) =>
    (days[`#${event_id}`] ?? [])
      .flatMap((day) => (day === date ? [] : currentXp(folder, day)))
      .filter((other) => other.events.some((event) => event.event_id === event_id))
      .map((other) => `events[${at}].event_id: ${JSON.stringify(event_id)} is already booked on ${other.date}`),
  )
}

export interface XpScore {
  date: Day
  /** A level for each of the preset's dimensions. */
  levels: Record<string, number>
  ordinary: number
  events: XpEvent[]
}

/** Stores a day's score unless it is the current one, and returns the record that now counts. */
export function scoreXp(tx: Transaction, { date, levels, events, ...given }: XpScore): XpRecord {
  refuseScoringIfFlagged(tx, date)
  const preset = tx.preset.xp
  const dimensions = Object.fromEntries(
    preset.dimensions.map(({ id, cap }) => {
      const level = levels[id] ?? 0
      return [id, { level, points: (cap * level) / TOP_LEVEL }]
    }),
  )
  const ordinary = clamp(given.ordinary, preset.ordinary.min, preset.ordinary.max)
  if (ordinary !== given.ordinary) tx.warn(`ordinary: ${given.ordinary} is off the scale, and counts as ${ordinary}`)
  const pointsOf = (parts: { points: number }[]) => sum(parts.map(({ points }) => points))
  const total = halfUp(pointsOf(Object.values(dimensions)) + ordinary + pointsOf(events))
  const content = { date, dimensions, ordinary, events, total }

  const [current] = currentXp(tx, date)
  if (current && sameContent(current, { ...current, ...content })) return current
  refuseIfAny(doubleBookings(tx, date, events), 'an event counts once: leave it out, or score the other day without it')
  const record = {
    ...content,
    ...nextRevision(tx, xpLog, 'XP', date),
    ...superseding(current, heads(tx.records(xpLog, date))),
    created_at: tx.clock.timestamp,
  }
  tx.append(xpLog, record)
  return record
}
