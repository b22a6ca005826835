/**
 * `.etrace/aside/`: notes that were replaced. An editor that had one open may still write to it, so each is kept until
 * a later command finds it as we read it. A name is `COMMIT,TIME,FINGERPRINT,PATH`.
 */
import { renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { systemCode } from '../domain/errors.ts'
import { followLinks, namesIn, privateDirectory, readIfAny, remove, tempBeside } from './disk.ts'
import { ASIDE } from './layout.ts'
import { fingerprint } from './revision.ts'
import type { Workbench } from './workbench.ts'

const KEPT_MS = 3000

const asides = (root: string) =>
  namesIn(join(root, ASIDE)).flatMap((name) => {
    const [commit, time, read, path] = name.split(',')
    return path
      ? { file: join(root, ASIDE, name), commit, time: Number(time), read, path: decodeURIComponent(path) }
      : []
  })

const nameable = (bytes: Buffer) => fingerprint(bytes).replace(':', '-')

export function moveAside(root: string, commit: string, path: string, target: string, read: Buffer): string {
  const name = [commit, performance.timeOrigin + performance.now(), nameable(read), encodeURIComponent(path)].join()
  const aside = join(privateDirectory(root, ASIDE), name)
  try {
    renameSync(target, aside)
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error
    // A note on another file system has to stay there, so only a link to it is kept here.
    const beside = tempBeside(target).replace('.tmp-etrace-', '.tmp-aside-')
    symlinkSync(beside, aside)
    renameSync(target, beside)
  }
  return aside
}

/** The last version of a note that a commit moved aside. */
export const leftAside = (root: string, commit: string, path: string): string | undefined =>
  asides(root)
    .filter((aside) => aside.commit === commit && aside.path === path && readIfAny(aside.file))
    .sort((a, b) => a.time - b.time)
    .at(-1)?.file

export function discardAside(file: string): void {
  remove(followLinks(file))
  remove(file)
}

export function sweepAsides(bench: Workbench): void {
  for (const { file, time, read, path } of asides(bench.root)) {
    if (Math.abs(Date.now() - time) < KEPT_MS) continue
    const bytes = readIfAny(file)
    if (bytes?.length && nameable(bytes) !== read) {
      bench.setAside(path, bytes, 'an editor saved it at the very moment that etrace did; what the editor wrote')
    }
    discardAside(file)
  }
}
