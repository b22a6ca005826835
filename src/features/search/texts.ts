/** The parts of a note that a search looks at. */
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { isAiBlock, type Note } from '../../document/note.ts'
import { frontMatter, type Passage, passageOf } from '../../document/words.ts'
import { digestOf, digestsOf, stretchesOf } from '../../journal/digests.ts'
import type { Journal } from '../../journal/journal.ts'
import { rowsOf } from '../ratings/rating-cells.ts'
import { LOGGED_REMARKS, remarksBeside, TABLE_REMARKS } from '../ratings/writing.ts'
import { isTracked, mentionsOf } from '../trackers/mentions.ts'
import { mayHold, openingsIn, signatureOf } from './signature.ts'

export const FRONT_MATTER = 'front-matter'

interface SearchedPassage extends Passage {
  /** The text as a match quotes it, where less than that is searched. */
  whole?: string
}

function withoutTableFrame({ block, line, text }: Passage): SearchedPassage {
  if (block === LOGGED_REMARKS) return { block, line: 0, text }
  if (block !== 'user:pad-self' && block !== 'user:g-self') return { block, line, text }
  // The header, rule and row names are the template's words.
  const lines = text.split('\n').map(() => '')
  for (const { line: at, cells, isHeader, isRow } of rowsOf({ block, line: 0, text }))
    if (!isHeader) lines[at] = cells.slice(isRow ? 1 : 0).join(' | ')
  return { block, line, text: lines.join('\n'), whole: text }
}

function searchedPassages(note: Note, ai: boolean): SearchedPassage[] {
  const blocks = note.blocks.filter((block) => isAiBlock(block) === ai && block.key !== TABLE_REMARKS)
  const hasText = ({ text }: Passage) => text.trim() !== ''
  const passages = blocks
    .map((block) => passageOf(note, block))
    .filter(hasText)
    .map(withoutTableFrame)
    .filter(hasText)
  const yaml = ai ? undefined : frontMatter(note)
  return yaml ? [{ block: FRONT_MATTER, line: 2, text: yaml }, ...passages] : passages
}

export interface DayText {
  date: Day
  passages: SearchedPassage[]
  /** The names of the day's trackers. */
  trackers: string[]
  withheld: boolean
}

/** Where more days of a year may match, its cached texts are quicker to read than the notes. */
const MOST_NOTES_OPENED = 40

function digesters(folder: Journal, ai: boolean) {
  const shared = { ai, beside: remarksBeside(folder) }
  const whose = ai ? 'ai' : 'own'
  const plain = (note: Note, withheld: boolean) => ({ passages: searchedPassages(note, ai), trackers: [], withheld })
  function tracked(note: Note, withheld: boolean) {
    const names = mentionsOf(note).flatMap((mention) => (isTracked(mention) ? mention.name : []))
    return { ...plain(note, withheld), trackers: [...new Set(names)] }
  }
  function signed(note: Note, withheld: boolean): string {
    const texts = searchedPassages(note, ai).map(({ text }) => text)
    return `${Number(withheld)}${signatureOf(texts.join('\n'))}`
  }
  return {
    plain: { ...shared, name: '', digest: plain },
    texts: { ...shared, name: `search-${whose}`, digest: tracked },
    signatures: { ...shared, name: `signatures-${whose}`, digest: signed },
  }
}

/**
 * The person's or the AI's text in each note, a year at a time, newest first. Given `words` that all must be there,
 * the trackers may be left out, and so may a day that lacks one of the words, unless some of it is withheld.
 */
export function* textsIn(
  folder: Journal,
  ai: boolean,
  from = FIRST_DAY,
  to = LAST_DAY,
  words = '',
): Generator<DayText[]> {
  const { plain, texts, signatures } = digesters(folder, ai)
  const openings = openingsIn(words)
  const isWithin = ([day]: [Day, unknown]) => day >= from && day <= to
  for (const year of stretchesOf(folder, texts, from, to)) {
    const signed = openings.length > 0 ? digestsOf(folder, signatures, year).filter(isWithin) : undefined
    const likely = new Set(signed?.filter((entry) => mayHold(entry[1].slice(1), openings)))
    if (!signed || likely.size > MOST_NOTES_OPENED)
      yield digestsOf(folder, texts, year)
        .filter(isWithin)
        .map(([date, text]) => ({ date, ...text }))
    else
      yield signed
        .filter((entry) => entry[1][0] === '1' || likely.has(entry))
        .map((entry) => {
          const text = likely.has(entry) ? digestOf(folder, plain, entry[0]) : undefined
          return { date: entry[0], passages: [], trackers: [], withheld: entry[1][0] === '1', ...text }
        })
  }
}
