/** `data/requests.jsonl`: each batch that had a `request_id`, stored in the commit that it made. */

import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { isObject, StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { sha256, shortHash } from '../../core/hash.ts'
import { ascending } from '../../core/order.ts'
import { nextId } from '../../journal/ids.ts'
import { defineLog, defineSummary, type Journal, type Transaction } from '../../journal/journal.ts'
import { withoutWords, withWords } from './stored-words.ts'

export const requestLog = defineLog({
  name: 'requests',
  prose: [],
  schema: () =>
    z.object({
      id: z.string(),
      date: StoredDay,
      request_id: z.string(),
      operations_hash: z.string(),
      results: z.array(z.record(z.string(), z.unknown())),
      committed_at: StoredTimestamp,
    }),
  dayOf: (record) => record.date,
})

/** It only narrows the search, and costs far less than SHA-256 when a whole log is indexed again. */
const keyOf = (requestId: string) => `\n${shortHash(requestId)} `

/** A line of key and day for each request. One string is loaded from the cache much faster than a map. */
const requestDays = defineSummary({
  name: 'request-days',
  log: requestLog,
  start: () => ({ lines: '' }),
  add(state, { request_id, date }) {
    state.lines += keyOf(request_id) + date
  },
})

/** The order of an object's keys makes no difference. */
const hashOf = (operations: unknown) =>
  sha256(
    JSON.stringify(operations, (_key, value) =>
      isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => ascending(a, b))) : value,
    ),
  )

/** Stands for the folder in a stored path, since the log travels to other machines. */
const ROOT = '<root>'

const withRoot = (results: object[], from: string, to: string): Record<string, unknown>[] =>
  JSON.parse(JSON.stringify(results), (_, value) =>
    typeof value === 'string' && value.startsWith(`${from}/`) ? to + value.slice(from.length) : value,
  )

/** The results of the first batch with this id, if there was one. It must have had the same operations. */
export function earlierResults(folder: Journal, requestId: string, operations: unknown): object[] | undefined {
  const [, ...mentions] = folder.summary(requestDays).lines.split(keyOf(requestId))
  const days: Day[] = mentions.map((rest) => rest.slice(0, 10))
  const first = days.flatMap((day) => folder.records(requestLog, day)).find((record) => record.request_id === requestId)
  if (!first) return undefined
  if (first.operations_hash === hashOf(operations))
    return withRoot(withWords(folder, first.results, operations), ROOT, folder.root)
  throw new EtraceError(
    'conflict',
    `request_id: ${JSON.stringify(requestId)} was committed on ${first.date} with other operations`,
    'give new work a new request_id',
  )
}

export function storeRequest(tx: Transaction, requestId: string, operations: unknown, results: object[]): void {
  tx.append(requestLog, {
    id: nextId(tx, requestLog, 'RQ', tx.clock.today),
    date: tx.clock.today,
    request_id: requestId,
    operations_hash: hashOf(operations),
    results: withoutWords(tx, withRoot(results, tx.root, ROOT), operations),
    committed_at: tx.clock.timestamp,
  })
}
