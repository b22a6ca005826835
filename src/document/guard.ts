/** The one check that every commit passes: the person's text is still there. */

import { HEADINGS } from './headings.ts'
import { isAiBlock, type Note } from './note.ts'

/**
 * What a command may do to the person's text. By default, nothing. `inserts` adds to it. `rewrites` (a merge or repair)
 * may do more, once the note as it was is kept in git or `recovered/`. An undo `takes-back`, and its history keeps the
 * words. `erases` leaves no copy anywhere.
 */
export type TextPolicy = 'inserts' | 'rewrites' | 'takes-back' | 'erases'

const OUR_HEADINGS = new Set(
  Object.values(HEADINGS).flatMap((label) => Object.values(label).map((text) => `## ${text}`)),
)

const personsBlocks = (note: Note) =>
  new Map(
    note.blocks
      .filter((block) => !isAiBlock(block))
      .map((block) => [block.key, note.bytes.subarray(block.start, block.end)]),
  )

function holdsInOrder(after: Buffer, before: Buffer): boolean {
  let found = 0
  for (const byte of after) if (byte === before[found]) found += 1
  return found === before.length
}

/** A last line may gain its line end when a block is added below it. */
const onlyGainedLineEnds = (after: Buffer, before: Buffer) =>
  after.subarray(0, before.length).equals(before) && /^[\r\n]*$/.test(after.toString('latin1', before.length))

function isEmptyBlock(bytes: Buffer): boolean {
  const body = bytes.toString().replace(/^.*/, '').trim()
  return body === '' || OUR_HEADINGS.has(body)
}

/** The keys of the person's blocks that changed in a way that the policy does not allow. */
export function violations(before: Note, after: Note, policy?: 'inserts'): string[] {
  const was = personsBlocks(before)
  const is = personsBlocks(after)
  const kept = policy === 'inserts' ? holdsInOrder : onlyGainedLineEnds
  const changed = [...was].filter(([key, bytes]) => !kept(is.get(key) ?? Buffer.alloc(0), bytes))
  const forged = [...is].filter(([key, bytes]) => !policy && !was.has(key) && !isEmptyBlock(bytes))
  return [...changed, ...forged].map(([key]) => key)
}
