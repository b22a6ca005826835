/** What the person marked private, and a note as it looks without it. */
import type { Day } from '../core/days.ts'
import { isAiBlock, type Note, parseNote } from '../document/note.ts'
import { linesOf, paragraphsWhere } from '../document/paragraphs.ts'
import { frontMatter, passageOf } from '../document/words.ts'
import type { Journal } from './journal.ts'

/** Stands where private text was. */
export const WITHHELD = '[withheld]'

const TAG = /[#＃]private(?![a-z0-9_-])/i
const NOT_A_TAG = /\bhttps?:\/\/[!-~]+|`#private`/gi
const PRIVATE_KEY = /^["']?private["']?[ \t]*[:：][ \t]*["']?(?:true|yes|on|1)\b/im
const TAGS_KEY = /^tags?[ \t]*:(.*(?:\n[ \t]*-.*)*)/im

export const hasPrivateTag = (text: string): boolean => TAG.test(text) && TAG.test(text.replace(NOT_A_TAG, ' '))

/** A tagged title's section is all of the note, unless a second title ends it. */
function hasPrivateTitle(note: Note, preamble: string): boolean {
  const title = /^# .*/m.exec(preamble)
  if (!title || !hasPrivateTag(title[0])) return false
  return (
    /^(?:\s*|---[\s\S]*---\s*)$/.test(preamble.slice(0, title.index)) &&
    !note.bytes.includes('\n# ', note.bytes.indexOf(title[0]))
  )
}

/** `private: true` in the front matter, `private` among its tags (which is how Obsidian tags a note), or a tagged title. */
export function isPrivateNote(note: Note): boolean {
  const tags = TAGS_KEY.exec(frontMatter(note) ?? '')?.[1] ?? ''
  // Below a blank line or the title it is no longer front matter, but what the person meant is as plain.
  const preamble = note.bytes.toString('utf8', note.blocks[0]?.bodyStart, note.blocks[0]?.end)
  const belowRule = preamble.split(/^---[ \t]*$/m)[1] ?? ''
  return PRIVATE_KEY.test(belowRule) || /(?<![\w-])private(?![\w-])/i.test(tags) || hasPrivateTitle(note, preamble)
}

function withholdWhere(text: string, isPrivate: (paragraph: string) => boolean): string {
  const lines = linesOf(text)
  for (const [start, end] of paragraphsWhere(lines, isPrivate)) {
    for (let at = start; at < end; at++)
      lines[at] = (lines[at] ?? '').replace(/^[^\r\n]*/, at === start ? WITHHELD : '')
  }
  return lines.join('')
}

/** A text with each private paragraph replaced by `WITHHELD`. Every other line keeps its number. */
export const withholdText = (text: string): string => (hasPrivateTag(text) ? withholdWhere(text, hasPrivateTag) : text)

/** Without its NULs, so that the word is found in a note saved as UTF-16 too. */
const mentionsPrivate = (note: Note) => /private/i.test(note.bytes.toString('latin1').replaceAll('\0', ''))

/** Whether none of a note may be shown. The paragraphs of one saved as UTF-16 cannot be told apart. */
export const isWithheldWhole = (note: Note): boolean =>
  mentionsPrivate(note) && (isPrivateNote(note) || /^(\xff\xfe|\xfe\xff)/.test(note.bytes.toString('latin1', 0, 2)))

/** Only the letters and digits, as UTF-8 bytes, so that a Chinese character weighs as much as three letters. */
function bare(text: string): string {
  const letters = text.replace(new RegExp(TAG, 'gi'), '').replace(/[^\p{L}\p{N}]+/gu, '')
  return Buffer.from(letters.toLowerCase()).toString('latin1')
}

/** Shorter than this, a whole text may be in another by chance. */
const TELLING_TEXT = 8
/** The same for a run of letters that two texts share: about five words. */
const TELLING_RUN = 20
const RUN_STRIDE = 4
/** A shorter text tells only if it is a whole phrase or cell, such as the word of a mood rating. */
const PHRASE_END = /[\d\n|,.:;!?，。：；！？]/

/** Tells whether a text holds words that the person wrote in this note only in private. */
export function privateWordsTest(note: Note): (text: string) => boolean {
  if (!mentionsPrivate(note)) return () => false
  const whole = isWithheldWhole(note)
  const blocks = note.blocks.filter((block) => !isAiBlock(block))
  const paragraphs = blocks.flatMap((block) => {
    const lines = linesOf(note.bytes.toString('utf8', block.bodyStart, block.end))
    const ranges = paragraphsWhere(lines, whole ? () => true : hasPrivateTag)
    return ranges.map(([start, end]) => lines.slice(start, end).join(''))
  })
  if (paragraphs.length === 0) return () => false
  const secrets = paragraphs.map(bare)
  const phrases = new Set(paragraphs.flatMap((text) => text.split(PHRASE_END).map(bare)).filter(Boolean))
  const open = whole ? '' : bare(blocks.map((block) => withholdText(passageOf(note, block).text)).join(''))
  const runs = new Set<string>()
  for (const secret of secrets)
    for (let at = 0; at + TELLING_RUN <= secret.length; at += RUN_STRIDE) runs.add(secret.slice(at, at + TELLING_RUN))
  const telling = (part: string, text: string) =>
    part !== '' && (part.length >= TELLING_TEXT ? text.includes(part) : part === text) && !open.includes(part)

  return (text) => {
    const copy = bare(text)
    if (
      text
        .split('|')
        .map(bare)
        .some((cell) => phrases.has(cell) && !open.includes(cell))
    )
      return true
    if (secrets.some((secret) => telling(copy, secret) || telling(secret, copy))) return true
    for (let at = 0; at + TELLING_RUN <= copy.length; at++) {
      const run = copy.slice(at, at + TELLING_RUN)
      if (runs.has(run) && !open.includes(run)) return true
    }
    return false
  }
}

/** Not `folder.note`, which would put the day into the scope of the revision. */
export const peekNote = (folder: Journal, day: Day): Note =>
  parseNote(folder.readFile(folder.notePath(day)) ?? Buffer.alloc(0))

export function privateWordsOn(folder: Journal, days: Day[]): (text: string) => boolean {
  const tests = [...new Set(days)].map((day) => privateWordsTest(peekNote(folder, day)))
  return (text) => tests.some((test) => test(text))
}

const PRIVATE_NOTE = parseNote(Buffer.from(`---\nprivate: true\n---\n${WITHHELD}\n`))

/** The note as an agent, a mail or Notion may see it. It is the very same object if nothing had to be withheld. */
export function publicNote(note: Note): Note {
  if (!mentionsPrivate(note)) return note
  if (isWithheldWhole(note)) return PRIVATE_NOTE
  if (!hasPrivateTag(note.bytes.toString())) return note
  // An agent may have quoted a paragraph before it was tagged.
  const repeats = privateWordsTest(note)
  const blocks = note.blocks.map((block) => {
    const text = (start: number, end: number) => note.bytes.toString('utf8', start, end)
    const goesByTags = !isAiBlock(block) || hasPrivateTag(text(block.start, block.contentStart))
    if (goesByTags) return withholdText(text(block.start, block.end))
    const isPrivate = (paragraph: string) => hasPrivateTag(paragraph) || repeats(paragraph)
    return text(block.start, block.contentStart) + withholdWhere(text(block.contentStart, block.end), isPrivate)
  })
  return parseNote(Buffer.from(blocks.join('')))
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
