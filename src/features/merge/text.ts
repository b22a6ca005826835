/** A three-way merge of the person's text that drops no line which either side added or changed. */
import { bothAdditions, isItem, type Layout } from './additions.ts'
import { type Changes, changesTo, type Line, splitLines } from './align.ts'
import { TWO_VERSIONS } from './marks.ts'

/** The same thing where two histories parted, and on this machine and the remote now. */
export interface Sides<T> {
  base: T
  ours: T
  theirs: T
}

export const mapSides = <T, U>({ base, ours, theirs }: Sides<T>, change: (side: T) => U): Sides<U> => ({
  base: change(base),
  ours: change(ours),
  theirs: change(theirs),
})

/** The side that changed; ours if both did. */
export const changedSide = <T>({ base, ours, theirs }: Sides<T>): T => (ours === base ? theirs : ours)
export const bothChanged = <T>({ base, ours, theirs }: Sides<T>): boolean =>
  ours !== base && theirs !== base && ours !== theirs

const isRow = (text: string) => text.startsWith('|')

/** A table row whose cells were filled in on different machines is no conflict. */
function mergeRow(row: Sides<string>): string | undefined {
  const { base, ours, theirs } = mapSides(row, (text) => (isRow(text) ? text.split(/(?<!\\)\|/) : []))
  if (base.length === 0 || ours.length !== base.length || theirs.length !== base.length) return undefined
  const cells = base.map((cell, at) => ({ base: cell, ours: ours[at] ?? '', theirs: theirs[at] ?? '' }))
  if (cells.some((cell) => bothChanged(mapSides(cell, (text) => text.trim())))) return undefined
  return cells.map((cell) => (cell.ours.trim() === cell.base.trim() ? cell.theirs : cell.ours)).join('|')
}

/** One line, none if it was deleted, or two if the sides disagree. A change outlives a deletion. */
function versionsOf(base: Line, ours: Line | undefined, theirs: Line | undefined): Line[] {
  if (!ours || !theirs) return [ours, theirs].filter((line): line is Line => !!line && line.text !== base.text)
  const field = (name: keyof Line) => mapSides({ base, ours, theirs }, (line) => line[name])
  const text = bothChanged(field('text')) ? mergeRow(field('text')) : changedSide(field('text'))
  if (text === undefined) return [theirs, { ...ours, gap: isItem(ours.text) ? '' : ours.gap }]
  return [{ gap: changedSide(field('gap')), text, eol: changedSide(field('eol')) }]
}

/** Whether a side has the other's version of a line beside its own, as it does after an earlier merge. */
const holdsBeside = (side: Changes, version: Line | undefined, at: number) =>
  side.added.slice(at, at + 2).some((lines) => lines.some((line) => line.text === version?.text))

export function mergeText(texts: Sides<string>, layout: Layout): { text: string; conflicts: number } {
  if (!bothChanged(texts)) return { text: changedSide(texts), conflicts: 0 }
  const lines = mapSides(texts, splitLines)
  const [ours, theirs] = [changesTo(lines.base, lines.ours), changesTo(lines.base, lines.theirs)]
  const merged: Line[] = []
  let conflicts = 0
  let markOwed = false
  const add = (line: Line) => {
    // A mark inside a table would end it, so it waits for the last row.
    if (markOwed && (line.gap !== '' || !isRow(line.text))) {
      merged.push({ gap: '', text: TWO_VERSIONS.above, eol: layout.eol })
      markOwed = false
    }
    merged.push(line)
  }
  lines.base.forEach((line, at) => {
    const added = bothAdditions(ours.added[at] ?? [], theirs.added[at] ?? [], layout)
    added.forEach(add)
    let versions = versionsOf(line, ours.now[at], theirs.now[at])
    if (versions.length > 1 && holdsBeside(ours, theirs.now[at], at)) versions = versions.slice(1)
    else if (versions.length > 1 && holdsBeside(theirs, ours.now[at], at)) versions = versions.slice(0, 1)
    const [first, second] = versions
    if (!first) return
    // The space above a line is as the side that wrote just above it left it.
    const last = added.at(-1)?.text
    const gap = [ours, theirs].find((side) => last && side.added[at]?.at(-1)?.text === last)?.now[at]?.gap ?? first.gap
    const markAbove = second && !layout.eachLine && !isRow(first.text)
    if (markAbove) add({ gap, text: TWO_VERSIONS.below, eol: layout.eol })
    add({ ...first, gap: markAbove ? '' : gap })
    if (!second) return
    add(second)
    conflicts += 1
    markOwed ||= !markAbove && !layout.eachLine
  })
  const ending = (line: Line, at: number) => {
    const next = merged[at + 1]
    return line.eol || (next?.text || next?.gap ? layout.eol : '')
  }
  return { text: merged.map((line, at) => line.gap + line.text + ending(line, at)).join(''), conflicts }
}
