/** `.etrace/pending.json`: all that a commit will do. Once it is on disk, any later command can finish the commit. */
import { relative } from 'node:path'
import type { NoteEdit } from '../document/edit.ts'
import { stampOf, statIfAny, uniqueName } from './disk.ts'
import { changedNotes } from './staged.ts'
import type { FolderTransaction } from './transaction.ts'

/** `was` is the stamp of the file that it replaces. With neither `base64` nor `scratch`, the file is removed. */
export interface FileStep {
  path: string
  was: string
  base64?: string
  scratch?: string
}

export interface AppendStep {
  path: string
  was: string
  lines: string[]
}

/** The note's bytes in base64, and the edits that lead from one to the other. */
export interface NoteStep {
  path: string
  before: string | null
  after: string
  edits: NoteEdit[]
}

export interface Pending {
  id: string
  files: FileStep[]
  appends: AppendStep[]
  notes: NoteStep[]
  /** No earlier version of anything may stay in `.etrace/`. */
  erases?: boolean
}

export function pendingOf(tx: FolderTransaction): Pending {
  const { files, appends } = tx.staged
  const step = (path: string) => ({ path, was: stampOf(statIfAny(tx.absolute(path))) })
  return {
    id: uniqueName(),
    files: [...files].map(([path, file]) =>
      'scratch' in file && !appends.has(path)
        ? { ...step(path), scratch: relative(tx.root, file.scratch) }
        : { ...step(path), base64: tx.readFile(path)?.toString('base64') },
    ),
    appends: [...appends].filter(([path]) => !files.has(path)).map(([path, lines]) => ({ ...step(path), lines })),
    notes: changedNotes(tx.staged).map(([path, { before, after, edits }]) => ({
      path,
      before: before?.bytes.toString('base64') ?? null,
      after: after.bytes.toString('base64'),
      edits,
    })),
  }
}
