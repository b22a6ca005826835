/** What the person marked private, and a note as it looks without it. */
import type { Day } from '../days.ts'
import type { Folder } from '../folder.ts'
import { type Note, parseNote } from './note.ts'
import { frontMatter } from './words.ts'

/** Stands where private text was. */
export const WITHHELD = '[withheld]'

const TAG = /[#＃]private(?![a-z0-9_-])/i
const NOT_A_TAG = /\bhttps?:\/\/[!-~]+|`#private`/gi
const PRIVATE_KEY = /^["']?private["']?[ \t]*[:：][ \t]*["']?(?:true|yes|on|1)\b/im
const TAGS_KEY = /^tags?[ \t]*:(.*(?:\n[ \t]*-.*)*)/im

const MARKER = /^\ufeff?<!-- trace:\S+ -->\s*$/
const HEADING = /^\ufeff?(#{1,6})[ \t]/
const ITEM = /^(?:[-*+][ \t]|\d{1,9}[.)][ \t]|\|)/
const FENCE = /^\s*(?:```|~~~)/

export const hasPrivateTag = (text: string): boolean => TAG.test(text) && TAG.test(text.replace(NOT_A_TAG, ' '))

/** `private: true` in the front matter, or `private` among its tags, which is how Obsidian tags a whole note. */
export function isPrivateNote(note: Note): boolean {
  const yaml = frontMatter(note) ?? ''
  return PRIVATE_KEY.test(yaml) || /(?<![\w-])private(?![\w-])/i.test(TAGS_KEY.exec(yaml)?.[1] ?? '')
}

type Kind = 'blank' | 'marker' | 'heading' | 'item' | 'indented' | 'text'

function kindsOf(lines: string[]): Kind[] {
  let fenced = false
  return lines.map((line) => {
    if (MARKER.test(line)) {
      fenced = false
      return 'marker'
    }
    const inFence = fenced
    if (FENCE.test(line)) fenced = !fenced
    if (line.trim() === '') return 'blank'
    if (/^[ \t]/.test(line)) return 'indented'
    if (inFence) return 'text'
    return HEADING.test(line) ? 'heading' : ITEM.test(line) ? 'item' : 'text'
  })
}

/** The line after the paragraph, list item or table row that starts at `start`. What is indented below it belongs to it. */
function endOfParagraph(kinds: Kind[], start: number): number {
  let end = start + 1
  for (let at = end; at < kinds.length; at++) {
    const kind = kinds[at]
    if (kind === 'blank') continue
    const joined = at === end && (kind === 'text' || (kind === 'item' && kinds[start] !== 'item'))
    if (!joined && kind !== 'indented') break
    end = at + 1
  }
  return end
}

function endOfSection(lines: string[], kinds: Kind[], start: number): number {
  const level = (at: number) => HEADING.exec(lines[at] ?? '')?.[1]?.length ?? 0
  let end = start + 1
  while (end < kinds.length && kinds[end] !== 'marker' && !(kinds[end] === 'heading' && level(end) <= level(start)))
    end++
  return end
}

/** The private lines as `[start, end)`. A tag on a heading covers its section. */
function privateRanges(lines: string[]): [number, number][] {
  const kinds = kindsOf(lines)
  const ranges: [number, number][] = []
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    if (kinds[start] === 'blank' || kinds[start] === 'marker') continue
    if (kinds[start] !== 'heading') end = endOfParagraph(kinds, start)
    if (!hasPrivateTag(lines.slice(start, end).join(''))) continue
    if (kinds[start] === 'heading') end = endOfSection(lines, kinds, start)
    ranges.push([start, end])
  }
  return ranges
}

const linesOf = (text: string) => text.split(/(?<=\n|\r(?!\n))/)

/** A text with each private paragraph replaced by `WITHHELD`. Every other line keeps its number. */
export function withholdText(text: string): string {
  if (!hasPrivateTag(text)) return text
  const lines = linesOf(text)
  for (const [start, end] of privateRanges(lines)) {
    for (let at = start; at < end; at++)
      lines[at] = (lines[at] ?? '').replace(/^[^\r\n]*/, at === start ? WITHHELD : '')
  }
  return lines.join('')
}

const PRIVATE_NOTE = parseNote(Buffer.from(`---\nprivate: true\n---\n${WITHHELD}\n`))

/** The note as an agent, a mail or Notion may see it. It is the very same object if nothing had to be withheld. */
export function publicNote(note: Note): Note {
  // Without its NULs, so that a note saved as UTF-16, whose paragraphs we cannot tell apart, is withheld whole.
  if (!/private/i.test(note.bytes.toString('latin1').replaceAll('\0', ''))) return note
  if (isPrivateNote(note) || note.bytes.includes(0)) return PRIVATE_NOTE
  const text = note.bytes.toString()
  return hasPrivateTag(text) ? parseNote(Buffer.from(withholdText(text))) : note
}

/** A day's note as the caller may see it: whole for the person, without what is private for an agent. */
export function visibleNote(folder: Folder, day: Day): Note | undefined {
  const note = folder.note(day)
  return note && folder.audience === 'agent' ? publicNote(note) : note
}

const bare = (text: string) =>
  text
    .replace(new RegExp(TAG, 'gi'), '')
    .replace(/[^\p{L}\p{N}]+/gu, '')
    .toLowerCase()

/** Shorter than this, a text may be in a private paragraph by chance. */
const TELLING_LENGTH = 8

/** Whether a text repeats a private paragraph of the note, or is a piece of one that the rest of the note lacks. */
export function repeatsPrivateText(note: Note, text: string): boolean {
  const open = publicNote(note)
  if (open === note) return false
  const copy = bare(text)
  const lines = linesOf(note.bytes.toString())
  const ranges = isPrivateNote(note) ? lines.map((_, at) => [at, at + 1]) : privateRanges(lines)
  const passages = ranges.map(([start, end]) => bare(lines.slice(start, end).join('')))
  const within = (part: string, whole: string) => part.length >= TELLING_LENGTH && whole.includes(part)
  if (within(copy, bare(open.bytes.toString()))) return false
  return passages.some((passage) => (copy !== '' && passage === copy) || within(copy, passage) || within(passage, copy))
}

/**
 * Words that were copied from a day's note into a record (feedback, evidence), as they may be passed on. The note is
 * asked again, since the person may have marked them private after they were stored.
 */
export function quotable(folder: Folder, day: Day | undefined, text: string): string {
  const note = day ? folder.note(day) : undefined
  return note && (isPrivateNote(note) || repeatsPrivateText(note, text)) ? WITHHELD : withholdText(text)
}
