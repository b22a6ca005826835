/** Edits that turn one word into another, where swapping two neighbours is one edit. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, column) => column)]
  const cell = (row: number, column: number) => rows[row]?.[column] ?? Number.POSITIVE_INFINITY
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    rows.push(row)
    for (let j = 1; j <= b.length; j++) {
      const swap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? cell(i - 2, j - 2) + 1 : Number.POSITIVE_INFINITY
      row.push(
        Math.min(cell(i - 1, j) + 1, cell(i, j - 1) + 1, cell(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]), swap),
      )
    }
  }
  return cell(a.length, b.length)
}

/** The known word that a typed one most likely misspells or begins. */
export function closest(typed: string, known: readonly string[]): string | undefined {
  const word = typed.toLowerCase().slice(0, 60)
  const [best] = known
    .map((candidate) => ({ candidate, edits: distance(word, candidate.toLowerCase()) }))
    .filter(({ edits }) => edits <= Math.min(2, Math.floor(word.length / 3)))
    .sort((a, b) => a.edits - b.edits)
  return best?.candidate ?? known.find((candidate) => /\w\w/.test(word) && candidate.toLowerCase().startsWith(word))
}

/** `; did you mean "x"?`, or nothing, to follow a problem. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const guess = closest(typed, known)
  return guess ? `; did you mean "${guess}"?` : ''
}
