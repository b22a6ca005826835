/**
 * A program that finds a note missing, in the moment that it is moved aside, makes a new file there. That may be a whole
 * save, or only what it meant to append (`>>`), or an app's empty template.
 */
import { parseNote } from './note.ts'

const linesOf = (bytes: Buffer) => new Set(bytes.toString('latin1').match(/\S[^\r\n]*/g))

/** The note that the two files amount to. A new one without markers that shares little with the old is taken as its sequel. */
export function rejoin(moved: Buffer, made: Buffer): Buffer {
  const [old, present] = [[...linesOf(moved)], linesOf(made)]
  const isWholeSave =
    parseNote(made).blocks.length > 1 ||
    made.toString('latin1').startsWith(moved.toString('latin1').trimEnd()) ||
    old.filter((line) => present.has(line)).length * 2 > old.length
  if (isWholeSave) return made
  return Buffer.concat([moved, Buffer.from(moved.at(-1) === 10 ? '' : parseNote(moved).eol), made])
}

/** Whether a note lacks a line of the moved one that our own edits, which lead to `ours`, would have left. */
export function lacksLines(note: Buffer, moved: Buffer, ours: Buffer): boolean {
  const [present, kept] = [linesOf(note), linesOf(ours)]
  return [...linesOf(moved)].some((line) => kept.has(line) && !present.has(line))
}
