/** The quickest way to learn which notes have changed: one `stat` a file, and no name is read as a date. */
import { statSync } from 'node:fs'
import type { NoteGroup } from '../journal/journal.ts'

/** Without its last characters, a name is shared by about a month of notes. */
const OWN_PART = 'DD.md'.length
/** A second save within one tick of the file system's clock would leave the same stamp. */
const [FINE_TICK, COARSE_TICK] = [25, 2100]

export function groupNotes(root: string, paths: string[]): NoteGroup[] {
  const groups = new Map<string, NoteGroup>()
  const [now, options] = [Date.now(), { throwIfNoEntry: false }]
  for (const path of paths) {
    const name = path.slice(0, -OWN_PART)
    const group = groups.get(name) ?? { name, paths: [], stamp: 0 }
    if (group.paths.push(path) === 1) groups.set(name, group)
    try {
      const { ctimeMs = 0, size = 0, ino = 0 } = statSync(`${root}/${path}`, options) ?? {}
      if (Math.abs(now - ctimeMs) < (ctimeMs % 1000 === 0 ? COARSE_TICK : FINE_TICK)) group.stamp = null
      if (group.stamp !== null)
        group.stamp = (group.stamp * 31 + Math.floor(ctimeMs) + size * 7 + (ino % 2 ** 32)) % 2 ** 46
    } catch {
      group.stamp = null
    }
  }
  return [...groups.values()]
}
