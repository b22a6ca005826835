/** Restores an etrace export. */
import { archivedNotes, archivedRecords } from '../../adapters/importers/archive.ts'
import type { Archive } from '../../adapters/importers/harvest.ts'
import type { Entry } from '../../features/imports/entry.ts'
import { isAsNew, isUnused, restoreNote } from '../../features/imports/restore.ts'
import { recordRestorer } from '../../features/imports/restore-records.ts'
import { addOutcome, noOutcome, type Outcome } from '../../features/imports/write.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { logPath } from '../../store/layout.ts'
import type { Context } from '../context.ts'
import { restoreFiles } from './archive-files.ts'
import { BATCH_ENTRIES, batchesOf, reportAndYield } from './batches.ts'
import { exchangeErasures } from './erasures.ts'
import { restoreSettings } from './settings.ts'

/** Records are small, and a batch of them is one append to each log. */
const BATCH_RECORDS = 5000

/** `merging` holds the words of the days that have another note here. */
export async function restoreArchive(context: Context, archive: Archive, outcome: Outcome) {
  const { file, size } = archive
  const progress = { done: 0, total: size, label: 'Restoring' }

  async function inBatches<T, R>(
    batches: AsyncIterable<T[]>,
    restore: (tx: Transaction, item: T, batch: Outcome) => R,
  ) {
    const results: R[] = []
    for await (const items of batches) {
      await reportAndYield(context, progress)
      // A note comes back byte for byte, even with a damaged marker, which only this policy lets through.
      const done = await context.mutateWhenFree((tx) => {
        const batch = noOutcome()
        return { batch, results: items.map((item) => restore(tx, item, batch)) }
      }, 'rewrites')
      addOutcome(outcome, done.batch)
      results.push(...done.results)
      progress.done += items.length
    }
    return results
  }

  const { today } = context.clock
  const hasOnlyEmptyNote = (folder: Journal) =>
    isUnused(folder) && folder.noteDays().length === 1 && isAsNew(folder, today)
  const wasNew = context.read(hasOnlyEmptyNote)
  await restoreSettings(context, archive)
  const erase = await exchangeErasures(context, archive)
  // Files go first: once there is a record, the folder no longer counts as unused.
  const files = await restoreFiles(context, archive, outcome.skipped, erase)
  const merging: Entry[][] = await inBatches(
    batchesOf(archivedNotes(archive), BATCH_ENTRIES, ({ bytes }) => ({ count: 1, bytes: bytes.length * 16 })),
    (tx, { date, bytes }, batch) =>
      restoreNote(tx, { date, bytes: erase?.(tx.notePath(date), bytes) ?? bytes }, file.label, batch),
  )
  if (wasNew && outcome.rows.length > 0 && !outcome.rows.some(({ date }) => date === today))
    await context.mutateWhenFree((tx) => isAsNew(tx, today) && tx.removeFile(tx.notePath(today)), 'rewrites')
  const restoreRecord = recordRestorer(file.label)
  const added = await inBatches(
    batchesOf(archivedRecords(archive), BATCH_RECORDS, () => ({ count: 1, bytes: 0 })),
    (tx, { log, record }, batch) => {
      const line = erase?.(logPath(log.name), Buffer.from(JSON.stringify(record)))
      return restoreRecord(tx, { log, record: line ? JSON.parse(String(line)) : record }, batch)
    },
  )
  return { files, records: added.filter(Boolean).length, merging: merging.flat() }
}
