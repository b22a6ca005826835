/** The field in which a person probably keeps their mood. */
import { join } from 'node:path'
import { documentOf } from '../../document/document.ts'
import { scalarsOf } from '../../document/front-matter.ts'
import { type Note, parseNote } from '../../document/note.ts'
import { pleasureOfLabel } from '../../features/mood/faces.ts'
import { numberIn, typedMoods } from '../../features/mood/note-mood.ts'
import { readIfAny } from '../../store/disk.ts'
import type { Survey } from './survey.ts'

export interface LikelyMood {
  field: string
  /** In how many of the notes looked at it has a value. */
  notes: number
  /** The lowest and highest of its bare numbers, which say nothing without a scale. Null if it has none. */
  numbers: [number, number] | null
}

const MOOD_NAME = /mood|feeling|happiness|stimmung|laune|humeur|ánimo|心情|情绪|気分/i
const MOST_NOTES = 120

function namesIn(note: Note): string[] {
  const { yaml = '', passages } = documentOf(note)
  const inline = passages.flatMap(
    ({ text }) =>
      text.match(/[\p{L}_-]{2,40}(?=\**::|(?<=#\w+):\d)|\bmood(?=\**:)|(?:心情|情绪|気分)(?=\**[:：])/giu) ?? [],
  )
  const keys = MOOD_NAME.test(yaml) ? scalarsOf(yaml).map(({ path }) => path.join('.')) : []
  return [...keys, ...inline].filter((name) => MOOD_NAME.test(name)).map((name) => name.toLowerCase())
}

/** Judged by the latest notes that mention one. With `field`, that field is described, whatever it holds. */
export function likelyMood(root: string, survey: Survey, field?: string): LikelyMood | undefined {
  const notes: Note[] = []
  for (const { path } of survey.notes.toReversed()) {
    const bytes = readIfAny(join(root, path))
    if (bytes && (field ? typedMoods(parseNote(bytes), field).length > 0 : MOOD_NAME.test(bytes.toString())))
      notes.push(parseNote(bytes))
    if (notes.length >= MOST_NOTES) break
  }
  const described = (field ? [field] : [...new Set(notes.flatMap(namesIn))].slice(0, 10)).map((name): LikelyMood => {
    const texts = notes.flatMap((note) => typedMoods(note, name)[0]?.text ?? [])
    const rated = texts.filter((text) => field || numberIn(text) || pleasureOfLabel(text))
    const unscaled = texts.flatMap((text) => numberIn(text) ?? []).flatMap(({ value, outOf }) => (outOf ? [] : value))
    return {
      field: name,
      notes: rated.length,
      numbers: unscaled.length > 0 ? [Math.min(...unscaled), Math.max(...unscaled)] : null,
    }
  })
  const isPlain = (mood: LikelyMood) => Number(/(^|\.)mood$/.test(mood.field))
  return described
    .filter((mood) => field || mood.notes > 0)
    .sort((a, b) => isPlain(b) - isPlain(a) || b.notes - a.notes)[0]
}
