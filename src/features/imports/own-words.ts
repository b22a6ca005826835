/** The person's words out of a note, for another note or a book. What was private there is private wherever it lands. */
import { documentOf } from '../../document/document.ts'
import type { Note } from '../../document/note.ts'
import { privacyOf, privacyOfText } from '../../document/private.ts'
import { type Passage, passageOf } from '../../document/words.ts'
import { trimLines } from './entry.ts'

const PRIVATE_OPENING = '> #private\n>\n'

/** `#private` covers one paragraph, and a quotation is one however many blank lines it holds. */
export const asPrivate = (text: string): string =>
  PRIVATE_OPENING + text.replace(/(?<=^|\n)(?=(\n|$)?)/g, (_, end) => (end === undefined ? '> ' : '>'))

/** The text that `asPrivate` was given, if it made this one. */
export const insidePrivate = (text: string): string | undefined =>
  text.startsWith(PRIVATE_OPENING) ? text.slice(PRIVATE_OPENING.length).replace(/(?<=^|\n)> ?/g, '') : undefined

type Lines = { line: number; lastLine: number }

export const overlaps = (passages: Lines[], { line, lastLine }: Lines): boolean =>
  passages.some((each) => each.line <= lastLine && each.lastLine >= line)

/** Whether some of a text is private only by a tag that stands outside it, as in a heading above. */
export function losesPrivacy(note: Note, { line: first, text }: Pick<Passage, 'line' | 'text'>): boolean {
  const { whole, passages: all } = privacyOf(note)
  if (whole || all.length === 0) return false
  const lines = text.split('\n')
  const passages = all.filter(({ line, lastLine }) => line < first + lines.length && lastLine >= first)
  if (passages.length === 0) return false
  const alone = privacyOfText(text)
  const at = (line: number) => ({ line, lastLine: line })
  const isExposed = (words: string, index: number) =>
    words.trim() !== '' && overlaps(passages, at(first + index)) && !overlaps(alone.passages, at(1 + index))
  return alone.whole || lines.some(isExposed)
}

/** A passage's text, which is as private by itself as it was in its note. */
export const standingAlone = (note: Note, passage: Passage): string =>
  losesPrivacy(note, passage) ? asPrivate(trimLines(passage.text)) : trimLines(passage.text)

const isRule = (row = '') => /^[\s|:-]*-[\s|:-]*$/.test(row)
const hasValue = (row: string) => /\|[^|]*[^|\s]/.test(row.replace(/^\s*\|/, ''))

/** The rating tables that the person has typed in, without their empty rows. */
export function typedRatings(note: Note): Passage[] {
  return note.blocks
    .filter(({ key }) => key === 'user:pad-self' || key === 'user:g-self')
    .flatMap((block) => {
      const { text, line } = passageOf(note, block)
      const rows = text.split('\n').filter((row) => !row.trimStart().startsWith('|') || hasValue(row))
      const typed = rows.some((row, at) => row.trim() !== '' && !isRule(row) && !isRule(rows[at + 1]))
      const kept = trimLines(rows.join('\n'))
      const tagged = overlaps(privacyOf(note).passages, { line, lastLine: line + text.split('\n').length - 2 })
      return typed ? { block: block.key, line, text: tagged && !privacyOf(note).whole ? asPrivate(kept) : kept } : []
    })
}

/** All that the person wrote in a note. Whether the note is private as a whole is left to the caller. */
export const ownWords = (note: Note): string =>
  [
    ...documentOf(note).passages.map((passage) => standingAlone(note, passage)),
    ...typedRatings(note).map(({ text }) => text),
  ].join('\n\n')
