/** The folder as one call sees it. Changes are only staged here, and read back as if they were made. */

import type { Day } from '../core/days.ts'
import { EtraceError } from '../core/errors.ts'
import type { NoteEdit } from '../document/edit.ts'
import type { Note } from '../document/note.ts'
import { flagTest } from '../features/care/outside.ts'
import { withholdQuotes } from '../features/loop/quotes.ts'
import { privateRemarks } from '../features/ratings/remarks.ts'
import { copiesOf, linesOnlyIn } from '../journal/copies.ts'
import { gate } from '../journal/gate.ts'
import type { Audience, Journal, Log, StoredRecord, Summary, Transaction } from '../journal/journal.ts'
import { undoneLog, undoneTest } from '../journal/undone.ts'
import type { Cache } from './cache.ts'
import { DayNotes } from './day-notes.ts'
import { entriesIn, readIfAny, stampOf, statIfAny } from './disk.ts'
import { logPath } from './layout.ts'
import { isRecordOf } from './log-index.ts'
import { bufferSource, fileSource } from './log-source.ts'
import { LogView } from './log-view.ts'
import type { LongWork } from './long-work.ts'
import { idSuffix } from './machine.ts'
import { isSettled } from './note-stamps.ts'
import { Shelf } from './shelf.ts'
import type { Staged, StagedFile } from './staged.ts'

export type Surroundings = Pick<Journal, 'root' | 'settings' | 'preset' | 'clock' | 'caller'>

const MEMOS_IN_MEMORY = 12
export const RUN_VALIDATE = 'run "etrace validate"'

export class FolderTransaction implements Transaction {
  readonly root
  readonly settings
  readonly preset
  readonly clock
  readonly caller
  readonly audience = 'owner'
  readonly staged: Staged = { files: new Map(), appends: new Map(), notes: new Map() }
  readonly shelf: Shelf
  readonly notes: DayNotes
  readonly warnings: string[] = []
  private readonly logs = new Map<string, LogView<StoredRecord>>()
  private readonly memos = new Map<string, { key: string | null; value: unknown } | undefined>()
  private readonly gates = new Map<Audience, Transaction>()
  private suffix?: string
  private dataFiles?: string[]

  constructor(
    surroundings: Surroundings,
    readonly cache: Cache,
    private readonly willCommit: boolean,
    private readonly work: LongWork,
  ) {
    this.root = surroundings.root
    this.settings = surroundings.settings
    this.preset = surroundings.preset
    this.clock = surroundings.clock
    this.caller = surroundings.caller
    this.shelf = new Shelf(this.root, this.settings)
    this.notes = new DayNotes(this, this.shelf, this.staged, work)
  }

  get idSuffix(): string {
    this.suffix ??= idSuffix(this.root, this.willCommit)
    return this.suffix
  }

  get whole(): Transaction {
    return this
  }

  seenBy(audience: Audience): Transaction {
    if (audience === 'owner') return this
    const mostDaysOld = audience === 'agent' ? this.settings.agent_days : undefined
    const gated =
      this.gates.get(audience) ??
      gate(this, { audience, mostDaysOld, questions: withholdQuotes, flagTest, privateRemarks })
    this.gates.set(audience, gated)
    return gated
  }

  shown = <R>(_: unknown, record: R) => record
  shownText = (text: string) => text
  shownNote = (_: Day, note: Note | undefined) => note
  privacyStamp = () => ''
  absenceStamp = () => ''
  withheld = () => 0

  absolute = (path: string) => `${this.root}/${path}`
  warn = (message: string) => void this.warnings.push(message)

  records = <R extends StoredRecord>(log: Log<R>, from: Day, to = from) => this.view(log).records(from, to)
  scan = <R extends StoredRecord>(log: Log<R>) => this.view(log).scan()
  months = (log: Log) => this.view(log).months()
  recordsStamp = (log: Log, month: string) => this.view(log).stampOf(month)
  summary = <R extends StoredRecord, S>(summary: Summary<R, S>) => this.view(summary.log).summary(summary)
  badLines = (log: Log) => this.view(log).badLines

  append = <R extends StoredRecord>(log: Log<R>, record: R) => {
    const [path, line] = [logPath(log.name), JSON.stringify(record)]
    const stored: unknown = JSON.parse(line)
    if (!isRecordOf(log, stored)) throw new EtraceError('internal', `${path}: ${record.id} would not be readable`)
    if (this.records(log, log.dayOf(stored)).some(({ id }) => id === record.id)) {
      throw new EtraceError('conflict', `id: ${record.id} is in ${path} already`)
    }
    this.view(log).stage(stored)
    if (!this.staged.appends.get(path)?.push(line)) this.staged.appends.set(path, [line])
  }

  notePath = (day: Day, key?: string) => this.notes.path(day, key)
  noteFiles = (day: Day) => this.notes.files(day)
  dayOfPath = (path: string) => this.shelf.dayOf(path)
  note = (day: Day) => this.notes.note(day)
  readNote = (day: Day) => this.notes.peek(day)
  ownWords = (day: Day, isShown = false) => (isShown ? this.note(day) : this.readNote(day))
  monthStamps = (from?: Day, to?: Day) => this.notes.monthStamps(from, to)
  noteStamp = (day: Day) => this.notes.stamp(day)
  noteDays = (from?: Day, to?: Day) => this.notes.days(from, to)
  placeOf = (day: Day, line: number) => this.notes.placeOf(day, line)
  isEvicted = (day: Day) => this.shelf.evicted(day).length > 0
  editNote = (day: Day, edit: NoteEdit, path?: string) => this.notes.edit(day, edit, path)

  readFile = (path: string): Buffer | undefined => {
    const whole = this.staged.notes.get(path)?.after.bytes ?? this.withoutAppends(path)
    const lines = this.staged.appends.get(path)
    if (!lines) return whole
    const gap = whole?.length && whole.at(-1) !== 10 ? '\n' : ''
    return Buffer.concat([whole ?? Buffer.alloc(0), Buffer.from(`${gap}${lines.join('\n')}\n`)])
  }

  listFiles = (path: string) => {
    const prefix = path === '' || path === '.' ? '' : path.replace(/\/?$/, '/')
    const names = new Set(
      entriesIn(this.absolute(prefix)).map((entry) => entry.name + (entry.isDirectory() ? '/' : '')),
    )
    const { files, appends, notes } = this.staged
    for (const staged of [...files.keys(), ...appends.keys(), ...notes.keys()].filter((file) =>
      file.startsWith(prefix),
    )) {
      if ('removed' in (files.get(staged) ?? {})) names.delete(staged.slice(prefix.length))
      else names.add(staged.slice(prefix.length).replace(/\/.*/, '/'))
    }
    return [...names].sort()
  }

  stamp = (path: string) => {
    const { files, appends, notes } = this.staged
    if (files.has(path) || appends.has(path) || notes.has(path)) return null
    const stat = statIfAny(this.absolute(path))
    return stat && !isSettled(stat, this.shelf.stamps.started) ? null : stampOf(stat)
  }

  memo = <T>(name: string, key: string | null, compute: (previous: T | undefined) => T): T => {
    if (this.memos.size > MEMOS_IN_MEMORY) this.memos.clear()
    if (!this.memos.has(name)) this.memos.set(name, this.cache.get(`memo-${name}`))
    const kept = this.memos.get(name)
    if (kept && key !== null && kept.key === key) return kept.value as T
    const fresh = { key, value: this.work.caching(() => compute(kept?.value as T | undefined)) }
    this.memos.set(name, fresh)
    this.cache.set(`memo-${name}`, fresh)
    return fresh.value
  }

  memoBytes = (name: string, key: string | null, compute: (previous: Buffer | undefined) => Buffer): Buffer => {
    const kept = this.cache.getBytes(`memo-${name}`)
    const [keyLine, start] = [`${JSON.stringify(key)}\n`, (kept?.indexOf('\n') ?? 0) + 1]
    if (key !== null && kept?.toString('utf8', 0, start) === keyLine) return kept.subarray(start)
    const fresh = this.work.caching(() => compute(kept?.subarray(start)))
    this.cache.setBytes(`memo-${name}`, Buffer.concat([Buffer.from(keyLine), fresh]))
    return fresh
  }

  writeFile = (path: string, content: string | Uint8Array) => {
    const bytes = Buffer.from(content)
    if (!this.readFile(path)?.equals(bytes)) this.stageFile(path, { bytes })
  }
  adoptFile = (path: string, scratch: string) => this.stageFile(path, { scratch })
  removeFile = (path: string) => {
    if (this.stamp(path) !== 'absent') this.stageFile(path, { removed: true })
  }

  /** Runs the commit, and then moves the index of each log past the lines that it appended. */
  keepingIndexes(commit: () => void): void {
    const appended = [...this.staged.appends.keys()].map((path) => ({ path, before: fileSource(this.absolute(path)) }))
    commit()
    for (const { path, before } of appended)
      this.logs.get(path)?.committed(before.stamp, fileSource(this.absolute(path)))
  }

  private stageFile(path: string, file: StagedFile): void {
    this.staged.files.set(path, file)
    this.staged.appends.delete(path)
    this.logs.delete(path)
    this.notes.forget(path)
  }

  private withoutAppends(path: string): Buffer | undefined {
    const file = this.staged.files.get(path)
    if (!file) return readIfAny(this.absolute(path))
    return 'bytes' in file ? file.bytes : 'scratch' in file ? readIfAny(file.scratch) : undefined
  }

  /** A log followed by what only its conflict copies have, if there are any. */
  private withCopies(path: string): Buffer | undefined {
    this.dataFiles ??= this.listFiles('data')
    const copies = copiesOf({ listFiles: () => this.dataFiles ?? [], dayOfPath: this.dayOfPath }, path)
    if (copies.length === 0) return undefined
    const own = this.withoutAppends(path) ?? Buffer.alloc(0)
    const isUndone = path === logPath(undoneLog.name) ? undefined : undoneTest(this)
    const more = linesOnlyIn(
      copies.flatMap((copy) => this.readFile(copy) ?? []),
      own,
      (id) => isUndone?.(path, id) ?? false,
    )
    return Buffer.concat([own, Buffer.from(own.at(-1) === 10 ? '' : '\n'), more])
  }

  private view<R extends StoredRecord>(log: Log<R>): LogView<R> {
    const path = logPath(log.name)
    const open = this.logs.get(path)
    if (open) return open as LogView<R>
    const replaced = this.staged.files.has(path) && (this.withoutAppends(path) ?? Buffer.alloc(0))
    const bytes = this.withCopies(path) ?? replaced
    const source = bytes ? bufferSource(bytes) : fileSource(this.absolute(path))
    const view = new LogView(log, this.work.counting(path, source), this.cache)
    this.logs.set(path, view)
    const [first, ...more] = view.badLines
    const others = more.length > 0 ? ` and ${more.length} more` : ''
    if (first) this.warn(`${path}: line ${first}${others} could not be read, and was passed over; ${RUN_VALIDATE}`)
    return view
  }
}
