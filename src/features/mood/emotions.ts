/** The 27 emotion words, each a shorthand for three bands. */
import { AXES, type Axis, type Band, type PadPreset } from '../../journal/preset.ts'
import { LANGUAGES, type Language } from '../../journal/settings.ts'

/** A reading's own word is a word or two. Anything longer belongs in its note. */
export const WORD_LIMIT = 60

/** A word says only which side of neutral an axis is on, so it stands for the mildest whole number there. */
const LEVEL_OF: Record<Band, number> = { low: 2, mid: 3, high: 4 }

const bandOf = (value: number): Band => (value < 2.5 ? 'low' : value < 3.5 ? 'mid' : 'high')

/** The person's own word, or else the one that the numbers point to, which takes all three. */
export function wordOf(
  point: Partial<Record<Axis, number>> & { word?: string },
  preset: PadPreset,
  language: Language,
): string | undefined {
  const bands = AXES.map((axis) => point[axis]).map((value) => (value === undefined ? undefined : bandOf(value)))
  return point.word ?? preset.words.find((cell) => AXES.every((axis, at) => cell[axis] === bands[at]))?.[language]
}

const folded = (word: string) => word.toLowerCase().replace(/[\s_-]+/g, '')

/** The numbers that one of the 27 words stands for, in any language. */
export function numbersOf(word: string, preset: PadPreset): Record<Axis, number> | undefined {
  const typed = folded(word)
  const cell = preset.words.find((words) => LANGUAGES.some((language) => folded(words[language]) === typed))
  return cell && { P: LEVEL_OF[cell.P], A: LEVEL_OF[cell.A], D: LEVEL_OF[cell.D] }
}
