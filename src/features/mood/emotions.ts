/** The 27 emotion words, each a shorthand for three bands. */
import type { Axis, Band, PadPreset } from '../../journal/preset.ts'
import { LANGUAGES, type Language } from '../../journal/settings.ts'
import { atStrength } from './strength.ts'

/** A reading's own word is a word or two. Anything longer belongs in its note. */
export const WORD_LIMIT = 60

/** A word says only which side of neutral an axis is on, so it stands for the mildest whole number there. */
const LEVEL_OF: Record<Band, number> = { low: 2, mid: 3, high: 4 }

const bandOf = (value: number): Band => (value < 2.5 ? 'low' : value < 3.5 ? 'mid' : 'high')

/** A reading's own word, or else the one that all three numbers point to. Beside the person's numbers `~` marks it as ours. */
export function wordOf(
  point: Partial<Record<Axis, number>> & { word?: string; provenance: string },
  preset: PadPreset,
  language: Language,
): string | undefined {
  if (point.word !== undefined) return point.word
  const { P, A, D } = point
  if (P === undefined || A === undefined || D === undefined) return undefined
  const bands = { P: bandOf(P), A: bandOf(A), D: bandOf(D) }
  const cell = preset.words.find((words) => words.P === bands.P && words.A === bands.A && words.D === bands.D)
  return cell && (point.provenance === 'self_report' ? '~' : '') + atStrength(cell, [P, A, D], language)
}

const folded = (word: string) => word.toLowerCase().replace(/[\s_-]+/g, '')

/** The numbers that one of the 27 words stands for, in any language. */
export function numbersOf(word: string, preset: PadPreset): Record<Axis, number> | undefined {
  const typed = folded(word)
  const cell = preset.words.find((words) => LANGUAGES.some((language) => folded(words[language]) === typed))
  return cell && { P: LEVEL_OF[cell.P], A: LEVEL_OF[cell.A], D: LEVEL_OF[cell.D] }
}
