/** A note in the person's editor, while jobs and other terminals go on writing to it. */
import { relative, sep } from 'node:path'
import { openInEditor } from '../adapters/editor.ts'
import { compactDay, type Day } from '../core/days.ts'
import { parseNote } from '../document/note.ts'
import { redoEdits } from '../document/redo.ts'
import type { Transaction } from '../journal/journal.ts'
import { keepInRecovered } from '../journal/write.ts'
import { stampOf, statIfAny } from '../store/disk.ts'
import { watchCommits } from '../store/editing.ts'
import type { StagedNote } from '../store/staged.ts'
import type { Context } from './context.ts'

/** Nobody reads a note and closes it sooner. */
const AT_ONCE_MS = 1500

function putBack(tx: Transaction, day: Day, path: string, commits: StagedNote[]): void {
  const saved = parseNote(tx.readFile(path) ?? Buffer.alloc(0))
  let note = saved
  for (const commit of commits) {
    const redone = redoEdits(note, commit)
    note = redone.note
    const isLost = (line: string) => !commit.before?.bytes.includes(line) && !note.bytes.includes(line)
    if (!redone.overruled || !commit.after.bytes.toString().split(/\r?\n/).some(isLost)) continue
    const kept = keepInRecovered(tx, `${compactDay(day)}-while-editing`, commit.after.bytes)
    tx.warn(`${path} changed while it was open, and the editor saved over that; the other version is in ${kept}`)
  }
  if (note.bytes.equals(saved.bytes)) return
  tx.editNote(day, { op: 'replace', latin1: note.bytes.toString('latin1') }, path)
  tx.warn(`${path} gained text while it was open, which the editor saved over; it has been put back`)
}

export function editNote(context: Context, day: Day, file: string): void {
  const path = relative(context.settings.data_dir, file).replaceAll(sep, '/')
  const [stamp, opened] = [stampOf(statIfAny(file)), performance.now()]
  const stopWatching = watchCommits(context.settings.data_dir, path)
  try {
    openInEditor(file, context.env)
  } catch (error) {
    stopWatching()
    throw error
  }
  if (performance.now() - opened < AT_ONCE_MS && stampOf(statIfAny(file)) === stamp)
    context.warn(
      'the editor returned at once; if its window is still open, add its flag to wait, as in EDITOR="code --wait"',
    )
  const commits = stopWatching()
  if (commits.length === 0) return
  const owner = context.fork({ audience: 'owner' })
  owner.mutate((tx) => putBack(tx, day, path, commits), 'inserts')
  for (const warning of owner.warnings) context.warn(warning)
}
