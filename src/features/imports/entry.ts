/** What every importer makes of a diary, whichever program wrote it. */
import type { Day } from '../../core/days.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import type { WrittenDate } from './dates.ts'

export type Format = 'text' | 'obsidian' | 'logseq' | 'dayone' | 'jrnl' | 'daylio' | 'apple-journal' | 'etrace'

/** Bytes that are read only when they are needed, a piece at a time. */
export interface Content {
  size: number
  stream(): AsyncIterable<Buffer>
}

export interface Attachment {
  name: string
  /** Absent if the export names a file that it does not hold. */
  content?: Content
  /** The link in the entry's text that stands for it. One without is listed below the text. */
  link?: { start: number; end: number; caption: string; embedded: boolean }
}

export interface Mood {
  label: string
  /** From 1 to 5, where the export gives a level. */
  pleasure?: number
}

export interface Draft {
  format: Format
  /** The file, as the result names it. */
  source: string
  /** What its app knows it by, and when it last changed there. */
  id?: string
  modified?: number
  /** The place on disk of a page, which has no id. */
  origin?: string
  date: WrittenDate
  /** The writer's wall clock, `HH:MM`, or `HH:MM:SS` if the seconds are not zero. */
  time?: string
  title?: string
  /** Markdown with LF line ends. */
  text: string
  /** YAML, as it was typed. */
  frontMatter?: string
  tags?: string[]
  /** Lines that go below the text: a place, the weather, a scale. */
  details?: string[]
  starred?: boolean
  private?: boolean
  mood?: Mood
  attachments?: Attachment[]
}

/** A draft whose date is settled. */
export interface Entry extends Omit<Draft, 'date'> {
  date: Day
}

export interface Skip {
  path: string
  reason: string
}

export const skipOf = (entry: Pick<Entry, 'source' | 'date'>, reason: string): Skip => ({
  path: `${entry.source} (${entry.date})`,
  reason,
})

export const tooLate = (entry: Entry, today: Day): Skip => skipOf(entry, `dated after today, ${today}`)

/** LF line ends, and no NUL, for which git and editors would take the note for a binary file. */
export const plainLines = (text: string): string => text.replace(/\r\n?/g, '\n').replaceAll('\0', '')

/** Without blank lines around it. The first line keeps its indent, which Markdown gives a meaning. */
export function trimLines(text: string): string {
  const indentEnd = text.length - text.trimStart().length
  return text.slice(text.lastIndexOf('\n', indentEnd) + 1).trimEnd()
}

/** The start of a text, for a message that points at it. */
export function excerpt(text: string): string {
  if (hasPrivateTag(text)) return '(private)'
  const line = text.trim().slice(0, 200).replace(/\s+/g, ' ')
  return JSON.stringify(line.length > 40 ? `${line.slice(0, 40)}…` : line)
}

const wordPairs = (text: string) => {
  const words = text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu) ?? []
  return new Set(words.map((word, at) => `${words[at - 1]} ${word}`))
}

/** Whether two texts are versions of one: half of the shorter is in the other. */
export function areAlike(a: string, b: string): boolean {
  const [ofA, ofB] = [wordPairs(a), wordPairs(b)]
  return [...ofA].filter((pair) => ofB.has(pair)).length * 2 >= Math.max(1, Math.min(ofA.size, ofB.size))
}

/** Whether the person typed the whole file, links and properties included, and no app laid it out. */
export const isPage = ({ format }: Entry): boolean => ['text', 'obsidian', 'logseq'].includes(format)
