/**
 * `.etrace/aside/`: notes that were replaced. An editor that had one open may still write to it, so each is kept until
 * a later command finds it as we read it. A name is `COMMIT,TIME,FINGERPRINT,PATH`, where PATH is cut short.
 */
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { systemCode } from '../core/errors.ts'
import { followLinks, namesIn, privateDirectory, readIfAny, remove, rename, tempBeside } from './disk.ts'
import { REPLACED } from './layout.ts'
import { fingerprint } from './revision.ts'
import type { Workbench } from './workbench.ts'

const KEPT_MS = 3000
/** Never the same twice, since it orders the versions of one commit. */
let lastMoved = 0

const replacedNotes = (root: string) =>
  namesIn(join(root, REPLACED)).flatMap((name) => {
    const [commit, time, read, path] = name.split(',')
    return path ? { file: join(root, REPLACED, name), commit, time: Number(time), read, path } : []
  })

const nameable = (bytes: Buffer) => fingerprint(bytes).replace(':', '-')

/** Tells a path from any other, and ends as it does, within the 255 bytes of a file's name. */
const shortPath = (path: string) => `${crc32(path)}_${[...path.replace(/[/,]/g, '_')].slice(-30).join('')}`

export function moveToReplaced(root: string, commit: string, path: string, target: string, read: Buffer): string {
  lastMoved = Math.max(Date.now(), lastMoved + 0.001)
  const name = [commit, lastMoved, nameable(read), shortPath(path)].join()
  const moved = join(privateDirectory(root, REPLACED), name)
  try {
    rename(target, moved)
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error
    // A note on another file system has to stay there, so only a link to it is kept here.
    const beside = tempBeside(target).replace('.tmp-etrace-', '.tmp-aside-')
    symlinkSync(beside, moved)
    rename(target, beside)
  }
  return moved
}

/** The versions of a note that a commit moved aside, oldest first. */
export const replacedVersions = (root: string, commit: string, path: string): string[] =>
  replacedNotes(root)
    .filter((note) => note.commit === commit && note.path === shortPath(path) && readIfAny(note.file))
    .sort((a, b) => a.time - b.time)
    .map(({ file }) => file)

export function discardReplaced(file: string): void {
  remove(followLinks(file))
  remove(file)
}

export function sweepReplaced(bench: Workbench, keptMs = KEPT_MS): void {
  for (const { file, time, read, path } of replacedNotes(bench.root)) {
    if (Math.abs(Date.now() - time) < keptMs) continue
    const bytes = readIfAny(file)
    if (bytes?.length && nameable(bytes) !== read) {
      bench.keepInRecovered(
        path.replace(/^\d+_/, ''),
        bytes,
        'an editor saved it at the very moment that etrace did; what the editor wrote',
      )
    }
    discardReplaced(file)
  }
}
