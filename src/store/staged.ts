/** What a transaction will do, as data. Paths are relative to the root. */
import type { NoteEdit } from '../document/edit.ts'
import type { Note } from '../document/note.ts'

export interface StagedNote {
  before: Note | undefined
  after: Note
  edits: NoteEdit[]
}

export type StagedFile = { bytes: Buffer } | { scratch: string } | { removed: true }

export interface Staged {
  files: Map<string, StagedFile>
  /** Each log's new lines, without their line ends. */
  appends: Map<string, string[]>
  notes: Map<string, StagedNote>
}

export const changedNotes = ({ notes }: Staged): [string, StagedNote][] =>
  [...notes].filter(([, { before, after }]) => !before?.bytes.equals(after.bytes))

export const isEmpty = (staged: Staged): boolean =>
  staged.files.size + staged.appends.size + changedNotes(staged).length === 0
