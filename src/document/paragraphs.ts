/** A note's lines, grouped into the units that can be marked private. */
import { fenceAfter } from './prose.ts'

const MARKER = /^\ufeff?<!-- trace:\S+ -->\s*$/
const HEADING = /^\ufeff?(#{1,6})[ \t]/
const ITEM = /^(?:[-*+][ \t]|\d{1,9}[.)][ \t]|\|)/
const ONLY_TAGS = /^\s*[#＃][\w/-]+(?:\s+[#＃][\w/-]+)*\s*$/

type Kind = 'blank' | 'marker' | 'heading' | 'item' | 'indented' | 'text'

function kindsOf(lines: string[]): Kind[] {
  let fence = ''
  return lines.map((line) => {
    if (MARKER.test(line)) {
      fence = ''
      return 'marker'
    }
    const inFence = fence !== ''
    fence = fenceAfter(fence, line)
    if (line.trim() === '') return inFence ? 'text' : 'blank'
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

/** With their line ends. */
export const linesOf = (text: string): string[] => text.split(/(?<=\n|\r(?!\n))/)

/**
 * The lines, as `[start, end)`, of each paragraph that passes a test. A heading brings its section with it. A paragraph
 * of nothing but tags could be meant for the one above or the one below, and brings both.
 */
export function paragraphsWhere(lines: string[], test: (paragraph: string) => boolean): [number, number][] {
  const kinds = kindsOf(lines)
  const ranges: [number, number][] = []
  let above: [number, number] | undefined
  let belowTags = false
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    if (kinds[start] === 'marker') [above, belowTags] = [undefined, false]
    if (kinds[start] === 'blank' || kinds[start] === 'marker') continue
    if (kinds[start] !== 'heading') end = endOfParagraph(kinds, start)
    const text = lines.slice(start, end).join('')
    const passes = test(text)
    const taken = passes || belowTags
    belowTags = passes && ONLY_TAGS.test(text)
    if (belowTags && above) ranges.push(above)
    if (passes && kinds[start] === 'heading') end = endOfSection(lines, kinds, start)
    if (taken) ranges.push([start, end])
    above = taken || kinds[start] === 'heading' ? undefined : [start, end]
  }
  return ranges
}
