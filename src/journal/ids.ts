/** Every counted id is made here, and nothing reads one but for its date. */
import { compactDay, type Day, parseDay } from '../core/days.ts'
import type { Journal, Log, StoredRecord } from './journal.ts'
import { undoneIds } from './undone.ts'

function firstFree(folder: Journal, log: Log, day: Day, prefix: string): { id: string; number: number } {
  const ids = [...new Set([...folder.records(log, day).map((record) => record.id), ...undoneIds(folder, log, day)])]
  const counted = ids.filter((id) => id.startsWith(prefix) && !id.includes(':'))
  let number = counted.length + 1
  while (counted.includes(`${prefix}${number}${folder.idSuffix}`)) number += 1
  return { id: `${prefix}${number}${folder.idSuffix}`, number }
}

/** `KIND-YYYYMMDD-N`, then the machine's suffix. The log must file such a record under the day in its id. */
export const nextId = (folder: Journal, log: Log, kind: string, day: Day): string =>
  firstFree(folder, log, day, `${kind}-${compactDay(day)}-`).id

/** `KIND-YYYYMMDD-rN`, and its N. */
export function nextRevision(folder: Journal, log: Log, kind: string, day: Day): { id: string; revision: number } {
  const { id, number } = firstFree(folder, log, day, `${kind}-${compactDay(day)}-r`)
  return { id, revision: number }
}

/** The date in `Q-20260302-1`, `Q-20260302-1:answered` or `2026-03-02:feedback:…`. */
export function dayOfId(id: string): Day | undefined {
  const date = /^(?:[A-Z]+-(\d{8})-|(\d{4}-\d\d-\d\d):)/.exec(id)
  return date ? parseDay(date[1] ?? date[2] ?? '') : undefined
}

/** Finds a record in a log that files it under the day in its id. */
export function findById<R extends StoredRecord>(folder: Journal, log: Log<R>, id: string): R | undefined {
  const day = dayOfId(id)
  return day ? folder.records(log, day).find((record) => record.id === id) : undefined
}
