/** The terms under which a text is indexed and a question is looked up. */
import { stemmer } from 'stemmer'
import { foldForSearch } from '../search/folding.ts'

/** English words that carry grammar and no subject. */
const FUNCTION_WORDS = new Set(
  `a about after again all also am an and any are as at be because been before being both but by can could d did do does
  doing done down during each ever few for from had has have having he her here hers herself him himself his how i if in
  into is it its itself just ll m many may me might more most much must my myself no nor not of off on once only or other
  our ours out over own re s same shall she should so some such t than that the their theirs them themselves then there
  these they this those through to too under until up us ve very was we were what when where which while who whom whose
  why will with would you your yours`.split(/\s+/),
)

/** Forms that no stemmer can take back to their word, which comes first. */
const IRREGULAR = new Map(
  `become became, begin began begun, break broke broken, bring brought, build built, buy bought, catch caught,
  child children, choose chose chosen, come came, draw drew drawn, dream dreamt, drink drank drunk, drive drove driven,
  eat ate eaten, fall fell fallen, feel felt, fight fought, find found, fly flew flown, foot feet, forget forgot forgotten,
  get got gotten, give gave given, go went gone, grow grew grown, hear heard, hold held, keep kept, know knew known,
  learn learnt, lose lost, make made, man men, mean meant, meet met, pay paid, person people, ride rode ridden, run ran,
  say said, see saw seen, sell sold, send sent, sing sang sung, sit sat, sleep slept, speak spoke spoken, spend spent,
  stand stood, swim swam swum, take took taken, teach taught, tell told, think thought, throw threw thrown, tooth teeth,
  wake woke woken, wear wore worn, win won, woman women, write wrote written, bad badly worse worst`
    .split(',')
    .flatMap((group) => {
      const [word = '', ...forms] = group.trim().split(' ')
      return forms.map((form) => [form, word] as const)
    }),
)

/** Thai, kana, Chinese characters and Hangul: scripts in which a space does not end a word. */
const UNSPACED = '\\u0e01-\\u0e4e\\u3005\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7a3'
const WORDS = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+|\\p{Extended_Pictographic}`, 'gu')
const ASCII_WORDS = /[a-z\d]+/g
/** A Chinese character is a word by itself, unless it is one of these particles and pronouns. */
const WORD_CHARACTER = /(?![的了吗呢吧啊我你他她它们是在有和也都就很不么什这那个哪谁怎时候私何])[\u3400-\u9fff]/

const isGrammar = (one: string) => /[\u3041-\u309f\u3400-\u9fff]/.test(one) && !WORD_CHARACTER.test(one)

const MOST_REMEMBERED = 50_000
const stems = new Map<string, string>()

/** Empty for a function word. */
function stemOf(word: string): string {
  let stem = stems.get(word)
  if (stem !== undefined) return stem
  stem = FUNCTION_WORDS.has(word) ? '' : /^[a-z]{3,40}$/.test(word) ? stemmer(IRREGULAR.get(word) ?? word) : word
  if (stems.size === MOST_REMEMBERED) stems.clear()
  stems.set(word, stem)
  return stem
}

/** Calls `take` with each term and the folded word that it stands for. Unspaced scripts give overlapping pairs. */
export function eachTerm(text: string, take: (term: string, word: string) => void): void {
  const folded = foldForSearch(text)
  for (const [word, run] of folded.matchAll(Buffer.byteLength(folded) === folded.length ? ASCII_WORDS : WORDS)) {
    const stem = run ? '' : stemOf(word)
    if (stem) take(stem, word)
    for (let at = 0; run && at < run.length; at++) {
      const [one, pair] = [run.charAt(at), run.slice(at, at + 2)]
      if (run.length === 1 || WORD_CHARACTER.test(one)) take(one, one)
      if (pair.length === 2) take(pair, pair)
    }
  }
}

/** The words of a text that are not among `found`. Of an unspaced script: the stretches that no found term touches. */
export function wordsMissing(text: string, found: Set<string>): string[] {
  return [...foldForSearch(text).matchAll(WORDS)].flatMap(([word, run]) => {
    if (!run) return stemOf(word) && !found.has(stemOf(word)) ? word : []
    const isFound = (at: number) =>
      [run.charAt(at), run.slice(at, at + 2), run.slice(Math.max(0, at - 1), at + 1)].some((term) => found.has(term))
    const left = [...run].map((one, at) => (isFound(at) || isGrammar(one) ? ' ' : one))
    return left.join('').match(/\S+/g) ?? []
  })
}

export function termsIn(text: string): string[] {
  const terms: string[] = []
  eachTerm(text, (term) => terms.push(term))
  return terms
}
