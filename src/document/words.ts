/** The person's own words in a note, apart from what the template put there. */

import { splitFrontMatter } from './front-matter.ts'
import { baseKey, opensFile } from './joined.ts'
import { keyOfHeading } from './lost-markers.ts'
import { type Block, isAiBlock, lineAt, type Note, normalText, PREAMBLE, withLf } from './note.ts'
import { saysNothing } from './unwritten.ts'

export interface Passage {
  /** A block's key. Text outside any marker counts as `user:journal`. */
  block: string
  /** The 1-based line of the file that `text` starts on. */
  line: number
  /** With LF line ends. What is left out is blanked, so its lines still match the file's. */
  text: string
}

/** The blocks that are added to a note, for reading only, to hold the remarks given with ratings. */
export const LOGGED_REMARKS = 'user:pad-log'
export const TABLE_REMARKS = 'user:table-notes'

const DATE_TITLE = /^[ \t]*# \d{4}-\d\d-\d\d[ \t]*$/m

const isRemarks = (key: string) => key === LOGGED_REMARKS || key === TABLE_REMARKS
const blanked = (text: string) => text.replace(/[^\n]+/g, '')

/** Calls `replace` for each `<!-- hint: … -->`, in one pass however many are left unclosed. */
function replaceHints(text: string, replace: (hint: string) => string): string {
  const lastClose = text.lastIndexOf('-->') + 3
  if (lastClose < 3) return text
  return text.slice(0, lastClose).replace(/<!-- hint:[\s\S]*?(?:-->|$)/g, replace) + text.slice(lastClose)
}

const isOnlyTemplate = (note: Note, { key }: Block) => note.onlyTemplate?.includes(key)

/** The YAML between the `---` lines that open each of a day's files, with the line that it starts on. */
export const frontMatters = (note: Note): { yaml: string; line: number }[] =>
  note.blocks
    .filter((block) => opensFile(block.key) && !isOnlyTemplate(note, block))
    .flatMap(({ bodyStart, end }) => {
      const { open, yaml } = splitFrontMatter(note.bytes.toString('utf8', bodyStart, end))
      return open ? { yaml: withLf(yaml), line: lineAt(note, bodyStart) + 1 } : []
    })

/** All of them as one; undefined if there is none. */
export function frontMatter(note: Note): string | undefined {
  const found = frontMatters(note)
  return found.length > 0 ? found.map(({ yaml }) => yaml).join('') : undefined
}

/** With empty lines in its place. */
export function withoutFrontMatter(text: string): string {
  const { open, yaml, close, body } = splitFrontMatter(text)
  return blanked(open + yaml + close) + body
}

/** Whether the heading under a block's marker is ours. One that we added only to close a note has none of ours. */
function hasOwnHeading(note: Note, { key, bodyStart, contentStart, end }: Block): boolean {
  if (key.startsWith('user:more') || isRemarks(key)) return false
  if (key !== 'user:journal' || note.blocks.some((next) => next.start >= end && !isRemarks(next.key))) return true
  return keyOfHeading(note.bytes.toString('latin1', bodyStart, contentStart)) === key
}

/** A block's text without its heading, hints, front matter or date title. */
export function passageOf(note: Note, block: Block): Passage {
  const start = hasOwnHeading(note, block) ? block.contentStart : block.bodyStart
  let text = replaceHints(withLf(note.bytes.toString('utf8', start, block.end)), blanked)
  if (opensFile(block.key)) text = withoutFrontMatter(text).replace(DATE_TITLE, blanked)
  return {
    block: block.key === PREAMBLE || block.key.startsWith('user:more') ? 'user:journal' : baseKey(block.key),
    get line() {
      return lineAt(note, start)
    },
    text,
  }
}

const RATING_TABLES = ['user:pad-self', 'user:g-self']

/** What the person wrote in prose, in file order: every block of theirs with words in it, but for the rating tables. */
export const personsPassages = (note: Note): Passage[] =>
  note.blocks
    .filter((block) => !isAiBlock(block) && !RATING_TABLES.includes(baseKey(block.key)) && !isOnlyTemplate(note, block))
    .map((block) => passageOf(note, block))
    .filter((passage) => !saysNothing(passage.text))

/** The day's journal as one text: their prose, but for feedback to the agent. */
export const journalText = (note: Note): string =>
  personsPassages(note)
    .filter((passage) => passage.block !== 'user:feedback')
    .map((passage) => normalText(passage.text))
    .join('\n\n')
