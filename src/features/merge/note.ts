/** Merges a note block by block. Texts are one character a byte, so that any encoding comes through as it was. */

import { BLOCK_ORDER } from '../../document/edit.ts'
import { propertiesOf, splitFrontMatter } from '../../document/front-matter.ts'
import { BOM, blockText, findBlock, type Note, PREAMBLE, parseNote, withLf } from '../../document/note.ts'
import type { Layout } from './additions.ts'
import { TWO_VERSIONS } from './marks.ts'
import { keepingPrivate } from './privacy.ts'
import { bothChanged, changedSide, mapSides, mergeText, type Sides } from './text.ts'

export interface NoteMerge {
  dayStartsAt: string
  /** A new note for the day, which stands in for the base where each machine made its own. */
  template?: Buffer
  /** When etrace wrote this text into an AI block; undefined if it did not, so that it may be the person's. */
  writtenAt(key: string, text: string): number | undefined
}

export interface MergedNote {
  bytes: Buffer
  conflicts: number
  /** The losing AI blocks that etrace did not write. They are to be set aside. */
  displaced: { key: string; text: string }[]
}

const blocksOf = (note: Note) =>
  new Map(note.blocks.map((block) => [block.key, note.bytes.toString('latin1', block.start, block.end)]))

/** Front matter is merged by itself, since it counts only at the very top: `private: true` must stay there. */
function mergeTop(texts: Sides<string>, layout: Layout): { text: string; conflicts: number } {
  if (!bothChanged(texts)) return { text: changedSide(texts), conflicts: 0 }
  const parts = mapSides(texts, (whole) => {
    const bom = whole.startsWith(BOM) ? BOM : ''
    return { bom, ...splitFrontMatter(whole.slice(bom.length)) }
  })
  // Where a side wrote above the front matter, those lines are still there, as plain text.
  if (parts.base.open && !(parts.ours.open && parts.theirs.open)) return mergeText(texts, layout)
  const part = (name: keyof typeof parts.base) => mapSides(parts, (side) => side[name])
  const yaml = mergeText(part('yaml'), { ...layout, eachLine: true })
  const body = mergeText(part('body'), layout)
  const repeats = (latin1: string) => {
    const { fields, values } = propertiesOf(withLf(Buffer.from(latin1, 'latin1').toString()))
    return fields.length - Object.keys(values).length
  }
  const clash =
    yaml.conflicts > 0 || repeats(yaml.text) > Math.max(repeats(parts.ours.yaml), repeats(parts.theirs.yaml))
  const { open, close } = parts.ours.open ? parts.ours : parts.theirs
  const front = yaml.text || changedSide(part('open')) ? open + yaml.text + close : ''
  const rest = (clash ? TWO_VERSIONS.above + layout.eol : '') + body.text
  return {
    text: changedSide(part('bom')) + (rest ? withLineEnd(front, layout.eol) : front) + rest,
    conflicts: body.conflicts + Number(clash),
  }
}

const withLineEnd = (text: string, eol: string) => (/[^\r\n]$/.test(text) && text !== BOM ? text + eol : text)

/** A block's marker and heading. */
function topOf(note: Note, key: string): string {
  const block = findBlock(note, key)
  return block ? note.bytes.toString('latin1', block.start, block.contentStart) : ''
}

/** A heading is one line, so what two machines typed on it goes side by side. */
function mergeHeading(tops: Sides<string>): string {
  if (!bothChanged(tops)) return changedSide(tops)
  const words = mapSides(tops, (top) => top.trimEnd().split(/(?=[ \t])/))
  const known = new Set([...words.base, ...words.theirs])
  const typed = words.ours.filter((word) => !known.has(word) && !/[\r\n]/.test(word))
  return tops.theirs.replace(/(?=[\r\n]*$)/, () => typed.join(''))
}

/** The order of the side that has more blocks, with each of the other's put above the block that follows it there. */
function blockOrder(ours: string[], theirs: string[]): string[] {
  const [order, other] = ours.length >= theirs.length ? [[...ours], theirs] : [[...theirs], ours]
  const rank = (key: string) => (BLOCK_ORDER as readonly string[]).indexOf(key)
  let below = order.length
  for (const key of other.toReversed()) {
    if (!order.includes(key)) {
      while (key.startsWith('ai:') && order[below - 1]?.startsWith('ai:') && rank(order[below - 1] ?? '') > rank(key))
        below -= 1
      order.splice(below, 0, key)
    }
    below = order.indexOf(key)
  }
  return order
}

/** A block that both sides made from the template has the template's lines in common, whatever was filled in. */
function assumedBase(template: string | undefined, ours: string, theirs: string): string {
  const firstLine = template?.split('\n').slice(2).find(Boolean)
  return template && firstLine && ours.includes(firstLine) && theirs.includes(firstLine) ? template : ''
}

export function mergeNote(files: Sides<Buffer>, { dayStartsAt, template, writtenAt }: NoteMerge): MergedNote {
  const notes = mapSides(files, parseNote)
  const layout = { eol: notes.ours.eol, dayStartsAt }
  const merged: MergedNote = { bytes: files.ours, conflicts: 0, displaced: [] }
  const counted = ({ text, conflicts }: { text: string; conflicts: number }) => {
    merged.conflicts += conflicts
    return text
  }
  // Where a marker is damaged, nobody can say which text is the AI's, so all of it is treated as the person's.
  if (Object.values(notes).some((note) => note.problems.length > 0)) {
    const whole = mapSides(files, (bytes) => bytes.toString('latin1'))
    merged.bytes = keepingPrivate(notes, Buffer.from(counted(mergeTop(whole, layout)), 'latin1'))
    return merged
  }

  const laterAiBlock = (key: string, block: Sides<string>) => {
    const [ours, theirs] = (['ours', 'theirs'] as const).map((side) => {
      const text = blockText(notes[side], key)
      return { raw: block[side], text, at: writtenAt(key, text) }
    }) as [AiVersion, AiVersion]
    const base = blockText(notes.base, key)
    const oursWins = theirs.text === base || (ours.text !== base && (ours.at ?? 0) > (theirs.at ?? 0))
    const [winner, loser] = oursWins ? [ours, theirs] : [theirs, ours]
    if (loser.at === undefined && !['', base, winner.text].includes(loser.text))
      merged.displaced.push({ key, text: loser.text })
    if (!winner.raw || !loser.raw) return winner.raw || loser.raw
    // Writing a block leaves its heading alone, so words that the person typed there stay.
    const tops = mapSides(notes, (note) => topOf(note, key))
    const content = winner.raw.slice((oursWins ? tops.ours : tops.theirs).length)
    return withLineEnd(mergeHeading(tops), layout.eol) + content
  }

  const blocks = mapSides(notes, blocksOf)
  const fresh = template && blocksOf(parseNote(template))
  const mergeBlock = (key: string): string => {
    const block = mapSides(blocks, (side) => side.get(key) ?? '')
    if (!bothChanged(block)) return changedSide(block)
    if (key.startsWith('ai:')) return laterAiBlock(key, block)
    if (key === PREAMBLE) return counted(mergeTop(block, layout))
    block.base ||= assumedBase(fresh?.get(key), block.ours, block.theirs)
    const markers = mapSides(block, (text) => /^[^\r\n]*(?:\r\n|\r|\n)?/.exec(text)?.[0] ?? '')
    const below = mapSides(block, (text) => text.replace(/^[^\r\n]*(?:\r\n|\r|\n)?/, ''))
    return withLineEnd(markers.ours || markers.theirs, layout.eol) + counted(mergeText(below, layout))
  }
  const texts = blockOrder([...blocks.ours.keys()], [...blocks.theirs.keys()])
    .map(mergeBlock)
    .filter(Boolean)
  const joined = texts.map((text, at) => (at < texts.length - 1 ? withLineEnd(text, layout.eol) : text)).join('')
  merged.bytes = keepingPrivate(notes, Buffer.from(joined, 'latin1'))
  return merged
}

interface AiVersion {
  raw: string
  text: string
  at: number | undefined
}
