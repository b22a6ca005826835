/** Counts and finds words in English and Chinese alike. Intl.Segmenter would cost more than a whole command. */
import { withoutLineMarks } from '../../document/line-marks.ts'
import { withLf } from '../../document/note.ts'
import { paragraphsOf } from '../../document/paragraphs.ts'

/** Scripts written without spaces, in which each character counts as a word. */
const IDEOGRAPH = /[\u3005\u3007\u3041-\u3096\u30a1-\u30fa\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u{20000}-\u{323af}]/u
const IDEOGRAPHS = new RegExp(IDEOGRAPH, 'gu')
const LETTER = /[\p{L}\p{N}]/u

export const countIdeographs = (text: string): number => text.match(IDEOGRAPHS)?.length ?? 0

/** The words of a text. Punctuation and list marks are none; "don't", "well-known" and "3.5" are one each. */
export const wordsOf = (text: string): string[] =>
  withoutLineMarks(text, ' ')
    .replace(IDEOGRAPHS, ' $& ')
    .split(/[\s—–…|、。，；：！？（）]+/)
    .filter((word) => LETTER.test(word))

const STOP = /([.!?…。！？]+)(["'”’)\]」』）*_]*)(\s*)/g
/** Abbreviations whose full stop ends no sentence. */
export const NEVER_LAST = /(?:^|[\s(])(?:mr|mrs|ms|dr|prof|vs|cf|approx|e\.g|i\.e)$/i
const MAYBE_LAST = /(?:^|[\s(\d])(?:etc|st|jr|sr|(?:[a-z]\.)+[a-z])$/i
const INITIAL = /(?:^|[\s(])[A-HJ-Z]$/

function endsSentence(passage: string, stop: RegExpExecArray): boolean {
  const [whole, marks = '', closers, gap] = stop
  if (/[。！？]/.test(marks)) return true
  const before = passage.slice(Math.max(0, stop.index - 12), stop.index)
  const after = passage.slice(stop.index + whole.length, stop.index + whole.length + 3)
  const next = after.charAt(0)
  const trailsOff = /…|\.\./.test(marks)
  if (!gap && (trailsOff || !IDEOGRAPH.test(next))) return false
  if (marks === '.' && NEVER_LAST.test(before)) return false
  // "J. R. Smith" is one name.
  const isInitial = marks === '.' && INITIAL.test(before)
  if (isInitial && (/^[A-Z]\.\s/.test(after) || /\b[A-Z]\. [A-Z]$/.test(before))) return false
  const doubtful = isInitial || trailsOff || (marks === '.' ? MAYBE_LAST.test(before) : closers !== '')
  return !doubtful || next !== next.toLowerCase()
}

/** A sentence ends at its stop, or with its paragraph, heading, list item or table row. */
export function countSentences(text: string): number {
  const passages = paragraphsOf(withLf(text)).flatMap((each) => withoutLineMarks(each.text, '\n').split(/\n[ \t>]*\n/))
  let count = 0
  for (const passage of passages) {
    let start = 0
    for (const stop of passage.matchAll(STOP)) {
      if (!endsSentence(passage, stop)) continue
      if (LETTER.test(passage.slice(start, stop.index))) count += 1
      start = stop.index + stop[0].length
    }
    if (LETTER.test(passage.slice(start))) count += 1
  }
  return count
}

/** The form in which phrases are compared: case, line breaks, emphasis and the style of quotation marks drop out. */
export const comparable = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[*`]|\b_+|(?<!_)_+\b/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, ' ')
    .replace(/(?<=[\u3000-\u9fff]) | (?=[\u3000-\u9fff])/g, '')
    .trim()

const spelled = (character: string) => LETTER.test(character) && !IDEOGRAPH.test(character)

/** Whether a text holds a phrase as whole words: "AI" is not in "said". Both must be `comparable`. */
export function holdsPhrase(text: string, phrase: string): boolean {
  if (phrase === '') return false
  const joins = (at: number) => spelled(text.charAt(at - 1)) && spelled(text.charAt(at))
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + 1)) {
    if (!joins(at) && !joins(at + phrase.length)) return true
    while (joins(at + 1)) at += 1
  }
  return false
}

const PLURALS: [RegExp, string][] = [
  [/[a-z]{2}$/, '$&s'],
  [/[a-z](?:[sxzo]|[cs]h)$/, '$&es'],
  [/([^aeiou\s])y$/, '$1ies'],
  [/([a-z]{2})fe?$/, '$1ves'],
  [/sis$/, 'ses'],
  [/man$/, 'men'],
  [/child$/, 'children'],
  [/person$/, 'people'],
]

/** What a `comparable` English phrase may be in the plural. A form that is no word is in no text. */
export const pluralsOf = (phrase: string): string[] =>
  PLURALS.flatMap(([ending, plural]) => (ending.test(phrase) ? phrase.replace(ending, plural) : []))
