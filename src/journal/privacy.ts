/** What is private in a journal's notes, by day. */
import type { Day } from '../core/days.ts'
import { type Note, parseNote } from '../document/note.ts'
import { isPrivateNote as isWithheldWhole, WITHHELD, withholdText } from '../document/private.ts'
import { hasPrivateTag } from '../document/private-marks.ts'
import { privateWordsTest, withoutPrivate } from '../document/public-note.ts'
import type { Journal } from './journal.ts'

export { hasPrivateTag, isWithheldWhole, isWithheldWhole as isPrivateNote, privateWordsTest, WITHHELD, withholdText }

export const publicNote = (note: Note): Note => withoutPrivate(note).note

/** Not `folder.note`, which would put the day into the scope of the revision. */
export const peekNote = (folder: Journal, day: Day): Note => folder.readNote(day) ?? parseNote(Buffer.alloc(0))

export function privateWordsOn(folder: Journal, days: Day[]): (text: string) => boolean {
  const tests = [...new Set(days)].map((day) => privateWordsTest(peekNote(folder, day)))
  return (text) => tests.some((test) => test(text))
}

/** A day's note as the caller may see it: whole for the person, without what is private for an agent. */
export function visibleNote(folder: Journal, day: Day): Note | undefined {
  const note = folder.note(day)
  return note && folder.audience === 'agent' ? publicNote(note) : note
}

/**
 * Words that were copied from a day's note into a record (feedback, evidence), as they may be passed on. The note is
 * asked again, since the person may have marked them private after they were stored.
 */
export function quotable(folder: Journal, day: Day | undefined, text: string): string {
  const note = day ? folder.note(day) : undefined
  return note && (isWithheldWhole(note) || privateWordsTest(note)(text)) ? WITHHELD : withholdText(text)
}
