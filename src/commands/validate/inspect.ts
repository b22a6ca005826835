/** Everything that `validate` looks at. It reads the files themselves, never the cache. */

import type { Day } from '../../domain/days.ts'
import { EtraceError } from '../../domain/errors.ts'
import type { Folder, Log } from '../../domain/folder.ts'
import { LOGS } from '../../domain/logs.ts'
import { chainProblems } from '../../domain/loop/chain-problems.ts'
import { dataMergeProblems, noteMergeProblems } from '../../domain/merge/check.ts'
import { originalOf } from '../../domain/notes/copies.ts'
import { parseNote } from '../../domain/notes/note.ts'
import { notePaths } from '../../domain/notes/paths.ts'
import { logPath } from '../../store/layout.ts'
import { type BadLine, inspectLog } from '../../store/log-check.ts'
import { filesAmongNotes } from '../../store/note-files.ts'

const FAULTS: Record<BadLine['fault'], (line: BadLine) => string> = {
  torn: () => 'not a whole JSON record; "etrace validate --repair" sets it aside',
  unknown: () => 'not a record that this etrace can read; it is kept, and passed over',
  repeated: ({ first }) => `has the same id as line ${first}`,
}

function logProblems(folder: Folder, log: Log) {
  const { records, bad } = inspectLog(folder, log)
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

function noteProblems(folder: Folder, day: Day): string[] {
  const path = folder.notePath(day)
  const bytes = folder.readFile(path)
  if (!bytes) return []
  const note = parseNote(bytes)
  return [
    ...note.problems.map(({ line, message }) => `${path}: line ${line}: ${message}`),
    ...noteMergeProblems(path, note),
  ]
}

function warnOfCopies(folder: Folder): void {
  const notes = filesAmongNotes(folder.root, notePaths(folder.settings.note_path))
  const data = folder.listFiles('data').map((name) => `data/${name}`)
  for (const path of [...notes, ...data]) {
    const original = folder.dayOfPath(path) ? undefined : originalOf(path)
    if (!original || !(folder.dayOfPath(original) || data.includes(original))) continue
    folder.warn(`${path} looks like a sync conflict's copy of ${original}, and is never read; move over what it adds`)
  }
}

export function inspect(folder: Folder) {
  const { pad, g, xp, rules, questionTemplates } = folder.preset
  const logs = LOGS.map((log) => logProblems(folder, log))
  const days = folder.noteDays()
  const notes = days.flatMap((day) => noteProblems(folder, day))
  const hasBadLines = logs.some(({ problems }) => problems.length > 0)
  const chains = unlessDamaged(() => chainProblems(folder))
  const merges = hasBadLines || chains.length > 0 ? dataMergeProblems(folder) : []
  const absent = folder.stamp('.') === 'absent' ? [`data_dir: ${folder.root} does not exist`] : []
  warnOfCopies(folder)
  return {
    problems: [...absent, ...merges, ...logs.flatMap(({ problems }) => problems), ...chains, ...notes],
    checked: {
      notes: days.length,
      records: logs.reduce((sum, { records }) => sum + records, 0),
      preset_files: [pad, g, xp, rules, questionTemplates].length,
    },
  }
}
