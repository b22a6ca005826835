/** Which lines of a note, or of any Markdown text, are private. */

import { perNote } from './document.ts'
import { baseKey, opensFile } from './joined.ts'
import { type Block, isAiBlock, lineAt, type Note, PREAMBLE, parseNote, withLf } from './note.ts'
import { linesOf, type Paragraph, paragraphsOf } from './paragraphs.ts'
import { hasPrivateProperties, hasPrivateTag, SPLIT_TAG } from './private-marks.ts'
import { endsSection, isSplitTag, reach, tagsHeading, type Unit, unitsOf } from './private-reach.ts'
import { withoutFrontMatter } from './words.ts'

/** Stands where private text was. */
export const WITHHELD = '[withheld]'

export interface PrivatePassage {
  /** The key of the block that it lies in. */
  block: string
  /** Its first and last line in the file, counted from 1. */
  line: number
  lastLine: number
  /** Those lines, with LF line ends. */
  text: string
  /** The tagged heading that it lies under, if that is why it is private. */
  heading?: string
}

/** Also the label of a link that is defined elsewhere. */
const FOOTNOTE = /\[\^[^\]\s]{1,80}\]|(?<=\])\[[^[\]\n]{1,80}\]/g

/** The units that define the footnotes of these passages, and the footnotes of those. */
function footnotesOf(passages: PrivatePassage[], note: Note): PrivatePassage[] {
  const labels = passages.flatMap(({ text }) => text.toLowerCase().match(FOOTNOTE) ?? [])
  if (labels.length === 0) return []
  const defines = (text: string) => labels.some((label) => text.toLowerCase().includes(`${label}:`))
  const found = note.blocks.flatMap((block) => {
    const units = paragraphsOf(textOf(note, block), lineAt(note, block.bodyStart))
    let isInside = false
    return units.flatMap(({ text, line, lastLine }) => {
      isInside = defines(text) || (isInside && /^(?: {4}|\t)/.test(text))
      const isCovered = passages.some((each) => each.line <= line && line <= each.lastLine)
      return isInside && !isCovered ? { block: block.key, line, lastLine, text } : []
    })
  })
  return found.length > 0 ? [...found, ...footnotesOf([...passages, ...found], note)] : []
}

/** The private runs of one block's units, and the private section that is still open at its end. */
function privateRuns(units: Unit[], test: (text: string) => boolean, open?: Paragraph, ownHeading?: string) {
  const runs: { start: number; end: number; heading?: string }[] = []
  let section = open
  for (const [at, unit] of units.entries()) {
    if (section && endsSection(unit, section) && !isSplitTag(unit)) section = undefined
    if (!section && unit.text !== ownHeading && tagsHeading(unit, units[at + 1])) section = unit
    const last = runs.at(-1)
    if (section) {
      if (last?.heading === section.text) last.end = Math.max(last.end, at + 1)
      else runs.push({ start: at, end: at + 1, heading: section.text })
    } else if (test(unit.text)) {
      if (unit.kind === 'heading' && !SPLIT_TAG.test(unit.text)) section = unit
      const covered = last && at < last.end - 1 && !section
      if (covered) continue
      const [start, end] = reach(units, at)
      if (last && start < last.end) Object.assign(last, { end: Math.max(end, last.end), heading: section?.text })
      else runs.push({ start, end, heading: section?.text })
    }
  }
  return { runs, section }
}

const textOf = (note: Note, block: Block) => withLf(note.bytes.toString('utf8', block.bodyStart, block.end))
const isJournal = ({ key }: Block) => key === PREAMBLE || baseKey(key) === 'user:journal' || key.startsWith('user:more')

/**
 * The passages that are tagged, or pass `alsoInAi` in an AI block. The journal is one text, whatever blocks etrace has
 * put into it, so its sections run on below them.
 */
export function taggedPassages(note: Note, alsoInAi?: (text: string) => boolean): PrivatePassage[] {
  let openSection: Paragraph | undefined
  const passages = note.blocks.flatMap((block) => {
    const whole = textOf(note, block)
    const open = isJournal(block) ? openSection : undefined
    const repeats = isAiBlock(block) ? alsoInAi : undefined
    if (!open && !repeats && !hasPrivateTag(whole)) return []
    const firstLine = lineAt(note, block.bodyStart)
    const units = unitsOf(opensFile(block.key) ? withoutFrontMatter(whole) : whole, firstLine)
    const ownHeading = block.contentStart > block.bodyStart ? units[0]?.text : undefined
    const test = (text: string) => hasPrivateTag(text) || (text !== ownHeading && (repeats?.(text) ?? false))
    const { runs, section } = privateRuns(units, test, open, ownHeading)
    if (isJournal(block)) openSection = section
    const lines = whole.split('\n')
    return runs.map(({ start, end, heading }) => {
      const [line, lastLine] = [units[start]?.line ?? 0, units[end - 1]?.lastLine ?? 0]
      const text = lines.slice(line - firstLine, lastLine - firstLine + 1).join('\n')
      return { block: block.key, line, lastLine, text, heading }
    })
  })
  return [...passages, ...footnotesOf(passages, note)].sort((a, b) => a.line - b.line)
}

/** A tagged title's section is all of the note, unless a second title in the same file ends it. */
function hasPrivateTitle(note: Note, top: Block): boolean {
  const preamble = textOf(note, top)
  if (!hasPrivateTag(preamble)) return false
  const [title, below] = paragraphsOf(withoutFrontMatter(preamble)).filter(
    ({ kind }) => kind !== 'html' && kind !== 'rule',
  )
  if (title?.level !== 1 || SPLIT_TAG.test(title.text)) return false
  if (!hasPrivateTag(title.text) && !tagsHeading(title, below)) return false
  const fileEnd = note.blocks.find(({ key, start }) => opensFile(key) && start > top.start)?.start ?? Infinity
  const own = note.blocks.filter((block) => !isAiBlock(block) && block.start >= top.start && block.start < fileEnd)
  const units = own.flatMap((block) => unitsOf(withoutFrontMatter(textOf(note, block))))
  return units
    .filter(({ level, text }) => level === 1 && !/^# [a-z]/.test(text))
    .every(({ text }) => text === title.text)
}

/** Without its NULs, so that the word is found in a note saved as UTF-16 too. YAML can spell a letter by its code. */
const mentionsPrivate = (note: Note) =>
  /private|\\[xu]0*[4-7]/i.test(note.bytes.toString('latin1').replaceAll('\0', ''))

function isWhollyPrivate(note: Note): boolean {
  // The paragraphs of a note saved as UTF-16 cannot be told apart.
  if (note.bytes.includes(0)) return true
  const [preamble = '', ...rest] = note.blocks.filter(isJournal).map((block) => textOf(note, block))
  // In a new note, the place to write is below the journal's heading and hint.
  const openings = rest
    .map((text) => text.replace(/^\s*(?:## .*\s*)?(?:<!--.*-->\s*)?/, ''))
    .filter((text) => text.startsWith('---'))
  return (
    [preamble, ...openings].some(hasPrivateProperties) ||
    note.blocks.some((block) => opensFile(block.key) && hasPrivateTitle(note, block))
  )
}

/** What is private in a note. If it is `whole`, each of the person's blocks is one passage. */
export const privacyOf = perNote((note): { whole: boolean; passages: PrivatePassage[] } => {
  if (!mentionsPrivate(note)) return { whole: false, passages: [] }
  if (!isWhollyPrivate(note)) return { whole: false, passages: taggedPassages(note) }
  const passages = note.blocks.flatMap((block) => {
    const [text, line] = [textOf(note, block).trimEnd(), lineAt(note, block.bodyStart)]
    return isAiBlock(block) || !text
      ? []
      : { block: block.key, line, lastLine: line + text.split('\n').length - 1, text }
  })
  return { whole: true, passages }
})

/** Whether none of a note may be shown. */
export const isPrivateNote = (note: Note): boolean => privacyOf(note).whole

/** The same for a text that is no note of ours, such as a file to import. */
export const privacyOfText = (text: string) => privacyOf(parseNote(Buffer.from(text)))

/** Each passage's first line becomes `WITHHELD` and the others empty, so every line keeps its number. */
export function withholdLines(text: string, passages: PrivatePassage[]): string {
  const lines = linesOf(text)
  for (const { line, lastLine } of passages) {
    for (let at = line - 1; at < lastLine; at++)
      lines[at] = (lines[at] ?? '').replace(/^[^\r\n]*/, at === line - 1 ? WITHHELD : '')
  }
  return lines.join('')
}

/** A text that is not a whole note, such as a stored copy, without its tagged paragraphs. */
export function withholdText(text: string): string {
  if (!hasPrivateTag(text)) return text
  const shown = withholdLines(text, taggedPassages(parseNote(Buffer.from(text))))
  // What looks like front matter is no paragraph.
  return hasPrivateTag(shown) ? WITHHELD : shown
}
