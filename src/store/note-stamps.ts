/** The quickest way to learn which notes have changed: one `stat` a file in a call, kept as a small number. */
import { type Stats, statSync } from 'node:fs'
import { systemCode } from '../core/errors.ts'
import type { NoteGroup } from '../journal/journal.ts'

export const ABSENT = 0
/** Without its last characters, a name is shared by about a month of notes. */
const OWN_PART = 'DD.md'.length
const IF_ANY = { throwIfNoEntry: false }

/** A second save within one tick of the file system's clock would leave the same stamp. */
export function isSettled({ ctimeMs }: Stats, readSince: number): boolean {
  const tick = ctimeMs % 1000 === 0 ? 2100 : 25
  return ctimeMs < readSince - tick || ctimeMs > Date.now() + tick
}

function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1)
  return product ^ (product >>> 15)
}

export class NoteStamps {
  private readonly known = new Map<string, number | null>()
  /** A note may have been read before it is stamped, so a save since the call began makes its stamp worthless. */
  private readonly started = Date.now()

  constructor(private readonly root: string) {}

  /** Changes when the file does. Null cannot be trusted. */
  of(path: string): number | null {
    let stamp = this.known.get(path)
    if (stamp === undefined) {
      stamp = this.fromDisk(path)
      this.known.set(path, stamp)
    }
    return stamp
  }

  groups(paths: string[]): NoteGroup[] {
    const groups = new Map<string, NoteGroup>()
    let group: NoteGroup | undefined
    for (const path of paths) {
      const name = path.slice(0, -OWN_PART)
      if (group?.name !== name) {
        group = groups.get(name) ?? { name, paths: [], stamp: 0 }
        groups.set(name, group)
      }
      group.paths.push(path)
      try {
        const stamp = this.of(path)
        group.stamp = stamp === null || group.stamp === null ? null : mixed(group.stamp + 1, stamp)
      } catch {
        group.stamp = null
      }
    }
    return [...groups.values()]
  }

  private fromDisk(path: string): number | null {
    try {
      const stat = statSync(`${this.root}/${path}`, IF_ANY)
      if (!stat) return ABSENT
      if (!isSettled(stat, this.started)) return null
      return mixed(mixed(mixed(mixed(1, stat.ctimeMs), stat.size), stat.mtimeMs), stat.ino) >>> 1 || 1
    } catch (error) {
      if (systemCode(error) === 'ENOTDIR') return ABSENT
      throw error
    }
  }
}
