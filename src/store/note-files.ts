/** Finding and reading notes on disk. */
import { statfsSync } from 'node:fs'
import { join } from 'node:path'
import { ANY_FOLDERS, type NotePaths, RESERVED_FOLDERS } from '../journal/paths.ts'
import { entriesIn, namesIn, readIfAny, sleep, statIfAny, unless } from './disk.ts'

const SAVE_MS = 150

/** What iCloud leaves in place of a file that it has taken off the disk. */
export const placeholderOf = (path: string): string => path.replace(/[^/]*$/, '.$&.icloud')
export const evictedFile = (path: string): string | undefined =>
  path.endsWith('.icloud') ? path.replace(/(^|\/)\.([^/]+)\.icloud$/, '$1$2') : undefined

/** ext4, XFS and tmpfs, on which a directory has two links and one more for each directory in it. */
const COUNTS_LINKS = [0xef53, 0x58465342, 0x01021994]
/** Of a directory with about a thousand names. */
const LARGE = 32_768

/** Whether a directory is slow to list, and known to hold no other. */
export function isLargeLeaf(path: string): boolean {
  const stat = unless(['EACCES', 'EPERM'], () => statIfAny(path))
  if (process.platform !== 'linux' || stat?.nlink !== 2 || stat.size < LARGE) return false
  return COUNTS_LINKS.includes(statfsSync(path).type)
}

/** The names in each directory that has been read. */
export type Listed = Map<string, string[]>

/** A directory and those below it, but for hidden ones and etrace's own. Links are not followed, since they may loop. */
export function directoriesFrom(root: string, directory: string, listed?: Listed): string[] {
  if (listed?.has(directory) && isLargeLeaf(join(root, directory))) return [directory]
  const entries = unless(['EACCES', 'EPERM'], () => entriesIn(join(root, directory)))
  if (entries)
    listed?.set(
      directory,
      entries.map(({ name }) => name),
    )
  const below = (entries ?? []).filter(
    (entry) =>
      entry.isDirectory() &&
      !/^\.|^node_modules$/.test(entry.name) &&
      !(directory === '' && RESERVED_FOLDERS.includes(entry.name.toLowerCase())),
  )
  return entries
    ? [directory, ...below.flatMap(({ name }) => directoriesFrom(root, `${directory}${name}/`, listed))]
    : []
}

/** Every file in the directories that hold notes, whether it is one or not. */
export function filesAmongNotes(root: string, paths: NotePaths, listed: Listed): string[] {
  const inside = (directory: string) => {
    const names = listed.get(directory) ?? namesIn(join(root, directory))
    listed.set(directory, names)
    return names
  }
  const below = (parent: string, step: string | RegExp) => {
    if (step === ANY_FOLDERS) return directoriesFrom(root, parent, listed)
    const names = typeof step === 'string' ? [step] : inside(parent).filter((name) => step.test(name.normalize('NFC')))
    return names.map((name) => `${parent}${name}/`)
  }
  const directories = paths
    .folders()
    .reduce<string[]>((parents, step) => parents.flatMap((parent) => below(parent, step)), [''])
  // `flatMap` is several times slower.
  return ([] as string[]).concat(...directories.map((directory) => inside(directory).map((name) => directory + name)))
}

/**
 * Reads a note, giving an editor that is in the middle of a save a moment to finish: some empty the file first, and
 * some move it away, which can only be told from a missing note if it is `expected` to exist.
 */
export function readNoteFile(path: string, expected = false): Buffer | undefined {
  for (let waited = 0; ; waited += 5, sleep(5)) {
    const bytes = readIfAny(path)
    const justEmptied = bytes?.length === 0 && Date.now() - (statIfAny(path)?.mtimeMs ?? 0) < SAVE_MS
    if (waited >= SAVE_MS || !(justEmptied || (expected && !bytes))) return bytes
  }
}
