/** Restores a damaged or lost marker where there is no doubt what it was. */

import { HEADINGS } from './headings.ts'
import { BOM, markerOf, type Note } from './note.ts'

/** A line that holds a marker's words and only punctuation besides, as autocorrect or a slip of the hand leaves it. */
const ONLY_A_MARKER = /^[\s<!\-–—\\]*trace\s*:\s*((?:ai|user)\s*:\s*[a-z]+(?:-self)?|verbatim)[\s>\-–—→\\]*$/i

/** The note's bytes, one to a character, and the lines that were restored. */
export function restoreMarkers(note: Note): { latin1: string; lines: number[] } {
  const raw = note.bytes.toString('latin1')
  const start = raw.startsWith(BOM) ? BOM : ''
  // Lines and their ends alternate.
  const parts = raw.slice(start.length).split(/(\r\n|\r|\n)/)
  const guesses = note.problems.map(({ line, lost }) => {
    const text = Buffer.from(parts[2 * line - 2] ?? '', 'latin1').toString()
    const key = lost ?? ONLY_A_MARKER.exec(text)?.[1]?.replace(/\s/g, '').toLowerCase()
    return { line, key, staysBelow: lost !== undefined && !text.startsWith('<!--') }
  })
  const lines = guesses.flatMap(({ line, key, staysBelow }) => {
    const known = Object.keys(HEADINGS).find((candidate) => candidate === key)
    const isMarked = note.blocks.some((block) => block.key === known && block.start < block.bodyStart)
    if (!known || isMarked || guesses.filter((other) => other.key === key).length > 1) return []
    parts[2 * line - 2] = markerOf(known) + (staysBelow ? note.eol + parts[2 * line - 2] : '')
    return line
  })
  return { latin1: start + parts.join(''), lines }
}
