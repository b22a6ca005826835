/** The parts of a note that a search looks at. */
import type { Day } from '../../core/days.ts'
import { isAiBlock, type Note } from '../../document/note.ts'
import { frontMatter, type Passage, passageOf } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { publicNote } from '../../journal/privacy.ts'
import { withholdQuotes } from '../loop/quotes.ts'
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

/** The person's or the AI's text in each note, a year at a time, newest first. An agent gets none that is private. */
export function* textsIn(folder: Journal, ai: boolean, from?: Day, to?: Day): Generator<DayText[]> {
  const digest = (whole: Note) => {
    const note = folder.audience === 'agent' ? publicNote(whole) : whole
    const trackers = [
      ...new Set(
        mentionsOf(note)
          .filter(isTracked)
          .map(({ name }) => name),
      ),
    ]
    return { passages: searchedPassages(note, ai), trackers, withheld: note !== whole }
  }
  const name = `search-${ai ? 'ai' : 'own'}-${folder.audience}`
  // This depends on other notes, so it cannot be kept with the digest.
  const shown = (passage: Passage) =>
    passage.block === 'ai:questions' ? { ...passage, text: withholdQuotes(folder, passage.text) } : passage
  for (const year of writingDigests(folder, { name, digest }, from, to)) {
    const days = year.map(([date, text]) => ({ date, ...text }))
    yield ai && folder.audience === 'agent' ? days.map((day) => ({ ...day, passages: day.passages.map(shown) })) : days
  }
}
