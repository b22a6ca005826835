/** All or nothing: a commit is first written down whole, then applied. Recovery applies it again. The lock is held. */
import { accessSync, constants, fsyncSync, lstatSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { EtraceError, messageOf } from '../core/errors.ts'
import { applyAppend } from './apply-append.ts'
import { applyFile } from './apply-file.ts'
import { applyNewNotes } from './apply-new-notes.ts'
import { applyNote } from './apply-note.ts'
import { dropCache } from './cache.ts'
import {
  followLinks,
  namesIn,
  privateDirectory,
  readIfAny,
  remove,
  replaceFile,
  statIfAny,
  syncDirectory,
  unless,
  withFile,
} from './disk.ts'
import { CACHE, PENDING, PRIVATE, REPLACED, SCRATCH } from './layout.ts'
import { isRunning } from './owner.ts'
import type { Pending } from './pending.ts'
import { sweepReplaced } from './replaced.ts'
import { Workbench } from './workbench.ts'

type Warn = (message: string) => void

const pathsOf = ({ files, appends, notes }: Pending) => [...files, ...appends, ...notes].map(({ path }) => path)

/** Undefined if nothing has that name. */
function statOfTarget(path: string) {
  const named = unless(['ENOTDIR'], () => lstatSync(path, { throwIfNoEntry: false }))
  const stat = named?.isSymbolicLink() ? statIfAny(path) : named
  if (stat || !named) return stat
  throw new EtraceError('io', `${path} is a link to something that is not there`, 'bring that back, or remove the link')
}

/** Finds what would stop the commit for good while it can still be refused whole. */
function requireWritable(root: string, pending: Pending): void {
  const directories = new Set(pending.notes.length > 0 ? [join(root, REPLACED)] : [])
  for (const path of pathsOf(pending).map((path) => join(root, path))) {
    const stat = statOfTarget(path)
    if (stat?.isDirectory()) throw new EtraceError('io', `${path} is a folder, where a file belongs`, 'move it away')
    if (stat) accessSync(path, constants.W_OK)
    directories.add(dirname(stat ? followLinks(path) : path))
  }
  for (let directory of directories) {
    while (!statOfTarget(directory)) directory = dirname(directory)
    if (!statIfAny(directory)?.isDirectory())
      throw new EtraceError('io', `${directory} is a file, where a folder belongs`, 'move it away')
    accessSync(directory, constants.W_OK)
  }
}

function apply(root: string, pending: Pending, warn: Warn, recovering: boolean): void {
  const bench = new Workbench(root, warn)
  try {
    syncDirectory(join(root, PRIVATE))
    for (const step of pending.files) applyFile(step, bench)
    for (const step of pending.appends) applyAppend(step, bench)
    const notes = recovering ? pending.notes : applyNewNotes(pending.notes, bench)
    for (const step of notes) applyNote(step, bench, pending.id, recovering)
    bench.sync()
    if (pending.erases) {
      sweepReplaced(bench, 0)
      dropCache(root)
    }
    remove(join(root, PENDING))
    // If a power cut brought the list back, it would be applied over whatever came after.
    syncDirectory(join(root, PRIVATE))
    sweepReplaced(bench)
  } catch (error) {
    const problem = recovering
      ? `an earlier write is still unfinished, so this command did nothing: ${messageOf(error)}`
      : `the write is safely recorded but not finished: ${messageOf(error)}. Do not repeat it: the next command finishes it`
    throw new EtraceError(
      recovering ? 'io' : 'commit_pending',
      problem,
      'remove that cause, then run "etrace validate"',
    )
  }
}

/** Removes the temporary files of processes that were killed. */
function sweepLitter(root: string, directories: string[]): void {
  for (const directory of new Set(directories)) {
    for (const name of namesIn(join(root, directory))) {
      const pid = (directory === SCRATCH ? /^(\d+)-/ : /^\.tmp-etrace-(\d+)-/).exec(name)?.[1]
      // Another machine's pid means nothing here, and a lock's temporary file is written before it is held.
      const isStale = () =>
        directory === SCRATCH || Date.now() - (statIfAny(join(root, directory, name))?.mtimeMs ?? 0) > 50
      if (pid && !isRunning(Number(pid)) && isStale()) remove(join(root, directory, name))
    }
  }
}

export function commit(root: string, pending: Pending, warn: Warn): void {
  requireWritable(root, pending)
  privateDirectory(root)
  sweepLitter(root, [PRIVATE, SCRATCH, CACHE, 'data'])
  const scratch = pending.files.flatMap((step) => step.scratch ?? [])
  for (const file of scratch) withFile(join(root, file), 'r+', fsyncSync)
  if (scratch.length > 0) syncDirectory(join(root, SCRATCH))
  replaceFile(join(root, PENDING), JSON.stringify(pending))
  apply(root, pending, warn, false)
}

export const hasPending = (root: string): boolean => statIfAny(join(root, PENDING)) !== undefined

export function recover(root: string, warn: Warn): void {
  const bytes = hasPending(root) && readIfAny(join(root, PENDING))
  if (!bytes) return
  let pending: Pending
  try {
    pending = JSON.parse(bytes.toString())
    sweepLitter(root, pathsOf(pending).map(dirname))
  } catch {
    new Workbench(root, warn).keepInRecovered(PENDING, bytes, 'the record of an unfinished write is damaged, and')
    remove(join(root, PENDING))
    return
  }
  apply(root, pending, warn, true)
}
