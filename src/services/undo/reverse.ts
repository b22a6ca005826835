/** Stages the inverse of a write. */
import type { Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { sameBytes, sha256 } from '../../core/hash.ts'
import { blockText } from '../../document/note.ts'
import { mergeText } from '../../features/merge/text.ts'
import { drawDay } from '../../features/mood/draw.ts'
import { withoutWrite } from '../../features/undo/note.ts'
import { citationOf, reverseLog } from '../../features/undo/records.ts'
import type { Transaction } from '../../journal/journal.ts'
import { statIfAny } from '../../store/disk.ts'
import { bytesOf, type FileChange, type LogChange, type Part } from '../../store/history.ts'
import { HISTORY } from '../../store/layout.ts'
import { CONFIG_NAME } from '../../store/settings/locate.ts'
import { isDrawn, redrawAfterMerge } from '../sync/redraw.ts'

const refuse = (id: number, why: string) =>
  new EtraceError(
    'conflict',
    `write ${id} cannot be undone: ${why}; nothing was changed`,
    'undo the later write first, or change it by hand; "etrace undo --list" shows the others',
  )

/** Each file's change from the first of the write's transactions to the last. */
function combined(parts: Part[]): { files: FileChange[]; logs: LogChange[] } {
  const [files, logs] = [new Map<string, FileChange>(), new Map<string, LogChange>()]
  for (const change of parts.flatMap(({ changes }) => changes)) {
    const { path } = change
    if ('added' in change) {
      const { added = [], removed = [] } = logs.get(path) ?? {}
      logs.set(path, { path, added: added.concat(change.added), removed: removed.concat(change.removed) })
    } else files.set(path, { ...(files.get(path) ?? change), after: change.after })
  }
  return { files: [...files.values()], logs: [...logs.values()] }
}

/** What a note or the settings become, or why the write cannot be taken out of them. */
function reversedText(tx: Transaction, change: FileChange, now: Buffer | undefined): Buffer | string | undefined {
  const [before, after] = [bytesOf(change.before ?? change.blank), bytesOf(change.after)]
  if (!before || !after || !now) return 'it has changed since'
  if (tx.dayOfPath(change.path)) return withoutWrite({ before, after, now })
  if (change.path !== CONFIG_NAME) return 'it has changed since'
  const sides = { base: String(after), ours: String(now), theirs: String(before) }
  const { text, conflicts } = mergeText(sides, { eol: '\n', dayStartsAt: '00:00', eachLine: true })
  return conflicts > 0 ? 'the same line has changed since' : Buffer.from(text)
}

/** Says why not, if it cannot. */
function reverseFile(tx: Transaction, id: number, change: FileChange): string | undefined {
  const { path, before, after } = change
  if (typeof after === 'object' && 'size' in after) {
    const size = statIfAny(tx.absolute(path))?.size
    if (size === after.size) tx.adoptFile(`${HISTORY}/kept-${id}-${sha256(path).slice(0, 16)}`, tx.absolute(path))
    else if (size !== undefined) tx.warn(`${path} has changed since, and stays`)
    return undefined
  }
  const [now, day] = [tx.readFile(path), tx.dayOfPath(path)]
  if (typeof before === 'object' && 'kept' in before) {
    if (!now) tx.adoptFile(path, tx.absolute(before.kept))
    return undefined
  }
  const isUntouched = sameBytes(now, bytesOf(after))
  if (sameBytes(now, bytesOf(before)) || (!isUntouched && isDrawn(path))) return undefined
  const next = isUntouched ? bytesOf(before) : reversedText(tx, change, now)
  if (typeof next === 'string') return `${path}: ${next}`
  if (!next) tx.removeFile(path)
  else if (day) tx.editNote(day, { op: 'replace', latin1: next.toString('latin1') }, path)
  else tx.writeFile(path, next)
  return undefined
}

export function reverseWrite(tx: Transaction, id: number, parts: Part[]): void {
  const { files, logs } = combined(parts)
  const outdated = files.filter(({ path, after }) => isDrawn(path) && !sameBytes(tx.readFile(path), bytesOf(after)))
  for (const change of files) {
    const why = reverseFile(tx, id, change)
    if (why) throw refuse(id, why)
  }
  const days = new Map<string, Day[]>()
  const gone = logs.flatMap((change) => {
    const reversed = reverseLog(tx, change)
    days.set(change.path, reversed.days)
    return reversed.ids
  })
  for (const day of days.get('data/pad.jsonl') ?? []) {
    const note = tx.note(day)
    if (note && blockText(note, 'ai:pad') !== '') drawDay(tx, day)
  }
  const cited = citationOf(tx, new Set(gone))
  if (cited) throw refuse(id, `a later entry in ${cited.path} builds on its record ${cited.id}`)
  // What was worked out from these records since is worked out again, as when records come from another machine.
  if (logs.length > 0)
    redrawAfterMerge(tx, { ours: logs.map(({ path }) => path), theirs: outdated.map(({ path }) => path) }, days)
}
