/** Puts the records of an etrace export into a folder, which may have given their ids to others. */
import { sha256 } from '../../core/hash.ts'
import type { Log, StoredRecord, Transaction } from '../../journal/journal.ts'
import { everyText } from '../../journal/prose.ts'
import { sameContent } from '../../journal/revisions.ts'
import { memoryLog } from '../memory/log.ts'
import type { Outcome } from './write.ts'

export interface ArchivedRecord {
  log: Log
  record: StoredRecord
}

/** For the records of one export, in order. It says whether one was added. */
export function recordRestorer(source: string) {
  const renamed = new Map<string, string>()
  const skipped = new Set<string>()

  /** It would otherwise end, answer or replace this folder's record of that id. */
  function skippedIn(record: StoredRecord): string | undefined {
    let found: string | undefined
    everyText(record, (text) => {
      const id = skipped.has(text) ? text : text.replace(/:[^:]*$/, '')
      if (id !== record.id && skipped.has(id)) found = id
      return text
    })
    return found
  }

  return function restore(tx: Transaction, { log, record: given }: ArchivedRecord, outcome: Outcome): boolean {
    const record = renamed.size > 0 ? (everyText(given, (text) => renamed.get(text) ?? text) as StoredRecord) : given
    const rival = tx.records(log, log.dayOf(record)).find(({ id }) => id === record.id)
    if (rival && sameContent(rival, record)) return false
    // Two memories say different things, where two readings of one time would be rivals.
    if (rival && log.name === memoryLog.name && !renamed.has(given.id)) {
      renamed.set(given.id, `${given.id}-${sha256(JSON.stringify(given)).slice(0, 4)}`)
      return restore(tx, { log, record: given }, outcome)
    }
    const parent = skipped.size > 0 ? skippedIn(record) : undefined
    if (!rival && !parent) {
      tx.append(log, record)
      return true
    }
    const cause = rival
      ? `another record in data/${log.name}.jsonl has this id`
      : `it refers to ${parent}, which was skipped`
    outcome.skipped.push({
      path: `${source} (${record.id})`,
      reason: `${cause}; import into a new folder to keep both`,
    })
    skipped.add(record.id)
    return false
  }
}
