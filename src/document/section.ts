/** The part of a note that lies under one of the person's own headings. */
import { type Block, isAiBlock, type Note } from './note.ts'
import { linesOf, paragraphsOf } from './paragraphs.ts'
import { withoutFrontMatter } from './words.ts'

const wordsOf = (heading: string) =>
  (heading.split('\n')[0] ?? '')
    .replace(/^[\s#]+|[\s#:]+$|[*_]/g, '')
    .normalize('NFC')
    .toLowerCase()

/** It ends at the next heading of any level, or a rule above that: a line added further down would be under another. */
export function sectionUnder(note: Note, heading: string): Block | undefined {
  for (const block of note.blocks.filter((each) => !isAiBlock(each))) {
    const text = note.bytes.toString('utf8', block.bodyStart, block.end).replace(/\r\n?/g, '\n')
    const units = paragraphsOf(withoutFrontMatter(text), 1)
    const at = units.findIndex((unit) => unit.level > 0 && wordsOf(unit.text) === wordsOf(heading))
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
