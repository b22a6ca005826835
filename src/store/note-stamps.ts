/** The quickest way to learn which notes have changed: one `stat` a file in a call, kept as a small number. */
import { type Stats, statSync } from 'node:fs'
import { systemCode } from '../core/errors.ts'

export const ABSENT = 0
const IF_ANY = { throwIfNoEntry: false }

/** A second save within one tick of the file system's clock would leave the same stamp. */
export function isSettled({ ctimeMs }: Stats, readSince: number): boolean {
  const tick = ctimeMs % 1000 === 0 ? 2100 : 25
  return ctimeMs < readSince - tick || ctimeMs > Date.now() + tick
}

export function mixed(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1)
  return product ^ (product >>> 15)
}

export class NoteStamps {
  private readonly known = new Map<string, number | null>()
  /** A note may have been read before it is stamped, so a save since the call began makes its stamp worthless. */
  readonly started = Date.now()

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

  /** The same, where there are too many to be worth keeping. */
  fromDisk(path: string): number | null {
    try {
      const stat = statSync(`${this.root}/${path}`, IF_ANY)
      if (!stat) return ABSENT
      if (!isSettled(stat, this.started)) return null
      return mixed(mixed(mixed(mixed(1, stat.ctimeMs), stat.size), stat.mtimeMs), stat.ino) >>> 1 || 1
    } catch (error) {
      if (!systemCode(error)) throw error
      // Whoever then reads the file is told what is wrong with it.
      return systemCode(error) === 'ENOTDIR' ? ABSENT : null
    }
  }
}
