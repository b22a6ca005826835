/** Text of the AI's that has lost its heading with its marker. Only the record of what etrace wrote gives it away. */
import type { Day } from '../../core/days.ts'
import {
  type BlockKey,
  contentOf,
  findBlock,
  isAiBlock,
  lineAt,
  lineBreaks,
  markerOf,
  type Note,
  withLf,
} from '../../document/note.ts'
import type { Journal } from '../../journal/journal.ts'
import { blockHash, blockLog } from '../../journal/write.ts'

/** Every run of paragraphs is tried, so only a block's last ones are looked at. A lost block joins the end of the one above. */
const MOST_PARAGRAPHS = 30

export interface Unmarked {
  line: number
  lost: BlockKey
  message: string
  /** Nothing of the person's follows it in its block, so a marker above it mends it. */
  endsBlock: boolean
}

/** Of one of the day's files. */
export function unmarkedIn(folder: Journal, day: Day, file: Note): Unmarked[] {
  const written = new Map(folder.records(blockLog, day).map(({ block, wording }) => [block, wording]))
  if (written.size === 0) return []
  const note = folder.readNote(day)
  const missing = new Map(
    [...written].flatMap(([key, wording]) => (note && findBlock(note, key) ? [] : [[wording, key]])),
  )
  missing.delete(blockHash(''))
  if (missing.size === 0) return []
  return file.blocks.flatMap((block) => {
    const text = isAiBlock(block) ? '' : withLf(contentOf(file, block))
    const paragraphs = [...text.matchAll(/^(?:#{1,6} .*|.*\S.*(?:\n.*\S.*)*)/gm)].slice(-MOST_PARAGRAPHS)
    return paragraphs.flatMap(({ index: start }, at) =>
      paragraphs.slice(at).flatMap(({ index, 0: last }) => {
        const lost = missing.get(blockHash(text.slice(start, index + last.length))) as BlockKey | undefined
        // A headline may be a line of the person's, word for word. So it tells only in its own place, above the journal.
        if (!lost || (lost === 'ai:headline' && block.start >= (findBlock(file, 'user:journal')?.start ?? 0))) return []
        const line = lineAt(file, block.contentStart) + lineBreaks(text.slice(0, start))
        const message = `the AI wrote this as ${lost}, and without its marker it passes for yours; put ${markerOf(lost)} above it, or reword it`
        return { line, lost, message, endsBlock: text.slice(index + last.length).trim() === '' }
      }),
    )
  })
}
