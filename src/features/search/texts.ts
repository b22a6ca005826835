/** The parts of a note that a search looks at. */
import type { Day } from '../../core/days.ts'
import { isAiBlock, type Note } from '../../document/note.ts'
import { frontMatter, type Passage, passageOf } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { rowsOf } from '../ratings/rating-cells.ts'
import { LOGGED_REMARKS, TABLE_REMARKS, writingDigests } from '../ratings/writing.ts'
import { isTracked, mentionsOf } from '../trackers/mentions.ts'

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
  const passages = blocks.map((block) => withoutTableFrame(passageOf(note, block))).filter(({ text }) => text.trim())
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

/** The person's or the AI's text in each note, a year at a time, newest first. */
export function* textsIn(folder: Journal, ai: boolean, from?: Day, to?: Day): Generator<DayText[]> {
  const digest = (note: Note, withheld: boolean) => {
    const trackers = [
      ...new Set(
        mentionsOf(note)
          .filter(isTracked)
          .map(({ name }) => name),
      ),
    ]
    return { passages: searchedPassages(note, ai), trackers, withheld }
  }
  const name = `search-${ai ? 'ai' : 'own'}`
  for (const year of writingDigests(folder, { name, digest, ai }, from, to)) {
    yield year.map(([date, text]) => ({ date, ...text }))
  }
}
