/** Mends what has one right answer. Whatever leaves its place is kept under `recovered/`. */

import { compactDay, type Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { restoreMarkers } from '../../document/mend.ts'
import { parseNote } from '../../document/note.ts'
import { LOGS } from '../../features/logs.ts'
import { dataMergeProblems, mendAfterPlainMerge } from '../../features/merge/check.ts'
import { renumberTwins } from '../../features/merge/twins.ts'
import type { Log, Transaction } from '../../journal/journal.ts'
import { keepInRecovered } from '../../journal/write.ts'
import { logPath } from '../../store/layout.ts'
import { inspectLog, recordsWithin, sourceOf } from '../../store/log-check.ts'
import { bufferSource, lines } from '../../store/log-source.ts'
import { foldLogCopies } from '../sync/copies.ts'
import { mendSettings } from '../sync/settings.ts'
import { unmarkedIn } from './unmarked.ts'

function repairLog(tx: Transaction, log: Log): string[] {
  const path = logPath(log.name)
  const { bad } = inspectLog(log, sourceOf(tx, log))
  const bytes = bad.length > 0 && tx.readFile(path)
  if (!bytes) return []
  const texts = Array.from(lines(bufferSource(bytes)), ({ text }) => text.trim())
  const present = new Set(texts)
  const removed = bad.filter(({ fault, text, first = 0 }) => fault === 'torn' || texts[first - 1] === text.trim())
  if (removed.length === 0) return []
  const mended = removed.flatMap(({ start, text, fault }, at) => {
    const saved = fault === 'torn' ? recordsWithin(log, text).filter((record) => !present.has(record)) : []
    return [bytes.subarray(removed[at - 1]?.end ?? 0, start), ...saved.map((record) => Buffer.from(`${record}\n`))]
  })
  const dropped = Buffer.concat(removed.map(({ start, end }) => bytes.subarray(start, end)))
  const kept = `recovered/${log.name}-${sha256(dropped).slice(0, 8)}.jsonl`
  tx.writeFile(kept, dropped)
  tx.writeFile(path, Buffer.concat([...mended, bytes.subarray(removed.at(-1)?.end)]))
  return removed.map(({ number, fault }) => `${path} line ${number}: a ${fault} line was set aside in ${kept}`)
}

function repairNote(tx: Transaction, day: Day, path: string): string[] {
  const bytes = tx.readFile(path)
  const note = bytes && parseNote(bytes)
  if (!note) return []
  const problems = [...note.problems, ...unmarkedIn(tx, day, note).filter(({ endsBlock }) => endsBlock)]
  if (problems.length === 0) return []
  const { latin1, lines } = restoreMarkers({ ...note, problems })
  if (lines.length === 0) return []
  const kept = keepInRecovered(tx, `${compactDay(day)}-note`, note.bytes)
  tx.editNote(day, { op: 'replace', latin1 }, path)
  return lines.map((line) => `${path} line ${line}: the marker was restored; the note as it was is in ${kept}`)
}

export const repair = (tx: Transaction): string[] => [
  ...mendSettings(tx),
  ...(dataMergeProblems(tx).length > 0 ? mendAfterPlainMerge(tx) : []),
  ...LOGS.flatMap((log) => repairLog(tx, log)),
  ...foldLogCopies(tx).map(({ copy, into }) => `${copy}: its records are merged into ${into}`),
  ...renumberTwins(tx),
  ...tx.noteDays().flatMap((day) => tx.noteFiles(day).flatMap((path) => repairNote(tx, day, path))),
]
