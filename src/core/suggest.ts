import { distance } from 'fastest-levenshtein'

const lettersOf = (word: string) => [...word].sort().join('')

/** Two letters that changed places are one slip, though two edits. */
const slips = (a: string, b: string) => (lettersOf(a) === lettersOf(b) ? Math.ceil(distance(a, b) / 2) : distance(a, b))

/** The known word that a typed one most likely misspells. */
export function misspelt(typed: string, known: readonly string[]): string | undefined {
  const word = typed.toLowerCase().slice(0, 60)
  return known
    .map((candidate) => ({ candidate, count: slips(word, candidate.toLowerCase()) }))
    .filter(({ count }) => count <= Math.min(2, Math.floor(word.length / 3)))
    .sort((a, b) => a.count - b.count)[0]?.candidate
}

/** The known word that a typed one most likely misspells or begins. */
export const closest = (typed: string, known: readonly string[]): string | undefined =>
  misspelt(typed, known) ??
  known.find((candidate) => /\w\w/.test(typed) && candidate.toLowerCase().startsWith(typed.toLowerCase()))

/** `; did you mean "x"?`, or nothing, to follow a problem. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const guess = closest(typed, known)
  return guess ? `; did you mean "${guess}"?` : ''
}
