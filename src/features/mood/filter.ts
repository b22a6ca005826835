/** Which readings a list is narrowed to. */
import { termsIn } from '../recall/terms.ts'
import { foldForSearch } from '../search/folding.ts'

interface Wanted {
  word?: string
  min?: number
  max?: number
}

/** A reading without P is within no bound. */
export function readingTest({
  word,
  min,
  max,
}: Wanted): (reading: { word: string | null; P?: number | null }) => boolean {
  const [folded, terms] = [foldForSearch(word ?? '').trim(), termsIn(word ?? '')]
  const hasWord = (given: string) =>
    terms.length > 0 ? terms.every((term) => termsIn(given).includes(term)) : foldForSearch(given) === folded
  const isBounded = min !== undefined || max !== undefined
  return ({ word: given, P }) =>
    (word === undefined || hasWord(given ?? '')) &&
    (!isBounded || (typeof P === 'number' && P >= (min ?? P) && P <= (max ?? P)))
}
