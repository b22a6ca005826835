/** A text as its letters alone, so that a passage is found however it was wrapped, punctuated, cased or escaped. */

const ESCAPE = /\\u[\da-f]{4}|\\[nrt]|&(?:#\d+|#x[\da-f]+|[a-z]+);/giu
const NOT_A_LETTER = /[^\p{L}\p{N}\p{M}\p{Extended_Pictographic}]+/gu
const PIECE = new RegExp(`${ESCAPE.source}|.`, 'gisu')
/** Scripts without spaces, where a word may start at any letter. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}\p{Extended_Pictographic}]/u

const unescaped = (code: string) => (code[1] === 'u' ? String.fromCharCode(Number.parseInt(code.slice(2), 16)) : ' ')

export const lettersOf = (text: string): string =>
  text.replace(ESCAPE, unescaped).normalize('NFKD').toLowerCase().replaceAll('ς', 'σ').replace(NOT_A_LETTER, '')

export interface Spelling {
  letters: string
  /** For each letter, where in the text it starts and ends. */
  starts: number[]
  ends: number[]
  /** Whether a word starts or ends before the letter at this index. */
  isEdge(at: number): boolean
}

export function spellingOf(text: string): Spelling {
  const [starts, ends, unspaced]: [number[], number[], boolean[]] = [[], [], []]
  let letters = ''
  for (const { 0: piece, index } of text.matchAll(PIECE)) {
    const spelt = lettersOf(piece)
    letters += spelt
    while (starts.length < letters.length) {
      starts.push(index)
      ends.push(index + piece.length)
      unspaced.push(UNSPACED.test(piece))
    }
  }
  const isEdge = (at: number) =>
    at === 0 ||
    at === letters.length ||
    (ends[at - 1] ?? 0) < (starts[at] ?? 0) ||
    (starts[at - 1] !== starts[at] && (unspaced[at - 1] === true || unspaced[at] === true))
  return { letters, starts, ends, isEdge }
}
