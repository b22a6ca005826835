/** Days that the person marked, such as the start of a therapy. */
import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { StoredDay } from '../../core/fields.ts'
import { ascending } from '../../core/order.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import { defineLog, type Journal } from '../../journal/journal.ts'
import { rowsByMonth } from '../../journal/log-rows.ts'
import { describeChange, dosesOf } from './doses.ts'
import type { Series } from './series.ts'

export const eventLog = defineLog({
  name: 'events',
  /** A record either marks a day or `removes` an earlier one. */
  schema: () =>
    z.object({ id: z.string(), date: StoredDay, text: z.string().optional(), removes: z.string().optional() }),
  dayOf: (record) => record.date,
  prose: ['text'],
  visibleTo: ({ text = '' }) => !hasPrivateTag(text),
})

/** By date, less those that were taken back. */
export function standing<R extends { id: string; date: Day; removes?: string }>(records: R[]): R[] {
  const removed = new Set(records.map(({ removes }) => removes))
  return records.filter(({ id, removes }) => !removes && !removed.has(id)).sort((a, b) => ascending(a.date, b.date))
}

export const eventsOf = (folder: Journal, from: Day, to: Day) =>
  rowsByMonth(folder, [eventLog], { from, to }, (first, last) =>
    standing(folder.records(eventLog, first, last)).map(({ id, date, text = '' }) => ({ id, date, text })),
  )

export interface Mark {
  date: Day
  kind: 'event' | 'dose'
  text: string
}

/** What a chart marks: events, and each change of these series' doses. */
export function marksOf(folder: Journal, series: Series[], from: Day, to: Day): Mark[] {
  const events = eventsOf(folder, from, to).map(({ date, text }): Mark => ({ date, kind: 'event', text }))
  const doses = series
    .filter(({ type }) => type === 'dose')
    .flatMap((each) =>
      dosesOf(each, from, to).changes.map(
        (change): Mark => ({
          date: change.date,
          kind: 'dose',
          text: `${each.name} ${describeChange(change, each.unit)}`,
        }),
      ),
    )
  return [...events, ...doses]
    .filter(({ date }) => date >= from && date <= to)
    .sort((a, b) => ascending(a.date, b.date))
}
