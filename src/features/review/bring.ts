/** The passages that the person tagged `#bring`, to have at hand in an appointment. */
import type { Day } from '../../core/days.ts'
import { documentOf } from '../../document/document.ts'
import { plainText } from '../../document/line-marks.ts'
import { proseOf } from '../../document/markdown.ts'
import type { Paragraph } from '../../document/paragraphs.ts'
import { WITHHELD } from '../../document/private.ts'
import type { Journal } from '../../journal/journal.ts'
import { writingDays, writingOf } from '../ratings/writing.ts'

const TAG = /(?<![\w/&#])[#＃]bring(?![\p{L}\p{N}_/-]):?[ \t]*/giu

type Placed = Paragraph & { block: string }

const isTagged = ({ text, kind }: Placed) =>
  kind !== 'code' && text.search(TAG) >= 0 && proseOf(text, ['code', 'comment']).search(TAG) >= 0

/** A heading brings its section, and a line of text the list that starts right under it. */
function isUnder(tagged: Placed, next: Placed): boolean {
  if (next.block !== tagged.block) return false
  if (tagged.kind === 'heading') return next.kind !== 'heading' || next.level > tagged.level
  return tagged.kind === 'text' && next.kind === 'item' && next.groupLine === tagged.lastLine + 1
}

function passagesIn(paragraphs: Placed[]): string[] {
  const passages: Placed[][] = []
  let open: Placed | undefined
  for (const [at, paragraph] of paragraphs.entries()) {
    if (open && isUnder(open, paragraph)) passages.at(-1)?.push(paragraph)
    else {
      open = isTagged(paragraph) ? paragraph : undefined
      if (!open) continue
      // A tag on its own is for the paragraph above, unless a list follows it.
      const [above, below] = [paragraphs[at - 1], paragraphs[at + 1]]
      const isForAbove = open.text.replace(TAG, '').trim() === '' && !(below && isUnder(open, below))
      passages.push(isForAbove && above && passages.at(-1)?.at(-1) !== above ? [above] : [open])
    }
  }
  return passages.map((passage) =>
    plainText(passage.map(({ text }) => text).join('\n'))
      .replace(TAG, '')
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line !== '' && line !== WITHHELD)
      .join('\n'),
  )
}

export function passagesToBring(folder: Journal, from: Day, to: Day): { date: Day; text: string }[] {
  return writingDays(folder, from, to).flatMap((date) => {
    const note = writingOf(folder, date)
    const passages = note ? passagesIn(documentOf(note).paragraphs) : []
    return passages.filter(Boolean).map((text) => ({ date, text }))
  })
}
