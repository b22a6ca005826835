/** How far a private tag reaches from the paragraph that holds it. */
import { markdownOf } from './markdown.ts'
import { lineBreaks } from './note.ts'
import { type Paragraph, paragraphsOf } from './paragraphs.ts'
import { hasPrivateTag, SPLIT_TAG, withoutPrivateMarks } from './private-marks.ts'

const TAG = /[#＃@＠](?:[\w/\u00c0-\u1fff\u3040-\ud7af-]+|\[\[[^\]\n]*\]\])/g
const LETTER = /[a-z\d\u00c0-\u1fff\u3040-\ud7af]/i

export const isSplitTag = ({ text }: Paragraph) => SPLIT_TAG.test(text) || /^# private\s*$/i.test(text)

/** Whether it says nothing but that something is private, in any spelling and among any other tags. */
function isLoneTag(unit: Paragraph): boolean {
  if (isSplitTag(unit)) return true
  if (!['text', 'html', 'row'].includes(unit.kind) || !hasPrivateTag(unit.text)) return false
  const rest = withoutPrivateMarks(unit.text.replace(TAG, ''))
  return !LETTER.test(rest.replace(/^\W*(?:tags?|标签)\W/i, ''))
}

export interface Unit extends Paragraph {
  /** The last line of a comment that it leaves open. */
  commentEnd?: number
}

/** A text's paragraphs. A heading inside a comment is seen by no reader, so unless it is tagged it counts as none. */
export function unitsOf(text: string, firstLine = 1): Unit[] {
  const units = paragraphsOf(text, firstLine)
  if (!/%%|<!--(?!.{0,300}-->)/.test(text)) return units
  const comments: { first: number; last: number }[] = []
  let [line, offset] = [firstLine, 0]
  for (const { from, to } of markdownOf(text).spans.filter(({ kind }) => kind === 'comment')) {
    const first = line + lineBreaks(text.slice(offset, from))
    line = first + lineBreaks(text.slice(from, to))
    offset = to
    if (line > first) comments.push({ first, last: line })
  }
  return units.map((unit, at) => {
    const commentEnd = comments.find(({ first, last }) => first <= unit.lastLine && unit.lastLine < last)?.last
    const isHidden =
      unit.level > 0 &&
      comments.some(({ first, last }) => first < unit.line && unit.line <= last) &&
      !hasPrivateTag(unit.text) &&
      !tagsHeading(unit, units[at + 1])
    return { ...unit, commentEnd, ...(isHidden && { kind: 'text', level: 0 }) }
  })
}

/** Not every heading was meant as one: a `---` may be a rule below a sentence, and `# run` a tag that a linter split. */
export function endsSection({ level, text }: Paragraph, section: Paragraph): boolean {
  if (level === 0 || level > section.level) return false
  if (text.startsWith('#')) return !(section.level > 1 && /^# [a-z]/.test(text))
  const [words = '', underline = '', ...more] = text.split('\n').map((line) => line.trim())
  if (underline.startsWith('=')) return true
  const isRuled = section.text.startsWith('#') && underline.length < words.length && /[ \u3040-\u9fff]/.test(words)
  return more.length === 0 && !isRuled && words.length <= 60 && !/[.!?…。！？]$/.test(words)
}

/** Where the unit at `start` ends, with the rest of its list or table. */
function endOfGroup(units: Paragraph[], start: number): number {
  let end = start + 1
  while (end < units.length && units[end]?.groupLine === units[start]?.groupLine) end++
  return end
}

const BELONGS_TO_LEAD_IN = ['item', 'row', 'quote', 'code']
/** What `note add` writes, which is an entry of its own. */
const TIMED_LINE = /^[-*+] \d\d:\d\d /
/** Lists and formulas that Markdown takes for plain paragraphs. */
const TYPED_BLOCK = /^(?:\d{1,3}[、．）]|[•·・]|\$\$)/
const indentOf = (unit: Paragraph | undefined) => unit?.text.search(/\S/) ?? 0
const isHint = (unit: Paragraph | undefined) => unit?.text.startsWith('<!-- hint:')
const touches = (above: Paragraph | undefined, below: Paragraph | undefined) =>
  above?.lastLine === (below?.line ?? 0) - 1 && ![above, below].some((unit) => unit?.kind === 'heading' || isHint(unit))

/** A folded part is one passage, however many blank lines and further folds it holds. */
function endOfFold(units: Paragraph[], start: number): number {
  const count = (at: number, tag: RegExp) => units[at]?.text.match(tag)?.length ?? 0
  let depth = Number(count(start, /<details\b/gi) === 0)
  for (let at = start; at < units.length; at++) {
    depth += count(at, /<details\b/gi) - count(at, /<\/details>/gi)
    if (depth <= 0) return at + 1
  }
  return units.length
}

/** The units, as `[start, end)`, that the tag in one of them covers, sections apart. */
export function reach(units: Unit[], at: number): [number, number] {
  const unit = units[at] as Unit
  let [start, end] = [at, at + 1]
  // A paragraph of nothing but tags could be meant for the one above or the one below.
  if (isLoneTag(unit)) {
    const above = units[at - 1]
    if (above && above.kind !== 'heading')
      start = TIMED_LINE.test(above.text) ? at - 1 : units.findIndex(({ groupLine }) => groupLine === above.groupLine)
    if (units[end] && !isHint(units[end])) end = endOfGroup(units, end)
  }
  if (unit.kind === 'row' && unit.line === unit.groupLine && hasPrivateTag(unit.text)) end = endOfGroup(units, at)
  while ((units[end]?.line ?? Infinity) <= (unit.commentEnd ?? 0)) end += 1
  // Two spaces below `1.` are too few for Markdown, but not for whoever typed them.
  while (unit.kind === 'item' && indentOf(units[end]) > indentOf(unit)) end += 1
  if (unit.kind === 'item' || unit.kind === 'row') return [start, end]
  if (/^<(?:details|summary)\b/i.test(unit.text)) end = Math.max(end, endOfFold(units, at))
  while (units[start - 1]?.kind !== 'item' && touches(units[start - 1], units[start])) start -= 1
  // A formatter puts a blank line below a lead-in, so one makes no difference.
  const isLeadIn = units[end - 1]?.kind === 'text'
  const isLedIn = (at: number) =>
    isLeadIn &&
    (BELONGS_TO_LEAD_IN.includes(units[at]?.kind ?? '') || TYPED_BLOCK.test(units[at]?.text ?? '')) &&
    (units[at - 1]?.kind === 'text' || !TIMED_LINE.test(units[at]?.text ?? ''))
  while (isLedIn(end) || touches(units[end - 1], units[end])) end = endOfGroup(units, end)
  return [start, end]
}

/** A line of nothing but tags, right below a heading of the person's, tags that heading. */
export const tagsHeading = (heading: Paragraph, below: Paragraph | undefined) =>
  heading.level > 0 &&
  !/^# [a-z]/.test(heading.text) &&
  below !== undefined &&
  isLoneTag({ ...below, text: below.text.split('\n', 1)[0] ?? '' })
