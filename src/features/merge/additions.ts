/** Puts together what two machines added at the same place. */
import { openingOf } from '../../document/line-marks.ts'
import { paragraphsOf } from '../../document/paragraphs.ts'
import { commonPairs, type Line } from './align.ts'

/** A paragraph, list item, table row or heading: what the other side's text must not land inside. */
type Passage = Line[] & { isHeading?: boolean }

const opening = (passage: Passage | undefined) => passage?.[0]?.text ?? ''
const wording = (passage: Passage) => passage.map((line) => `${line.text}\n`).join('')
export const isItem = (text: string): boolean => text.startsWith('|') || openingOf(text).isItem

function passagesOf(lines: Line[], eachLine: boolean): Passage[] {
  if (eachLine) return lines.map((line) => [line])
  const texts = lines.map(({ gap, text }) => (gap ? `\n${text}` : text))
  const starts = new Map(paragraphsOf(texts.join('\n')).map(({ line, kind }) => [line, kind]))
  const passages: Passage[] = []
  let number = 0
  for (const line of lines) {
    number += line.gap ? 2 : 1
    const [open, kind] = [passages.at(-1), starts.get(number)]
    // These lines are cut out of a note, so one that is indented may belong to an item above them.
    if (open && (!kind || /^[ \t]/.test(line.text))) open.push(line)
    else passages.push(Object.assign([line], { isHeading: kind === 'heading' }))
  }
  return passages
}

/** Sorts `- 09:30 …` lines, with the small hours after the evening when the day starts late. */
function timeOf(passage: Passage | undefined, dayStartsAt: string): string | undefined {
  const { time } = openingOf(opening(passage))
  return time && `${time < dayStartsAt ? 1 : 0}${time}`
}

/** Keeps each side's order. Theirs was synced first, so it goes first unless the times say otherwise. */
function interleave(ours: Passage[], theirs: Passage[], dayStartsAt: string): Passage[] {
  const merged: Passage[] = []
  let [i, j] = [0, 0]
  while (i < ours.length && j < theirs.length) {
    const [mine, other] = [ours[i] as Passage, theirs[j] as Passage]
    const [myTime, otherTime] = [timeOf(mine, dayStartsAt), timeOf(other, dayStartsAt)]
    const [shorter, longer] = mine.length > other.length ? [other, mine] : [mine, other]
    if (shorter.every((line, at) => line.text === longer[at]?.text)) {
      merged.push(longer)
      ;[i, j] = [i + 1, j + 1]
    } else if (other.isHeading || (myTime && otherTime && myTime < otherTime)) {
      // Text stays under the heading that it was written under, which may be a private one.
      if (mine.isHeading) break
      merged.push(mine)
      i += 1
    } else if (mine[0]?.gap === '' && other[0]?.gap !== '' && !isItem(opening(mine)) && !mine.isHeading) {
      // Ours carries on the paragraph above.
      merged.push(mine)
      i += 1
    } else {
      merged.push(other)
      j += 1
    }
  }
  return [...merged, ...theirs.slice(j), ...ours.slice(i)]
}

export interface Layout {
  eol: string
  dayStartsAt: string
  /** For front matter and lists of file names, where there are no paragraphs to keep apart. */
  eachLine?: boolean
}

/** Everything that either side added, and once what both did. Paragraphs stay apart: each is one piece of feedback. */
export function bothAdditions(ours: Line[], theirs: Line[], { eol, dayStartsAt, eachLine = false }: Layout): Line[] {
  if (ours.length === 0 || theirs.length === 0) return [...ours, ...theirs]
  const [mine, other] = [passagesOf(ours, eachLine), passagesOf(theirs, eachLine)]
  const runs: Passage[][] = []
  let [i, j] = [0, 0]
  for (const [nextI, nextJ] of commonPairs(mine.map(wording), other.map(wording))) {
    runs.push(interleave(mine.slice(i, nextI), other.slice(j, nextJ), dayStartsAt), mine.slice(nextI, nextI + 1))
    ;[i, j] = [nextI + 1, nextJ + 1]
  }
  const above = new Map<Passage, string | undefined>()
  for (const side of [mine, other])
    for (const [at, passage] of side.entries()) above.set(passage, side[at - 1]?.at(-1)?.text)

  return runs.flat().flatMap((passage, at, passages) => {
    const [first, ...rest] = passage
    const previous = passages[at - 1]
    if (!first || !previous || eachLine || above.get(passage) === previous.at(-1)?.text) return passage
    const oneList = isItem(first.text) && opening(previous)[0] === first.text[0]
    return [{ ...first, gap: oneList ? '' : first.gap || eol }, ...rest]
  })
}
