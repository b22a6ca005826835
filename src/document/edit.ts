/** Edits are data, so that a commit can make them again on a note that an editor has saved in the meantime. */

import {
  type AiKey,
  type Block,
  type BlockKey,
  findBlock,
  isAiBlock,
  markerOf,
  type Note,
  normalText,
  type PersonKey,
  parseNote,
  withLf,
} from './note.ts'
import { linesOf, paragraphsOf } from './paragraphs.ts'
import { withoutFrontMatter } from './words.ts'

export type NoteEdit =
  /** Makes the note if there is none. */
  | { op: 'create'; text: string }
  /** Replaces an AI block's content. `heading` is used only if the block, or its heading, has to be added. */
  | { op: 'set'; key: AiKey; heading: string; text: string }
  /** Adds an empty block of the person's, unless it is there. */
  | { op: 'open'; key: PersonKey; heading: string }
  /**
   * Adds to the end of one of the person's blocks, or of their section `under` a heading. With `list`, an item joins a
   * list that ends it: in the order of its times, if `dayStartsAt` says where that order begins.
   */
  | {
      op: 'insert'
      key: PersonKey
      heading: string
      text: string
      list?: boolean
      under?: string
      dayStartsAt?: string
    }
  /** Replaces the whole file, for a merge or repair. One character is one byte. `gitBlob` names the old bytes in git. */
  | { op: 'replace'; latin1: string; gitBlob?: string }

/** The order of a new note. A block that is added later goes where this order puts it. */
export const BLOCK_ORDER: readonly BlockKey[] = [
  'ai:headline',
  'user:journal',
  'ai:questions',
  'user:feedback',
  'ai:pad',
  'user:pad-self',
  'ai:xp',
  'ai:g',
  'user:g-self',
  'ai:narrative',
  'verbatim',
]

const headingWords = (heading: string) =>
  (heading.split('\n')[0] ?? '')
    .replace(/^[\s#]+|[\s#:]+$|[*_]/g, '')
    .normalize('NFC')
    .toLowerCase()

/**
 * The part of a note under one of the person's own headings. It ends at the next heading of any level, or a rule above
 * that: a line added further down would be under another.
 */
function sectionUnder(note: Note, heading: string): Block | undefined {
  for (const block of note.blocks.filter((each) => !isAiBlock(each))) {
    const text = note.bytes.toString('utf8', block.bodyStart, block.end).replace(/\r\n?/g, '\n')
    const units = paragraphsOf(withoutFrontMatter(text), 1)
    const at = units.findIndex((unit) => unit.level > 0 && headingWords(unit.text) === headingWords(heading))
    if (at < 0) continue
    const below = units.slice(at + 1)
    const next = below.findIndex(({ level }) => level > 0)
    const closer = below[next - 1]?.kind === 'rule' ? below[next - 1] : below[next]
    const lines = linesOf(note.bytes.toString('latin1', block.bodyStart, block.end))
    const offsetOf = (line: number) => block.bodyStart + lines.slice(0, line - 1).join('').length
    const start = offsetOf(units[at]?.line ?? 1)
    return { ...block, bodyStart: start, end: closer ? offsetOf(closer.line) : block.end }
  }
  return undefined
}

function splice(note: Note, start: number, end: number, text: string): Note {
  const inserted = Buffer.from(text.replaceAll('\n', note.eol))
  return parseNote(Buffer.concat([note.bytes.subarray(0, start), inserted, note.bytes.subarray(end)]))
}

/** The line ends that are missing before `offset` for `count` of them to be there. */
function lineEndsBefore(note: Note, offset: number, count: 1 | 2): string {
  const before = withLf(note.bytes.toString('latin1', Math.max(0, offset - 4), offset))
  if (offset === note.blocks[0]?.bodyStart) return ''
  return '\n'.repeat(Math.max(0, count - (/\n*$/.exec(before)?.[0].length ?? 0)))
}

/** Text typed at the end of a file must be the person's, so the last block is never the AI's. */
function endWithPersonsBlock(note: Note): Note {
  const last = note.blocks.at(-1)
  if (!last || !isAiBlock(last)) return note
  let key = findBlock(note, 'user:journal') ? 'user:more' : 'user:journal'
  for (let number = 2; findBlock(note, key); number++) key = `user:more-${number}`
  return splice(note, last.end, last.end, `${lineEndsBefore(note, last.end, 2)}${markerOf(key)}\n`)
}

/** A note that another app made keeps the journal as its last block, so that it is still written at the end. */
function placeFor(note: Note, key: BlockKey): number {
  const later: readonly string[] = BLOCK_ORDER.slice(BLOCK_ORDER.indexOf(key) + 1)
  const marked = note.blocks.slice(1)
  const follower = marked.find((block) => later.includes(block.key)) ?? marked.at(-1)
  return follower?.start ?? note.bytes.length
}

function withBlock(note: Note, key: BlockKey, heading: string): [Note, Block] {
  const existing = findBlock(note, key)
  if (existing) return [note, existing]
  const at = placeFor(note, key)
  const closer = note.blocks.length === 1 && key !== 'user:journal' ? `${markerOf('user:journal')}\n` : ''
  const gap = at === note.bytes.length ? lineEndsBefore(note, at, 2) : ''
  return withBlock(splice(note, at, at, `${gap}${markerOf(key)}\n## ${heading}\n\n${closer}`), key, heading)
}

function setContent(note: Note, block: Block, heading: string, text: string): Note {
  // In a block without a heading, the text's own would be taken for it.
  const lostHeading = block.contentStart === block.bodyStart && text.startsWith('#') ? `## ${heading}\n` : ''
  const content = lostHeading + (text === '' ? '\n' : `\n${text}\n\n`)
  return endWithPersonsBlock(
    splice(note, block.contentStart, block.end, lineEndsBefore(note, block.contentStart, 1) + content),
  )
}

const TIMED_ITEM = /^[-*+] +(\d\d:\d\d) /

/** Where the later items start, in the list of timed items that ends a text. */
function startOfLater(body: string, item: string, dayStartsAt: string): number | undefined {
  const rank = (line: string) => {
    const time = TIMED_ITEM.exec(line)?.[1]
    return time && `${time < dayStartsAt ? 1 : 0}${time}`
  }
  let [offset, start] = [body.length, undefined as number | undefined]
  for (const line of body.split(/(?<=\n)/).reverse()) {
    offset -= line.length
    if (/^(\s{2}|\t|\s*$)/.test(line)) continue
    if ((rank(line) ?? '') <= (rank(item) ?? '2')) break
    start = offset
  }
  return start
}

function insertText(note: Note, block: Block, edit: Extract<NoteEdit, { op: 'insert' }>): Note {
  const [text, { list, dayStartsAt }] = [withLf(edit.text), edit]
  const body = note.bytes.toString('latin1', block.bodyStart, block.end)
  const later = dayStartsAt === undefined ? undefined : startOfLater(body, text, dayStartsAt)
  if (later !== undefined) return splice(note, block.bodyStart + later, block.bodyStart + later, `${text}\n`)
  let written = body.length
  while (written > 0 && ' \t\r\n'.includes(body.charAt(written - 1))) written -= 1
  const lastLine = body.slice(body.lastIndexOf('\n', written - 1) + 1, written)
  const joinsList = list && /^([-*+] +\d\d:\d\d | {2}\S)/.test(lastLine)
  // A blank line that is already there is stepped over, so that the edit only ever adds bytes.
  const gap = new RegExp(`^(?:[ \\t]*(?:\\r\\n|\\r|\\n|$)){0,${joinsList ? 1 : 2}}`).exec(body.slice(written))
  const at = block.bodyStart + written + (gap?.[0].length ?? 0)
  const before = lineEndsBefore(note, at, joinsList || written === 0 ? 1 : 2)
  const after = at === block.end && at < note.bytes.length ? '\n\n' : '\n'
  return splice(note, at, at, before + text + after)
}

export function applyEdit(current: Note | undefined, edit: NoteEdit): Note {
  if (edit.op === 'replace') return parseNote(Buffer.from(edit.latin1, 'latin1'))
  if (edit.op === 'create') return current ?? parseNote(Buffer.from(edit.text))
  const note = current ?? parseNote(Buffer.alloc(0))
  if (edit.op === 'set')
    return setContent(...withBlock(note, edit.key, edit.heading), edit.heading, normalText(edit.text))
  if (edit.op === 'open') return withBlock(note, edit.key, edit.heading)[0]
  const section = edit.under === undefined ? undefined : sectionUnder(note, edit.under)
  if (section) return insertText(note, section, edit)
  // Unmarked text is the journal already, so a note without markers needs none for one more line.
  const unmarked = edit.key === 'user:journal' && note.blocks.length === 1 ? note.blocks[0] : undefined
  const [target, block] = unmarked ? [note, unmarked] : withBlock(note, edit.key, edit.heading)
  return insertText(target, block, edit)
}
