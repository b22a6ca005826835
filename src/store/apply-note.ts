/**
 * Stores a note without losing a save that an editor makes meanwhile. A rename over the note would lose one that lands
 * after our last look. So the old note is moved aside, and the new one linked in, which fails if an editor was first.
 */
import { EtraceError } from '../core/errors.ts'
import { parseNote } from '../document/note.ts'
import { redoEdits } from '../document/redo.ts'
import { lacksLines, rejoin } from '../document/rejoin.ts'
import { followLinks, linkIfFree, readIfAny, remove, statIfAny, unless, writeBeside } from './disk.ts'
import { readNoteFile } from './note-files.ts'
import type { NoteStep } from './pending.ts'
import { discardReplaced, moveToReplaced, replacedVersions } from './replaced.ts'
import type { Workbench } from './workbench.ts'

const MOST_TRIES = 50

function putBack(moved: string, target: string): void {
  if (linkIfFree(followLinks(moved), target)) discardReplaced(moved)
}

/** Says whether the note was still `current`, and so was replaced. */
function swap(
  bench: Workbench,
  commit: string,
  path: string,
  target: string,
  current: Buffer | undefined,
  next: Buffer,
) {
  const temp = writeBeside(target, next)
  try {
    bench.confirm(path, readIfAny(temp), next)
    if (current) {
      const moved = unless(['ENOENT'], () => moveToReplaced(bench.root, commit, path, target, current))
      if (!moved) return false
      if (!readIfAny(moved)?.equals(current)) {
        putBack(moved, target)
        return false
      }
    }
    return linkIfFree(temp, target)
  } finally {
    remove(temp)
  }
}

export function applyNote(step: NoteStep, bench: Workbench, commit: string, recovering: boolean): void {
  const target = bench.target(step.path)
  const before = step.before === null ? undefined : Buffer.from(step.before, 'base64')
  const after = Buffer.from(step.after, 'base64')
  const versions = () => replacedVersions(bench.root, commit, step.path)
  const last = recovering ? versions().at(-1) : undefined
  if (last && !statIfAny(target)) putBack(last, target)

  /** What to store in place of `current`, given the versions that this commit has moved aside so far. */
  function nextFor(current: Buffer | undefined, moved: Buffer[]): Buffer {
    // Without hard links, a crash can leave the start of our own copy.
    if (!current || (last && after.subarray(0, current.length).equals(current))) return after
    const saved = [...moved, current].reduce(rejoin)
    if (before?.equals(saved)) return after
    for (const bytes of moved.filter((old) => lacksLines(saved, old, after)))
      bench.keepInRecovered(step.path, bytes, 'it was saved anew while etrace was writing; the earlier version')
    const { note, overruled } = redoEdits(parseNote(saved), {
      before: before && parseNote(before),
      after: parseNote(after),
      edits: step.edits,
    })
    if (overruled)
      bench.keepInRecovered(step.path, after, 'you changed it while etrace was writing, so yours stays; ours')
    return note.bytes
  }

  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const current = readNoteFile(target, before !== undefined)
    if (current?.equals(after)) return
    const next = nextFor(current, recovering || tries > 0 ? versions().flatMap((file) => readIfAny(file) ?? []) : [])
    if (current?.equals(next) || swap(bench, commit, step.path, target, current, next)) return
  }
  throw new EtraceError('io', `${step.path} keeps being saved by another program`)
}
