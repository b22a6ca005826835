/** Reads files straight from the disk, and says only which are sound. The others are read again, in a transaction. */
import { FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { LOGS } from '../../features/logs.ts'
import { readIfAny } from '../../store/disk.ts'
import { logPath } from '../../store/layout.ts'
import { inspectLog } from '../../store/log-check.ts'
import { fileSource } from '../../store/log-source.ts'
import { Shelf, type ShelfSettings } from '../../store/shelf.ts'
import { noteProblems } from './note-problems.ts'

export interface Job {
  root: string
  settings: ShelfSettings
  /** For each of `LOGS`, the thread that has taken it. Both see this memory. */
  takers: Int32Array
}

export interface Sifted {
  suspectNotes: string[]
  /** By name, with their numbers of records. */
  soundLogs: Map<string, number>
}

const [NOBODY, FIRST_THREAD, SECOND_THREAD] = [0, 1, 2]

export const takeLog = (takers: Int32Array, at: number, thread = FIRST_THREAD): boolean =>
  [NOBODY, thread].includes(Atomics.compareExchange(takers, at, NOBODY, thread))

export function sift({ root, settings, takers }: Job): Sifted {
  const shelf = new Shelf(root, settings)
  const paths = shelf.days(FIRST_DAY, LAST_DAY).flatMap((day) => shelf.candidates(day))
  const suspectNotes = paths.filter((path) => noteProblems(path, readIfAny(`${root}/${path}`)).length > 0)
  const soundLogs = new Map<string, number>()
  for (const [at, log] of [...LOGS.entries()].reverse()) {
    if (!takeLog(takers, at, SECOND_THREAD)) continue
    const { records, bad } = inspectLog(log, fileSource(`${root}/${logPath(log.name)}`))
    if (bad.length === 0) soundLogs.set(log.name, records)
  }
  return { suspectNotes, soundLogs }
}
