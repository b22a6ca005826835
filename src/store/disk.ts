/** The few file operations that the store is built from. */
import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { systemCode } from '../core/errors.ts'
import { PRIVATE } from './layout.ts'
import { mayHold } from './process.ts'

/** Runs a file operation, and gives undefined if it fails with one of these codes. */
export function unless<T>(codes: string[], operation: () => T): T | undefined {
  try {
    return operation()
  } catch (error) {
    if (codes.includes(systemCode(error) ?? '')) return undefined
    throw error
  }
}

const BUSY_TRIES = 60
const HELD = ['EPERM', 'EBUSY', ...(process.platform === 'win32' ? ['EACCES'] : [])]

/** On Windows a file cannot be moved, or even opened, while an editor, a virus scanner or a sync program has it open. */
function patiently<T>(operation: () => T, busy = HELD): T {
  for (let tries = 1; tries < BUSY_TRIES; sleep(3 * tries++)) {
    const done = unless(busy, () => ({ value: operation() }))
    if (done) return done.value
  }
  return operation()
}

export const rename = (from: string, to: string): void => patiently(() => fs.renameSync(from, to))

const ABSENT = ['ENOENT', 'ENOTDIR']

export const statIfAny = (path: string) => unless(ABSENT, () => fs.statSync(path, { throwIfNoEntry: false }))
export const namesIn = (path: string): string[] => unless(ABSENT, () => fs.readdirSync(path)) ?? []
export const entriesIn = (path: string): fs.Dirent[] =>
  unless(ABSENT, () => fs.readdirSync(path, { withFileTypes: true })) ?? []
export const remove = (path: string): void => unless(ABSENT, () => patiently(() => fs.unlinkSync(path)))
/** The file that a path leads to, so that a write keeps a symbolic link. */
export const followLinks = (path: string): string => unless(ABSENT, () => fs.realpathSync.native(path)) ?? path

export function readIfAny(path: string): Buffer | undefined {
  const bytes = unless([...ABSENT, 'EISDIR'], () => patiently(() => fs.readFileSync(path), ['EBUSY']))
  mayHold(bytes?.length ?? 0)
  return bytes
}

/** For a file that mostly is not there, where to catch the error would take longer than to ask. */
export const readIfEver = (path: string): Buffer | undefined => statIfAny(path) && readIfAny(path)

export const stampOf = (stat: fs.Stats | undefined): string =>
  stat ? `${stat.size}:${stat.mtimeMs + stat.ctimeMs}:${stat.ino}` : 'absent'

export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds)
}

export const uniqueName = (): string => `${process.pid}-${Math.random().toString(36).slice(2, 12)}`
export const tempBeside = (path: string): string => join(dirname(path), `.tmp-etrace-${uniqueName()}`)

export function withFile<T>(path: string, flags: string, use: (fd: number) => T): T {
  const fd = patiently(() => fs.openSync(path, flags, 0o600), ['EBUSY'])
  try {
    return use(fd)
  } finally {
    fs.closeSync(fd)
  }
}

export function readRange(path: string, start: number, end: number): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, end - start))
  if (bytes.length === 0) return bytes
  mayHold(bytes.length)
  return withFile(path, 'r', (fd) => bytes.subarray(0, fs.readSync(fd, bytes, 0, bytes.length, start)))
}

/** Makes a directory's entries durable. Some file systems cannot, and say so. */
export function syncDirectory(path: string): void {
  unless(['EINVAL', 'ENOTSUP', 'EPERM', 'EISDIR'], () => withFile(path, 'r', fs.fsyncSync))
}

/** New directories are private, and durable. */
export function makeDirectory(path: string): void {
  if (statIfAny(path)) return
  makeDirectory(dirname(path))
  unless(['EEXIST'], () => fs.mkdirSync(path, 0o700))
  syncDirectory(dirname(path))
}

/** Makes `.etrace/` or a directory in it, and returns its path. */
export function privateDirectory(root: string, directory = PRIVATE): string {
  const ignore = join(root, PRIVATE, '.gitignore')
  makeDirectory(join(root, directory))
  if (!statIfAny(ignore)?.size) fs.writeFileSync(ignore, '*\n')
  return join(root, directory)
}

/** Writes durable bytes to a new file beside `path`, with that file's mode, and returns its name. */
export function writeBeside(path: string, content: string | Uint8Array): string {
  const temp = tempBeside(path)
  const mode = statIfAny(path)?.mode
  try {
    withFile(temp, 'wx', (fd) => {
      fs.writeFileSync(fd, content)
      if (mode !== undefined) unless(['EPERM', 'ENOTSUP'], () => fs.fchmodSync(fd, mode))
      fs.fsyncSync(fd)
    })
  } catch (error) {
    remove(temp)
    throw error
  }
  return temp
}

/** Replaces a file in one step. The caller syncs the directory. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const temp = writeBeside(path, content)
  try {
    rename(temp, path)
  } catch (error) {
    remove(temp)
    throw error
  }
}

/** Gives a file a second name unless that name is taken, and says whether it was free. */
export function linkIfFree(existing: string, path: string): boolean {
  const linked = () => {
    fs.linkSync(existing, path)
    return true
  }
  // Where there are no hard links (Android, FAT), an exclusive create is the next best thing.
  const copied = () => {
    fs.copyFileSync(existing, path, fs.constants.COPYFILE_EXCL)
    withFile(path, 'r+', fs.fsyncSync)
    return true
  }
  return (
    unless(['EEXIST'], () => unless(['EPERM', 'EACCES', 'ENOTSUP', 'ENOSYS', 'EXDEV', 'EISDIR'], linked) ?? copied()) ??
    false
  )
}
