/** The one reading of a note. Each part is worked out at its first use, so a command loads only the parsers it needs. */
import { once } from '../core/once.ts'
import { type Properties, propertiesOf } from './front-matter.ts'
import { type Markdown, markdownOf } from './markdown.ts'
import type { Note } from './note.ts'
import { type Paragraph, paragraphsOf } from './paragraphs.ts'
import { frontMatter, type Passage, personsPassages } from './words.ts'

export interface NoteDocument {
  /** The front matter's text, which starts on line 2; undefined if there is none. */
  readonly yaml: string | undefined
  readonly properties: Properties
  /** The person's prose, a block at a time: no template text, rating table or AI block. */
  readonly passages: Passage[]
  /** The same, with the spans and checkboxes of each. Offsets are in its `text`. */
  readonly marked: (Passage & Markdown)[]
  /** The same, cut into paragraphs, with the file's line numbers. */
  readonly paragraphs: (Paragraph & { block: string })[]
}

/** Works a value out once for each note. */
export function perNote<T extends object>(compute: (note: Note) => T): (note: Note) => T {
  const known = new WeakMap<Note, T>()
  return (note) => {
    const value = known.get(note) ?? compute(note)
    known.set(note, value)
    return value
  }
}

export const documentOf = perNote((note): NoteDocument => {
  const yaml = frontMatter(note)
  const properties = once(() => propertiesOf(yaml ?? ''))
  const passages = once(() => personsPassages(note))
  const marked = once(() => passages().map((passage) => ({ ...passage, ...markdownOf(passage.text) })))
  const paragraphs = once(() =>
    passages().flatMap(({ block, line, text }) => paragraphsOf(text, line).map((each) => ({ ...each, block }))),
  )
  return {
    yaml,
    get properties() {
      return properties()
    },
    get passages() {
      return passages()
    },
    get marked() {
      return marked()
    },
    get paragraphs() {
      return paragraphs()
    },
  }
})
