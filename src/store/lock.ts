/** One writer at a time, through the lock file that the Python etrace also honours. */
import { writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { EtraceError } from '../core/errors.ts'
import { linkIfFree, makeDirectory, readIfAny, remove, sleep, statIfAny, tempBeside } from './disk.ts'
import { ownerState, ownerText } from './owner.ts'

const PATIENCE_MS = 20_000
const UNKNOWN_OWNER_MS = 300_000

/** How deep this process is inside each lock that it holds. */
const depths = new Map<string, number>()

/** Linking a finished file means that a lock is never seen without its owner. */
function create(path: string): boolean {
  const temp = tempBeside(path)
  try {
    writeFileSync(temp, ownerText(), { mode: 0o600 })
    return linkIfFree(temp, path)
  } finally {
    remove(temp)
  }
}

function isAbandoned(path: string): boolean {
  const owner = readIfAny(path)?.toString()
  if (owner === undefined) return false
  const state = ownerState(owner)
  const isOld = () => Date.now() - (statIfAny(path)?.mtimeMs ?? Date.now()) > UNKNOWN_OWNER_MS
  // An owner that finished and exited just now is dead too, but its lock is gone, and may be another's by now.
  return (state === 'dead' || (state === 'unknown' && isOld())) && readIfAny(path)?.toString() === owner
}

/** Takes a lock file if it is free or abandoned, without waiting. Remove the file to release it. */
export function tryLock(path: string): boolean {
  if (create(path)) return true
  // Two that find a dead owner must not both remove the file, or the second removes the first's new lock.
  const takeover = `${path}.takeover`
  if (!isAbandoned(path) || !tryLock(takeover)) return false
  try {
    if (isAbandoned(path)) remove(path)
  } finally {
    remove(takeover)
  }
  return create(path)
}

/** Takes the lock, and yields the milliseconds to wait before each further try. */
function* attempts(path: string): Generator<number> {
  makeDirectory(dirname(path))
  for (const deadline = Date.now() + PATIENCE_MS; !depths.get(path) && !tryLock(path); yield 4 + Math.random() * 20) {
    if (Date.now() < deadline) continue
    const pid = /pid=(\d+)/.exec(readIfAny(path)?.toString() ?? '')?.[1] ?? 'unknown'
    const hint = 'try again; the lock is taken over as soon as that process has ended'
    throw new EtraceError('locked', `another etrace (pid ${pid}) holds ${path}; nothing was written`, hint)
  }
}

/** Waits for the lock, and returns the function that releases it. */
export function acquire(path: string): () => void {
  for (const pause of attempts(path)) sleep(pause)
  return entered(path)
}

/** The same, while the rest of the process goes on. */
export async function acquireWhenFree(path: string): Promise<() => void> {
  for (const pause of attempts(path)) await new Promise((resolve) => setTimeout(resolve, pause))
  return entered(path)
}

function entered(path: string): () => void {
  depths.set(path, (depths.get(path) ?? 0) + 1)
  return () => {
    const left = (depths.get(path) ?? 1) - 1
    depths.set(path, left)
    if (left === 0) remove(path)
  }
}
