/** A note as it goes outside: with no sign that its day was flagged. */
import { isAiBlock, type Note, parseNote } from '../document/note.ts'
import { WITHHELD } from '../document/private.ts'

/** The care block goes whole, and of the AI's other blocks each line that `tells`. The person's words stay. */
export function withoutFlag(note: Note, tells: ((text: string) => boolean) | undefined): Note {
  if (!tells && !note.blocks.some(({ key }) => key === 'ai:care')) return note
  const parts = note.blocks.flatMap((block, at) => {
    const start = at === 0 ? 0 : block.start
    if (block.key === 'ai:care') return []
    if (!tells || !isAiBlock(block)) return note.bytes.subarray(start, block.end)
    const text = note.bytes.toString('utf8', block.contentStart, block.end)
    const kept = text.replace(/[^\r\n]+/g, (line) => (tells(line) ? WITHHELD : line))
    return [note.bytes.subarray(start, block.contentStart), Buffer.from(kept)]
  })
  const bytes = Buffer.concat(parts)
  return bytes.equals(note.bytes) ? note : { ...note, ...parseNote(bytes) }
}
