/** Folds the conflict copies that iCloud, Dropbox or Syncthing left into their notes and logs. */
import { compactDay } from '../../core/days.ts'
import { originalOf } from '../../document/copies.ts'
import { LOGS } from '../../features/logs.ts'
import { keepDisplaced, mendAfterPlainMerge } from '../../features/merge/check.ts'
import { mergeLog } from '../../features/merge/log.ts'
import { copiesOf, linesOnlyIn } from '../../journal/copies.ts'
import type { Transaction } from '../../journal/journal.ts'
import { undoneTest } from '../../journal/undone.ts'
import { keepInRecovered } from '../../journal/write.ts'
import { logPath } from '../../store/layout.ts'
import { Shelf } from '../../store/shelf.ts'
import { mergedNote } from './merge-files.ts'

export interface Folded {
  copy: string
  into: string
  /** Where the copy is kept. */
  kept: string
}

const NOTHING: Buffer = Buffer.alloc(0)

function retire(tx: Transaction, copy: string, into: string, name: string): Folded {
  const kept = keepInRecovered(tx, `${name}-copy`, tx.readFile(copy) ?? NOTHING)
  tx.removeFile(copy)
  return { copy, into, kept }
}

export function foldLogCopies(tx: Transaction): Folded[] {
  const folded = LOGS.flatMap(({ name }) =>
    copiesOf(tx, logPath(name)).map((copy) => {
      const path = logPath(name)
      const [ours, isUndone] = [tx.readFile(path) ?? NOTHING, undoneTest(tx)]
      const theirs = linesOnlyIn([tx.readFile(copy) ?? NOTHING], NOTHING, (id) => isUndone(path, id))
      const { bytes, displaced } = mergeLog({ base: NOTHING, ours, theirs })
      tx.writeFile(path, bytes)
      keepDisplaced(tx, path, displaced)
      return retire(tx, copy, path, name)
    }),
  )
  const logs = folded.map(({ into }) => into)
  for (const message of mendAfterPlainMerge(tx, logs)) tx.warn(message)
  return folded
}

/** With no version that both came from, a line that either has is kept. */
export function foldNoteCopies(tx: Transaction): Folded[] {
  return new Shelf(tx.root, tx.settings).neighbours().flatMap((copy) => {
    const path = (!tx.dayOfPath(copy) && originalOf(copy)) || ''
    const [day, theirs] = [tx.dayOfPath(path), path && tx.readFile(copy)]
    if (!day || !theirs) return []
    const ours = tx.readFile(path)
    const merged = ours ? mergedNote(tx, path, day, { base: NOTHING, ours, theirs }) : theirs
    if (ours && !merged.equals(ours)) keepInRecovered(tx, `${compactDay(day)}-before-merge`, ours)
    tx.editNote(day, { op: 'replace', latin1: merged.toString('latin1') }, path)
    return retire(tx, copy, path, compactDay(day))
  })
}
