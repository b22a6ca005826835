/** One call's access to a journal folder: consistent reads, and transactions under the lock. */
import { join } from 'node:path'
import type { TextPolicy } from '../document/guard.ts'
import type { Journal, Transaction } from '../journal/journal.ts'
import { DEFAULT_NOTE_PATH } from '../journal/paths.ts'
import { makeCacheFolder, noCache, openCache } from './cache.ts'
import { commit, hasPending, recover } from './commit.ts'
import { stampOf, statIfAny } from './disk.ts'
import { tellEditors } from './editing.ts'
import { guard } from './guard.ts'
import { recordWrite, type Write } from './history.ts'
import { LOCK, PRIVATE } from './layout.ts'
import { acquire, acquireWhenFree } from './lock.ts'
import { type Busy, LongWork } from './long-work.ts'
import { pendingOf } from './pending.ts'
import { issueRevision, logsState, type NotesRead, requireRevision } from './revision.ts'
import { recordOfNotePath, Shelf } from './shelf.ts'
import { changedNotes, isEmpty } from './staged.ts'
import { FolderTransaction, type Surroundings } from './transaction.ts'

export interface StoreOptions {
  surroundings(): Surroundings
  warn(message: string): void
  /** The call, as `undo` will know it. */
  write(): Write
  busy: Busy
  dryRun: boolean
  expectRevision?: string
}

const UNLOCKED_TRIES = 2

/** So that these notes still count after the setting has changed, here or on another machine. */
function recordNotePath(tx: FolderTransaction): void {
  const { note_path } = tx.settings
  if (note_path !== DEFAULT_NOTE_PATH && !isEmpty(tx.staged) && !tx.shelf.recorded.includes(note_path))
    tx.writeFile(recordOfNotePath(note_path), `${note_path}\n`)
}

export class Store {
  private readonly root: string
  private readonly shelf: () => Shelf
  private readonly notesRead: NotesRead = new Map()
  private readonly work: LongWork
  private logs?: string
  private expected?: string
  /** In a dry run, everything is staged on one transaction, so that later steps see earlier ones. */
  rehearsal?: FolderTransaction
  private rehearsedPolicy?: TextPolicy

  constructor(private readonly options: StoreOptions) {
    const { root, settings } = options.surroundings()
    this.root = root
    this.shelf = () => new Shelf(root, settings)
    this.work = new LongWork(options.busy)
    this.expected = options.expectRevision
  }

  /** Takes no lock. If a commit lands meanwhile, the reading is done again. */
  read<T>(reading: (folder: Journal) => T, { cached = true } = {}): T {
    if (this.rehearsal) return this.noting(this.rehearsal, reading(this.rehearsal))
    // If a long reading made it, that would look like a commit, and all would be read again.
    if (cached && !this.options.dryRun) makeCacheFolder(this.root)
    const { tx, result } = this.consistently(reading, cached)
    if (!this.options.dryRun) tx.cache.save()
    return this.noting(tx, result)
  }

  mutate<T>(changing: (tx: Transaction) => T, policy?: TextPolicy): T {
    if (this.options.dryRun) return this.rehearse(changing, policy)
    const release = this.lock()
    try {
      const erases = policy === 'erases'
      const tx = this.begin(!erases, true)
      const result = changing(tx)
      recordNotePath(tx)
      guard(tx, policy)
      if (!erases) recordWrite(tx, this.options.write())
      if (!isEmpty(tx.staged) || erases)
        tx.keepingIndexes(() => commit(this.root, { ...pendingOf(tx), ...(erases && { erases }) }, this.options.warn))
      tellEditors(this.root, tx.staged)
      tx.cache.save()
      for (const day of changedNotes(tx.staged).flatMap(([path]) => tx.dayOfPath(path) ?? []))
        tx.notes.read.set(day, tx.notes.print(day))
      this.logs = logsState(this.root)
      return this.noting(tx, result)
    } finally {
      release()
    }
  }

  /** The same, while the rest of the process goes on until the lock is free. */
  async mutateWhenFree<T>(changing: (tx: Transaction) => T, policy?: TextPolicy): Promise<T> {
    const release = this.options.dryRun ? undefined : await acquireWhenFree(join(this.root, LOCK))
    try {
      return this.mutate(changing, policy)
    } finally {
      release?.()
    }
  }

  async locked<T>(work: () => Promise<T>): Promise<T> {
    if (this.options.dryRun) return work()
    const release = this.lock(true, await acquireWhenFree(join(this.root, LOCK)))
    try {
      return await work()
    } finally {
      this.logs = undefined
      release()
    }
  }

  revision(): string {
    return issueRevision(this.root, this.shelf, this.logs ?? logsState(this.root), this.notesRead)
  }

  private begin(cached: boolean, willCommit: boolean): FolderTransaction {
    return new FolderTransaction(
      this.options.surroundings(),
      cached ? openCache(this.root, !willCommit && !this.options.dryRun) : noCache,
      willCommit,
      this.work,
    )
  }

  /** Takes the lock and finishes any commit that a crash left. The expected revision holds for the first write only. */
  private lock(writing = true, release = acquire(join(this.root, LOCK))): () => void {
    try {
      recover(this.root, this.options.warn)
      if (writing) this.requireExpected()
      if (writing) this.expected = undefined
      return release
    } catch (error) {
      release()
      throw error
    }
  }

  private requireExpected(): void {
    if (this.expected !== undefined) requireRevision(this.root, this.shelf(), this.expected)
  }

  private consistently<T>(work: (tx: FolderTransaction) => T, cached: boolean): { tx: FolderTransaction; result: T } {
    // Every commit adds a file to `.etrace/` and removes it, which shows in that directory's stamp.
    const state = () =>
      hasPending(this.root) ? undefined : stampOf(statIfAny(join(this.root, PRIVATE))) + logsState(this.root)
    const attempt = () => {
      this.logs = logsState(this.root)
      this.requireExpected()
      const tx = this.begin(cached, false)
      return { tx, result: work(tx) }
    }
    for (let tries = 0, before = state(); before && tries < UNLOCKED_TRIES; tries++, before = state()) {
      try {
        const outcome = attempt()
        if (state() === before) return outcome
      } catch (error) {
        if (state() === before) throw error
      }
    }
    const release = this.lock(false)
    try {
      return attempt()
    } finally {
      release()
    }
  }

  private rehearse<T>(changing: (tx: Transaction) => T, policy?: TextPolicy): T {
    const { tx, result } = this.rehearsal
      ? { tx: this.rehearsal, result: changing(this.rehearsal) }
      : this.consistently(changing, true)
    this.rehearsal = tx
    recordNotePath(tx)
    // The changes of earlier steps are still staged, so they are judged by the widest policy so far.
    this.rehearsedPolicy = this.rehearsedPolicy === 'rewrites' ? 'rewrites' : (policy ?? this.rehearsedPolicy)
    guard(tx, this.rehearsedPolicy)
    return this.noting(tx, result)
  }

  private noting<T>(tx: FolderTransaction, result: T): T {
    this.work.end()
    for (const [day, print] of tx.notes.read) this.notesRead.set(day, print)
    for (const warning of tx.warnings.splice(0)) this.options.warn(warning)
    return result
  }
}
