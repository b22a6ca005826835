/** Which line of an edited text is which line of the text that it came from. */
import { diffArrays } from 'diff'

/** A line with something on it. Blank lines travel with the line below, so that paragraphs stay paragraphs. */
export interface Line {
  gap: string
  text: string
  eol: string
}

/** What one side did to the base. */
export interface Changes {
  /** Each base line as it is now; undefined if it was deleted. */
  now: (Line | undefined)[]
  /** The lines that were added above each base line. */
  added: Line[][]
}

/** Past this many moved lines, a comparison would take seconds. The lines then count as changed, and none is lost. */
const MAX_EDITS = 1000
const LOOK_AHEAD = 50

/** The last line is always empty, and holds the blank lines at the end. */
export function splitLines(text: string): Line[] {
  const lines: Line[] = []
  let gap = ''
  for (const [whole, line = '', eol = ''] of text.matchAll(/([^\r\n]*)(\r\n|\r|\n|$)/g)) {
    if (/[^ \t]/.test(line)) {
      lines.push({ gap, text: line, eol })
      gap = ''
    } else gap += whole
  }
  return [...lines, { gap, text: '', eol: '' }]
}

/** The index pairs of a longest common subsequence, then the two lengths. */
export function commonPairs(a: string[], b: string[]): [number, number][] {
  const alsoIn = (texts: string[], other: Set<string>) => texts.flatMap((text, at) => (other.has(text) ? [at] : []))
  const [left, right] = [alsoIn(a, new Set(b)), alsoIn(b, new Set(a))]
  const options = { comparator: (i: number, j: number) => a[i] === b[j], maxEditLength: MAX_EDITS }
  const pairs: [number, number][] = []
  let [i, j] = [0, 0]
  for (const { added, removed, count } of diffArrays(left, right, options) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++)
      pairs.push([left[i + step] ?? 0, right[j + step] ?? 0])
    if (!added) i += count
    if (!removed) j += count
  }
  return [...pairs, [a.length, b.length]]
}

/** How much of the shorter text the two share at their starts and ends. */
function likeness(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length)
  let [head, tail] = [0, 0]
  while (head < shorter && a[head] === b[head]) head += 1
  while (head + tail < shorter && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail += 1
  return (head + tail) / shorter
}

const isHint = (line: Line) => line.text.startsWith('<!-- hint:')

/** Pairs lines that went with lines that came in their place: the alike ones first, then the rest in order. */
function editedPairs(gone: Line[], come: Line[]): [number, number][] {
  const alike: [number, number][] = []
  gone.forEach((line, at) => {
    const from = (alike.at(-1)?.[1] ?? -1) + 1
    const scores = come.slice(from, from + LOOK_AHEAD).map((other) => likeness(line.text, other.text))
    const best = Math.max(0, ...scores)
    if (best >= 0.5) alike.push([at, from + scores.indexOf(best)])
  })
  const pairs: [number, number][] = []
  let [i, j] = [0, 0]
  for (const [nextI, nextJ] of [...alike, [gone.length, come.length] as const]) {
    // Typing over a hint is adding text, not changing a line.
    for (; i < nextI && j < nextJ; i++) if (!isHint(gone[i] as Line)) pairs.push([i, j++])
    if (nextI < gone.length) pairs.push([nextI, nextJ])
    ;[i, j] = [nextI + 1, nextJ + 1]
  }
  return pairs
}

export function changesTo(base: Line[], side: Line[]): Changes {
  const changes: Changes = { now: base.map(() => undefined), added: base.map(() => []) }
  const texts = (lines: Line[]) => lines.slice(0, -1).map((line) => line.text)
  let placed = 0
  const pair = (at: number, sideAt: number) => {
    changes.added[at] = side.slice(placed, sideAt)
    changes.now[at] = side[sideAt]
    placed = sideAt + 1
  }
  let from = 0
  for (const [at, sideAt] of commonPairs(texts(base), texts(side))) {
    const sideFrom = placed
    for (const [i, j] of editedPairs(base.slice(from, at), side.slice(sideFrom, sideAt))) pair(from + i, sideFrom + j)
    pair(at, sideAt)
    from = at + 1
  }
  return changes
}
