/** While a note is open in the editor, commits leave a copy of their edits to it, in case a stale buffer is saved. */
import { appendFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { NoteEdit } from '../document/edit.ts'
import { parseNote } from '../document/note.ts'
import { namesIn, privateDirectory, readIfAny, remove, statIfAny, uniqueName } from './disk.ts'
import { PRIVATE } from './layout.ts'
import { ownerState, ownerText } from './owner.ts'
import { changedNotes, type Staged, type StagedNote } from './staged.ts'

const EDITING = `${PRIVATE}/editing`

/** A file has one line that says who edits which note, and then one for each commit to that note. */
function linesOf(file: string): [{ owner: string; path: string } | undefined, ...StagedNote[]] {
  const [head, ...commits] = (readIfAny(file)?.toString() ?? '').split('\n').slice(0, -1)
  const noteOf = (latin1: string) => parseNote(Buffer.from(latin1, 'latin1'))
  const stagedOf = (line: string): StagedNote => {
    const { before, after, edits }: { before: string; after: string; edits: NoteEdit[] } = JSON.parse(line)
    return { before: noteOf(before), after: noteOf(after), edits }
  }
  return [head ? JSON.parse(head) : undefined, ...commits.map(stagedOf)]
}

/** Starts to collect the commits to a note. The function that it returns stops that, and gives them in order. */
export function watchCommits(root: string, path: string): () => StagedNote[] {
  const file = join(privateDirectory(root, EDITING), uniqueName())
  writeFileSync(file, `${JSON.stringify({ owner: ownerText(), path })}\n`, { mode: 0o600 })
  return () => {
    const [, ...commits] = linesOf(file)
    remove(file)
    return commits
  }
}

/** Under the lock, after a commit. */
export function tellEditors(root: string, staged: Staged): void {
  if (!statIfAny(join(root, EDITING))) return
  for (const file of namesIn(join(root, EDITING)).map((name) => join(root, EDITING, name))) {
    const [head] = linesOf(file)
    const [, change] = changedNotes(staged).find(([path]) => path === head?.path) ?? []
    if (head && ownerState(head.owner) === 'dead') remove(file)
    else if (change) {
      const [before, after] = [change.before, change.after].map((note) => note?.bytes.toString('latin1') ?? '')
      appendFileSync(file, `${JSON.stringify({ before, after, edits: change.edits })}\n`)
    }
  }
}
