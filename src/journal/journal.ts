/** What domain code may know of a journal folder, and how it changes one. `store/` implements both. */
import type * as z from 'zod'
import type { Clock } from '../core/clock.ts'
import type { Day } from '../core/days.ts'
import { once } from '../core/once.ts'
import type { NoteEdit } from '../document/edit.ts'
import type { Note } from '../document/note.ts'
import type { Preset } from './preset.ts'
import type { Settings } from './settings.ts'

/** Whom a journal is read for. `outside` is mail, Notion and a shared page. */
export type Audience = 'owner' | 'agent' | 'outside'

export interface StoredRecord {
  id: string
}

/** An append-only file, `data/NAME.jsonl`. */
export interface Log<R extends StoredRecord = StoredRecord> {
  readonly name: string
  /**
   * The least that a readable record has. It only judges: records are returned as stored, unknown fields included.
   * It is made when asked for, since a call that finds the index current has no use for it.
   */
  schema(): z.ZodType<R>
  /** The day that a record is found under. It may depend on nothing but the record. */
  dayOf(record: R): Day
  /** The fields that may quote or retell a note, as paths: `point.word`. A list needs no step, and `*` is any key. */
  readonly prose: string[]
  /** The days whose notes the prose may come from. Without it, the record's own day. */
  quotes?(record: R, folder: Journal): Day[]
  /** The day whose note the prose was copied from. While that note is not there, the prose is withheld. */
  copiedFrom?(record: R): Day | undefined
  /** A further reason to withhold one of its texts. */
  withholds?(record: R, text: string, folder: Journal): boolean
  /** Its numbers tell how a day went, so those of a private note do not go outside. */
  readonly measuresDay?: boolean
  /** Who besides the owner gets a record at all. Without it, everyone. */
  visibleTo?(record: R, audience: 'agent' | 'outside', settings: Settings): boolean
}

export const defineLog = <R extends StoredRecord>(log: Log<R>): Log<R> => ({ ...log, schema: once(log.schema) })

/** A running state over a whole log, such as the open questions. It is cached as JSON and fed only new records. */
export interface Summary<R extends StoredRecord, S> {
  readonly name: string
  readonly log: Log<R>
  /** `add` needs the log's prose, and keeps none of it. Otherwise only the owner's state is fed any. */
  readonly readsProse?: boolean
  start(): S
  /** Changes the state in place. It may depend on nothing but the state and the record. */
  add(state: S, record: R): void
}

export const defineSummary = <R extends StoredRecord, S>(summary: Summary<R, S>): Summary<R, S> => summary

/** A view of the folder for one call. Paths are relative to `root`, with forward slashes. Treat results as read-only. */
export interface Journal {
  readonly root: string
  readonly settings: Settings
  readonly preset: Preset
  readonly clock: Clock
  /** Notes, records and caches are already without what this audience may not see. */
  readonly audience: Audience
  /** Who is acting. The person's own script gets an agent's view, and still acts as the person. */
  readonly caller: 'owner' | 'agent'
  /** With nothing withheld, for code that writes back what it reads. The structure test lists who may. */
  readonly whole: Journal
  /** The journal for another audience. It never shows more than this one. */
  seenBy(audience: Audience): Journal
  /** A record from `whole`, as this audience gets it. */
  shown<R extends StoredRecord, T extends R>(log: Log<R>, record: T): T
  /** The same for a text that may repeat the notes of `days`, or quote any other. */
  shownText(text: string, days: Day[]): string
  shownNote(day: Day, note: Note | undefined): Note | undefined
  /** Changes when what is private in any note does. For the key of a cache that holds stored prose. */
  privacyStamp(): string
  /** Changes when an old note goes or comes, and with it what was copied from it. */
  absenceStamp(): string
  /** How many private passages were left out of the notes that were read. */
  withheld(): number
  /** What this machine adds to the ids that it counts; empty on the machine that made the journal. */
  readonly idSuffix: string

  /** The records of the days `from` to `to`, in file order. Only their months are read. */
  records<R extends StoredRecord>(log: Log<R>, from: Day, to?: Day): R[]
  /** Every record in file order, as a stream. */
  scan<R extends StoredRecord>(log: Log<R>): Iterable<R>
  /** The months (`YYYY-MM`) that have records, ascending. */
  months(log: Log): string[]
  /** A token that changes when a month's records do; null if some are only staged. */
  recordsStamp(log: Log, month: string): string | null
  summary<R extends StoredRecord, S>(summary: Summary<R, S>): S
  /** The 1-based numbers of the lines that are not readable records. */
  badLines(log: Log): number[]

  /** The person's note, or the file that holds or would get the block `key`. */
  notePath(day: Day, key?: string): string
  /** The files that hold a day: the person's notes, then the sidecar. */
  noteFiles(day: Day): string[]
  /** The day whose note or sidecar lives at a path, if any does. */
  dayOfPath(path: string): Day | undefined
  /** The day's files, read as one note. */
  note(day: Day): Note | undefined
  /** The same, without putting the day into the scope of the revision. */
  readNote(day: Day): Note | undefined
  /**
   * The same, but the AI's blocks may be empty, so that it depends on no other day. What `isShown`, and not just
   * indexed, is in the scope of the revision, and counts in `withheld`.
   */
  ownWords(day: Day, isShown?: boolean): Note | undefined
  /** `stamp`, of all that the day's note is read from. */
  noteStamp(day: Day): string | null
  /** The same for each whole month (`YYYY-MM`) that has notes, ascending. It costs one `stat` a note, and no more. */
  monthStamps(from?: Day, to?: Day): Map<string, string | null>
  /** Where a line of the day's note is on disk. */
  placeOf(day: Day, line: number): { path: string; line: number }
  /** Whether iCloud has taken one of the day's files off the disk. It is then absent, not deleted. */
  isEvicted(day: Day): boolean
  /** The days that have a note, ascending. */
  noteDays(from?: Day, to?: Day): Day[]

  readFile(path: string): Buffer | undefined
  /** The names in a directory, sorted; a subdirectory's ends in `/`. None if it is absent. */
  listFiles(path: string): string[]
  /** A token that changes whenever the file does: `absent` if there is none, null while it cannot be trusted. */
  stamp(path: string): string | null
  absolute(path: string): string

  /**
   * A JSON value kept in the disposable cache for as long as `key` is the same. With another key, or null, `compute`
   * runs, and may build on the value last kept. Nothing is kept from a call that fails or is a dry run.
   */
  memo<T>(name: string, key: string | null, compute: (previous: T | undefined) => T): T
  /** The same for an index that is searched without being parsed. */
  memoBytes(name: string, key: string | null, compute: (previous: Buffer | undefined) => Buffer): Buffer

  /** Adds a line to the result's `warnings`. */
  warn(message: string): void
}

/** Stages changes, and reads them back as if they were made. They are committed together or not at all. */
export interface Transaction extends Journal {
  readonly whole: Transaction
  seenBy(audience: Audience): Transaction
  append<R extends StoredRecord>(log: Log<R>, record: R): void
  /** Prefer the functions of `write.ts`. Without a path, it goes to the file that `notePath` names for its block. */
  editNote(day: Day, edit: NoteEdit, path?: string): void
  /** Writes a whole file that is not a note. Equal content is no change. */
  writeFile(path: string, content: string | Uint8Array): void
  /** Moves in a large file, which was streamed to a path from `context.scratchFile()`. */
  adoptFile(path: string, scratchFile: string): void
  removeFile(path: string): void
}
