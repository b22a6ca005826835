/** A note is its bytes plus the spans that its markers open. Nothing here or elsewhere renders a note again. */
import { keyOfHeading, lostMarkers } from './lost-markers.ts'
import { withCompactTables } from './wording.ts'

export const AI_BLOCKS = ['ai:headline', 'ai:questions', 'ai:pad', 'ai:xp', 'ai:g', 'ai:narrative'] as const
/** The last two are the engine's own, and are added only to say that scheduled jobs fail, or where to find help. */
export type AiKey = (typeof AI_BLOCKS)[number] | 'ai:notice' | 'ai:care'
export type PersonKey = 'user:journal' | 'user:feedback' | 'user:pad-self' | 'user:g-self' | 'verbatim'
export type BlockKey = AiKey | PersonKey

/** The key of the text ahead of the first marker: all of a note that another app made. */
export const PREAMBLE = 'preamble'

/** Byte offsets: `start` marker line `bodyStart` heading line `contentStart` content `end`. A lost marker has no bytes. */
export interface Block {
  /** `ai:NAME`, `user:NAME`, `verbatim` or `preamble`. */
  key: string
  start: number
  bodyStart: number
  contentStart: number
  end: number
}

export interface Note {
  bytes: Buffer
  /** The preamble, then the marked blocks, covering every byte. */
  blocks: Block[]
  /** Damaged, repeated and lost markers. A note with any is read, but never written. */
  problems: { line: number; message: string; lost?: BlockKey }[]
  eol: '\n' | '\r\n'
  /** The keys of the blocks that hold nothing but the person's own template. */
  onlyTemplate?: string[]
}

/** As it reads in Latin-1, the form in which a file's bytes are kept as they are. */
export const BOM = '\xef\xbb\xbf'
const SOUND_MARKER = /^<!-- trace:((?:ai|user):[a-z0-9][a-z0-9-]*|verbatim) -->[ \t]*$/
const LIKE_A_MARKER = /^\W*(?:<!\W{0,8}trace\s*:|trace:(?:ai:|user:|verbatim))/i
const HOLDS_A_MARKER = /<!\W{0,8}trace\s*:/i

export const markerOf = (key: string): string => `<!-- trace:${key} -->`
export const isAiBlock = (block: Block): boolean => block.key.startsWith('ai:')

/** Whether a text could pass for a marker, or a damaged one, inside an AI block. */
export const holdsMarker = (text: string): boolean =>
  HOLDS_A_MARKER.test(text) || text.split(/[\r\n]/).some((line) => LIKE_A_MARKER.test(line))

/** Quotes a text for an AI block: whatever resembles a marker still renders the same, but is none. */
export const inert = (text: string): string =>
  text
    .replace(/<(?=!\W{0,8}trace\s*:)/gi, '&lt;')
    .replace(/^([^\w\r\n\u2028\u2029]*trace):(?=ai:|user:|verbatim)/gim, '$1&#58;')

/** The same for the person's own words, where only the start of a line can be mistaken, so the rest stays as typed. */
export const inertLines = (text: string): string =>
  text.replace(/[^\r\n]+/g, (line) => (LIKE_A_MARKER.test(line) ? inert(line) : line))

export const lineBreaks = (text: string): number => text.match(/\r\n|\r|\n/g)?.length ?? 0

/** The 1-based line that a byte offset is on. */
export const lineAt = (note: Pick<Note, 'bytes'>, offset: number): number =>
  lineBreaks(note.bytes.toString('latin1', 0, offset)) + 1

/** The lines that mention `trace`, without their line ends. Few do, so the rest are never looked at. */
function* suspectLines(raw: string): Generator<{ start: number; text: string; next: number }> {
  // To find each colon and look behind it is quicker than to look for a word in any letter case.
  const mention = /:(?<=(trace\s*):)[^\r\n]*(\r\n|\r|\n|$)/iy
  for (let colon = raw.indexOf(':'); colon >= 0; colon = raw.indexOf(':', Math.max(colon + 1, mention.lastIndex))) {
    mention.lastIndex = colon
    const match = mention.exec(raw)
    if (!match) continue
    let start = colon - (match[1]?.length ?? 0)
    while (start > 0 && raw[start - 1] !== '\n' && raw[start - 1] !== '\r') start -= 1
    if (start === 0 && raw.startsWith(BOM)) start = BOM.length
    yield { start, text: raw.slice(start, mention.lastIndex - (match[2]?.length ?? 0)), next: mention.lastIndex }
  }
}

/** One that a formatter has underlined is told from a sentence above a rule by its words. */
function afterUnderlined(raw: string, key: string, bodyStart: number): number {
  const pattern = /\s{0,20}([^\r\n]{1,80})\r?\n(?:-{2,}|={2,})[ \t]*(?:\r?\n|$)/y
  pattern.lastIndex = bodyStart
  const heading = pattern.exec(raw)?.[1]
  return heading && keyOfHeading(heading) === key ? pattern.lastIndex : bodyStart
}

/** A formatter puts a blank line between a marker and its heading. */
function afterHeading(raw: string, key: string, bodyStart: number): number {
  const pattern = /((?:[ \t]*(?:\r\n|\r|\n)){0,9})(#{1,6} [^\r\n]*)(?:\r\n|\r|\n|$)(?=(\s*<!-- hint:)?)/y
  pattern.lastIndex = bodyStart
  const [whole, gap, heading = '', hint] = pattern.exec(raw) ?? []
  if (!whole) return afterUnderlined(raw, key, bodyStart)
  // Where the person writes freely, the first heading may as well be their own.
  const isOwn =
    key === 'user:journal' || key.startsWith('user:more') || (key === 'verbatim' && heading.startsWith('###'))
  return gap && isOwn && !hint && keyOfHeading(heading) !== key ? bodyStart : pattern.lastIndex
}

/** Each block that has lost its marker is read as if it had it, so that its text keeps its author. */
function splitAtLostMarkers(note: Note, raw: string): void {
  const isDamaged = note.problems.length > 0
  for (const { key, at } of lostMarkers(note.blocks, raw)) {
    const index = note.blocks.findIndex(({ end }) => at < end)
    const above = note.blocks[index] as Block
    note.blocks.splice(index + 1, 0, {
      key,
      start: at,
      bodyStart: at,
      contentStart: afterHeading(raw, key, at),
      end: above.end,
    })
    above.end = at
    const message = `a block of ${key.startsWith('ai:') ? "the AI's" : 'yours'} has lost its marker; put ${markerOf(key)} above this line`
    // A damaged marker is named already.
    if (!isDamaged) note.problems.push({ line: lineAt(note, at), message, lost: key })
  }
}

export function parseNote(bytes: Buffer): Note {
  // One character a byte, so that offsets are byte offsets whatever the encoding.
  const raw = bytes.toString('latin1')
  const textStart = raw.startsWith(BOM) ? BOM.length : 0
  let open: Block = { key: PREAMBLE, start: 0, bodyStart: textStart, contentStart: textStart, end: raw.length }
  const note: Note = { bytes, blocks: [open], problems: [], eol: /^[^\n]*\r\n/.test(raw) ? '\r\n' : '\n' }
  const report = (offset: number, message: string) => note.problems.push({ line: lineAt(note, offset), message })
  if (/^(\xff\xfe|\xfe\xff)/.test(raw)) report(0, 'the file is UTF-16; save it as UTF-8')

  for (const { start, text, next } of suspectLines(raw)) {
    const key = SOUND_MARKER.exec(text)?.[1]
    if (key) {
      if (findBlock(note, key)) report(start, `a second ${key} marker; delete that line, and keep the text`)
      open.end = start
      open = { key, start, bodyStart: next, contentStart: afterHeading(raw, key, next), end: raw.length }
      note.blocks.push(open)
    } else if (LIKE_A_MARKER.test(text) || (isAiBlock(open) && HOLDS_A_MARKER.test(text))) {
      report(start, `a damaged marker; a sound one fills its line, like ${markerOf('user:journal')}`)
    }
    // Counting lines costs a pass each, and a note with this many faults is not written anyway.
    if (note.problems.length >= 20) break
  }
  splitAtLostMarkers(note, raw)
  return note
}

export const findBlock = (note: Note, key: string): Block | undefined => note.blocks.find((block) => block.key === key)

/** A block's text below its heading, as it is in the file. */
export const contentOf = (note: Note, block: Block): string =>
  note.bytes.toString('utf8', block.contentStart, block.end)

export const withLf = (text: string): string => text.replace(/\r\n?/g, '\n')

/** LF line ends and no blank lines around it: the form in which block texts are compared and hashed. */
export const normalText = (text: string): string =>
  withLf(text)
    .replace(/^\s*\n/, '')
    .trimEnd()

/** A block's normal text; empty if the note has no such block. */
export function blockText(note: Note, key: string): string {
  const block = findBlock(note, key)
  const text = block ? normalText(contentOf(note, block)) : ''
  return key === 'ai:pad' || key === 'ai:g' ? withCompactTables(text) : text
}
