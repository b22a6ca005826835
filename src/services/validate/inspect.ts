/** What `validate` looks at besides the notes. It reads the files themselves, never the cache. */

import { EtraceError } from '../../core/errors.ts'
import { originalOf } from '../../document/copies.ts'
import { LOGS } from '../../features/logs.ts'
import { chainProblems } from '../../features/loop/chain-problems.ts'
import { decisionLog } from '../../features/loop/decisions.ts'
import { feedbackLog } from '../../features/loop/feedback.ts'
import { questionLog } from '../../features/loop/questions.ts'
import { receiptLog } from '../../features/loop/receipts.ts'
import { dataMergeProblems, isLogPath } from '../../features/merge/check.ts'
import { copiesOf } from '../../journal/copies.ts'
import type { Journal, Log } from '../../journal/journal.ts'
import { logPath } from '../../store/layout.ts'
import { type BadLine, inspectLog, sourceOf } from '../../store/log-check.ts'
import { Shelf } from '../../store/shelf.ts'

const FAULTS: Record<BadLine['fault'], (line: BadLine) => string> = {
  torn: () => 'not a whole JSON record; "etrace validate --repair" sets it aside',
  unknown: () => 'not a record that this etrace can read; it is kept, and passed over',
  repeated: ({ first }) => `has the same id as line ${first}`,
}

/** The chains have had these read whole already, so only one with a fault is read again, for its line numbers. */
export const CHAIN_LOGS: Log[] = [questionLog, feedbackLog, decisionLog, receiptLog]

function logProblems(folder: Journal, log: Log): { records: number; problems: string[] } {
  if (CHAIN_LOGS.includes(log) && folder.badLines(log).length === 0) {
    const ids = Array.from(folder.scan(log), ({ id }) => id)
    if (new Set(ids).size === ids.length) return { records: ids.length, problems: [] }
  }
  const { records, bad } = inspectLog(log, sourceOf(folder, log))
  return {
    records,
    problems: bad.map((line) => `${logPath(log.name)} line ${line.number}: ${FAULTS[line.fault](line)}`),
  }
}

/** A damaged file is one more problem, not the end of the inspection. */
function unlessDamaged(check: () => string[]): string[] {
  try {
    return check()
  } catch (error) {
    if (error instanceof EtraceError && error.code === 'damaged') return error.problems
    throw error
  }
}

function warnOfCopies(folder: Journal): void {
  const notes = new Shelf(folder.root, folder.settings).neighbours()
  const data = folder.listFiles('data').map((name) => `data/${name}`)
  for (const path of [...notes, ...data]) {
    const original = folder.dayOfPath(path) ? undefined : originalOf(path)
    if (!original || isLogPath(original) || !(folder.dayOfPath(original) || data.includes(original))) continue
    const cure = folder.dayOfPath(original)
      ? '"etrace note merge-copies" folds its new lines in'
      : 'move over what it adds'
    folder.warn(`${path} looks like a sync conflict's copy of ${original}, and is never read; ${cure}`)
  }
}

/** The chains with their logs, and the logs that this thread has `taken`. */
export function inspectLogs(folder: Journal, taken: Iterable<Log>) {
  const chains = unlessDamaged(() => chainProblems(folder))
  const logs = new Map(CHAIN_LOGS.map((log) => [log, logProblems(folder, log)]))
  const notes = folder.noteDays().length
  warnOfCopies(folder)
  for (const log of taken) logs.set(log, logProblems(folder, log))
  return { chains, logs, notes }
}

/** Completes that with what the other thread has found `sound`. */
export function inspectRecords(
  folder: Journal,
  early: ReturnType<typeof inspectLogs>,
  sound = new Map<string, number>(),
) {
  const { pad, g, xp, rules, questionTemplates } = folder.preset
  const { chains } = early
  const logs = LOGS.map((log) => {
    const records = sound.get(log.name)
    return early.logs.get(log) ?? (records === undefined ? logProblems(folder, log) : { records, problems: [] })
  })
  const hasBadLines = logs.some(({ problems }) => problems.length > 0)
  const merges = hasBadLines || chains.length > 0 ? dataMergeProblems(folder) : []
  const absent = folder.stamp('.') === 'absent' ? [`data_dir: ${folder.root} does not exist`] : []
  const copies = LOGS.flatMap(({ name }) => copiesOf(folder, logPath(name))).map(
    (copy) => `${copy}: a sync conflict's copy of a log; its records count, and "etrace validate --repair" merges them`,
  )
  return {
    problems: [...absent, ...merges, ...copies, ...logs.flatMap(({ problems }) => problems), ...chains],
    checked: {
      notes: early.notes,
      records: logs.reduce((sum, { records }) => sum + records, 0),
      preset_files: [pad, g, xp, rules, questionTemplates].length,
    },
  }
}
