/** Finding and reading notes on disk. */
import { join } from 'node:path'
import { type Day, daysBetween, eachDay } from '../core/days.ts'
import type { NotePaths } from '../journal/paths.ts'
import { namesIn, readIfAny, sleep, statIfAny } from './disk.ts'

/** Up to this many days, asking for each note is quicker than listing a lifetime of them. */
const SHORT_SPAN = 400
const SAVE_MS = 150

/** Every file in the directories that hold notes, whether it is one or not. */
export function filesAmongNotes(root: string, paths: NotePaths): string[] {
  const inside = (directory: string) => namesIn(join(root, directory))
  const directories = paths.steps
    .slice(0, -1)
    .reduce(
      (parents, step) =>
        parents.flatMap((parent) => inside(parent).flatMap((name) => (step.test(name) ? `${parent}${name}/` : []))),
      [''],
    )
  return directories.flatMap((directory) => inside(directory).map((name) => directory + name))
}

export function storedNoteDays(root: string, paths: NotePaths, from: Day, to: Day): Day[] {
  if (daysBetween(from, to) <= SHORT_SPAN)
    return eachDay(from, to).filter((day) => statIfAny(`${root}/${paths.pathOf(day)}`))
  const days = filesAmongNotes(root, paths).map(paths.dayOf)
  return days.filter((day): day is Day => day !== undefined && day >= from && day <= to).sort()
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
