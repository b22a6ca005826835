/** Puts the records of an etrace export into a folder, which may have given their ids to others. */
import { sha256 } from '../../core/hash.ts'
import type { Log, StoredRecord, Transaction } from '../../journal/journal.ts'
import { everyText } from '../../journal/prose.ts'
import { sameContent } from '../../journal/revisions.ts'
import { memoryLog } from '../memory/log.ts'
import { type PadRecord, padLog, slotOf } from '../mood/pad.ts'
import type { Outcome } from './write.ts'

export interface ArchivedRecord {
  log: Log
  record: StoredRecord
}

/** Any other id is made from the content, and so means the same in every journal. */
const STARTS_WITH_A_COUNT = /^[A-Z]+-\d{8}-/

/** Without what an import has added to it, which unlike a machine's suffix has five characters. */
const firstId = (id: string) => id.replace(/-i[\da-f]{4}$/, '')

/** Whether both can stand, where two readings of one time or two scores of one day would be rivals. */
const areUnrelated = ({ name }: Log, a: StoredRecord, b: StoredRecord) =>
  name === memoryLog.name || (name === padLog.name && slotOf(a as PadRecord) !== slotOf(b as PadRecord))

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
    const ofDay = tx.records(log, log.dayOf(record))
    const twin = ofDay.find(
      (each) => firstId(each.id) === firstId(record.id) && sameContent(each, { ...record, id: each.id }),
    )
    if (twin) {
      if (twin.id !== given.id) renamed.set(given.id, twin.id)
      return false
    }
    const rival = ofDay.find(({ id }) => id === record.id)
    if (rival && areUnrelated(log, rival, record) && !renamed.has(given.id)) {
      renamed.set(given.id, `${firstId(given.id)}-i${sha256(JSON.stringify(given)).slice(0, 4)}`)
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
    if (STARTS_WITH_A_COUNT.test(record.id)) skipped.add(record.id)
    return false
  }
}
