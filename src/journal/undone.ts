/** `data/undone.jsonl`: the records that were taken back. No merge restores one, and its id is not counted again. */
import * as z from 'zod'
import type { Day } from '../core/days.ts'
import { StoredDay, StoredTimestamp } from '../core/fields.ts'
import { defineLog, type Journal, type Log } from './journal.ts'

export const undoneLog = defineLog({
  name: 'undone',
  prose: [],
  schema: () =>
    z.object({
      id: z.string(),
      /** The day that the records were filed under. */
      date: StoredDay,
      log: z.string(),
      ids: z.array(z.string()),
      undone_at: StoredTimestamp,
    }),
  dayOf: (record) => record.date,
})

export const undoneIds = (folder: Journal, log: Log, day: Day): string[] =>
  folder.records(undoneLog, day).flatMap((record) => (record.log === log.name ? record.ids : []))

/** Tells whether a record of the log at a path was ever taken back. */
export function undoneTest(folder: Journal): (path: string, id: string) => boolean {
  const all = Array.from(folder.scan(undoneLog), ({ log, ids }) => ids.map((id) => `data/${log}.jsonl ${id}`))
  const undone = new Set(all.flat())
  return (path, id) => undone.has(`${path} ${id}`)
}
