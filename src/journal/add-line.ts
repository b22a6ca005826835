/** Adds a line to a day's journal, and says whether it is private there. */
import type { Day } from '../core/days.ts'
import { applyEdit } from '../document/edit.ts'
import { inertLines, type Note, parseNote } from '../document/note.ts'
import { privacyOf } from '../document/private.ts'
import { hasPrivateTag } from '../document/private-marks.ts'
import type { Transaction } from './journal.ts'
import { addPersonsText, ensureNote, requireNote } from './write.ts'

/** Later lines are indented, so that they stay in the same list item. */
export const timedLine = (time: string, text: string) =>
  `- ${time} ${text
    .replace(/\r\n?/g, '\n')
    .replace(/^\n+/, '')
    .trimEnd()
    .replace(/\n(?=.)/g, '\n  ')}`

/** The tag ends a single line. It opens a longer text, which may end in a list, a code block or an address. */
export function tagged(text: string): string {
  const atEnd = `${text.trimEnd()} #private`
  return /[\r\n]/.test(text.trim()) || !hasPrivateTag(atEnd) ? `#private ${text.trimStart()}` : atEnd
}

/** A list belongs to the private paragraph above it, unless something stands between them. */
const NOT_OF_THE_ABOVE = '<!-- hint: what follows is not part of the private text above -->\n\n'

/** Where a line without a tag would land. */
function placeOfNextLine(note: Note, under?: string): 'section' | 'below a paragraph' | 'open' {
  if (privacyOf(note).passages.length === 0) return 'open'
  const probe = '- 00:00 \u0001'
  const next = applyEdit(note, { op: 'insert', key: 'user:journal', heading: '', text: probe, list: true, under })
  const around = privacyOf(next).passages.find(({ text }) => text.includes(probe))
  return !around ? 'open' : around.heading ? 'section' : 'below a paragraph'
}

const CAUSES = { note: 'the whole note is private', section: 'it went into a private section' }

/** In time order it stays within the list that it would have ended, so it is as private as it would have been there. */
export function addJournalLine(tx: Transaction, day: Day, words: string, inTimeOrder = false) {
  ensureNote(tx, day)
  const place = privacyOf(requireNote(tx.whole, day)).whole
    ? 'note'
    : placeOfNextLine(parseNote(tx.whole.readFile(tx.notePath(day)) ?? Buffer.alloc(0)), tx.settings.note_heading)
  const apart = place === 'below a paragraph' ? NOT_OF_THE_ABOVE : ''
  addPersonsText(
    tx,
    day,
    'user:journal',
    apart + words,
    !apart && words.startsWith('- ') && (inTimeOrder ? 'in time order' : true),
  )
  const inherited = place === 'note' || place === 'section' ? CAUSES[place] : undefined
  if (inherited) tx.warn(`the line is private: ${inherited}`)
  return { line: inertLines(words), private: inherited !== undefined || hasPrivateTag(words) }
}
