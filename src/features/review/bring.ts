/** The passages that the person tagged `#bring`, to have at hand in an appointment. */
import type { Day } from '../../core/days.ts'
import { documentOf } from '../../document/document.ts'
import { plainText } from '../../document/line-marks.ts'
import type { Paragraph } from '../../document/paragraphs.ts'
import { WITHHELD } from '../../document/private.ts'
import type { Journal } from '../../journal/journal.ts'
import { writingDays, writingOf } from '../ratings/writing.ts'
import { mentionsIn } from '../trackers/mentions.ts'

const TAG = /[#＃]bring(?![\p{L}\p{N}_/-]):?[ \t]*/giu

type Placed = Paragraph & { block: string }

const isTagged = ({ text, kind }: Placed) =>
  kind !== 'code' && text.search(TAG) >= 0 && mentionsIn(text).some(({ name }) => name === 'bring')

/** A heading brings its section, and a line of text the list that starts right under it. */
function isUnder(tagged: Placed, next: Placed): boolean {
  if (next.block !== tagged.block) return false
  if (tagged.kind === 'heading') return next.kind !== 'heading' || next.level > tagged.level
  return tagged.kind === 'text' && next.kind === 'item' && next.groupLine === tagged.lastLine + 1
}

function passagesIn(paragraphs: Placed[]): string[] {
  const passages: Placed[][] = []
  let open: Placed | undefined
  for (const paragraph of paragraphs) {
    if (open && isUnder(open, paragraph)) passages.at(-1)?.push(paragraph)
    else {
      open = isTagged(paragraph) ? paragraph : undefined
      if (open) passages.push([open])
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
