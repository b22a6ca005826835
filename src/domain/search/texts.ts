/** The parts of a note that a search looks at. */
import { isAiBlock, type Note } from '../notes/note.ts'
import { frontMatter, type Passage, passageOf } from '../notes/words.ts'

export const FRONT_MATTER = 'front-matter'

/** The header, rule and row names of a rating table are the template's words. */
const TABLE_FRAME = /^\|.*\n\|[-:| ]+$|^\|[^|\n]*\|[| ]*/gm

function personsPassage(passage: Passage): Passage {
  if (passage.block === 'user:pad-self' || passage.block === 'user:g-self') {
    passage.text = passage.text.replace(TABLE_FRAME, (frame) => (frame.includes('\n') ? '\n' : ''))
  }
  return passage
}

export function searchedPassages(note: Note, ai: boolean): Passage[] {
  const blocks = note.blocks.filter((block) => isAiBlock(block) === ai)
  const passages = blocks.map((block) => personsPassage(passageOf(note, block)))
  const yaml = ai ? undefined : frontMatter(note)
  return yaml ? [{ block: FRONT_MATTER, line: 2, text: yaml }, ...passages] : passages
}
