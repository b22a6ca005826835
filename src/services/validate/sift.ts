/** Reads files straight from the disk, and says only which are sound. The others are read again, in a transaction. */
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { groupBy } from '../../core/order.ts'
import { findBlock, parseNote } from '../../document/note.ts'
import { LOGS } from '../../features/logs.ts'
import type { Log } from '../../journal/journal.ts'
import { blockLog } from '../../journal/write.ts'
import { readIfAny } from '../../store/disk.ts'
import { logPath } from '../../store/layout.ts'
import { inspectLog } from '../../store/log-check.ts'
import { fileSource } from '../../store/log-source.ts'
import { Shelf, type ShelfSettings } from '../../store/shelf.ts'
import { noteProblems } from './note-problems.ts'

export interface Job {
  root: string
  settings: ShelfSettings
  /** The names of the logs that either thread may take, the largest first, so that both end at about the same time. */
  logs: string[]
  /** For each of them, the thread that has taken it. Both see this memory. */
  takers: Int32Array
}

export interface Sifted {
  suspectNotes: string[]
  /** By name, with their numbers of records. */
  soundLogs: Map<string, number>
}

const [NOBODY, FIRST_THREAD, SECOND_THREAD] = [0, 1, 2]

/** The logs that a thread comes to before the other does. */
export function* takeLogs({ logs, takers }: Job, thread = FIRST_THREAD): Generator<Log> {
  for (const [at, name] of logs.entries())
    if ([NOBODY, thread].includes(Atomics.compareExchange(takers, at, NOBODY, thread)))
      yield* LOGS.filter((log) => log.name === name)
}

/** The day and key of each block that etrace wrote, by day, without the cost of parsing their log. */
function blocksWritten(root: string): Map<Day, string[][]> {
  const log = readIfAny(`${root}/${logPath(blockLog.name)}`)?.toString('latin1') ?? ''
  const records = log.matchAll(/"date": ?"([^"]*)", ?"block": ?"([^"]*)"/g)
  return groupBy(
    Array.from(records, (match) => match.slice(1)),
    ([day = '']) => day,
  )
}

export function sift(job: Job): Sifted {
  const { root, settings } = job
  const shelf = new Shelf(root, settings)
  const written = blocksWritten(root)
  const suspectNotes = shelf.days(FIRST_DAY, LAST_DAY).flatMap((day) => {
    const paths = shelf.candidates(day)
    const notes = paths.map((path) => parseNote(readIfAny(`${root}/${path}`) ?? Buffer.alloc(0)))
    const lacksBlock = written.get(day)?.some(([, key = '']) => !notes.some((note) => findBlock(note, key)))
    return lacksBlock || notes.some((note) => noteProblems('', note).length > 0) ? paths : []
  })
  const soundLogs = new Map<string, number>()
  for (const log of takeLogs(job, SECOND_THREAD)) {
    const { records, bad } = inspectLog(log, fileSource(`${root}/${logPath(log.name)}`))
    if (bad.length === 0) soundLogs.set(log.name, records)
  }
  return { suspectNotes, soundLogs }
}
