/** A query of words and "phrases". */

import { escapeRegex } from '../../core/escape.ts'
import { paragraphsOf } from '../../document/paragraphs.ts'
import { foldForSearch } from './folding.ts'
import type { Finder, Hit } from './search.ts'

/** A letter or digit of a script that puts spaces between words: not Thai, Chinese, Japanese or Korean. */
const SPACED_LETTER = String.raw`[\da-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u06ff]`
const IS_SPACED = new RegExp(SPACED_LETTER)
const UNSPACED = /[\u3000-\u9fff]/

/** A word matches where a word starts, so `run` finds "running" but not "brunch". A phrase must end with one too. */
function termPattern(term: string, whole: boolean): string {
  const start = IS_SPACED.test(term.charAt(0)) ? `(?<!${SPACED_LETTER}.)` : ''
  const end = whole && IS_SPACED.test(term.slice(-1)) ? `(?!${SPACED_LETTER})` : ''
  const words = term.split(/\s+/).map((word) =>
    // A wrapped Chinese line breaks between any two characters.
    [...word].map((letter, at) => (at > 0 && UNSPACED.test(letter) ? '\\n?' : '') + escapeRegex(letter)).join(''),
  )
  const body = words.join('[\\s*_>]+')
  // Looking behind only after the first letter lets the engine skip ahead to that letter.
  return body.charAt(0) + start + body.slice(1) + end
}

/** `#Robin`, `@robin` and `[[Robin]]` each find all three. */
function wordPattern(term: string): string {
  const [, tagged, linked] = /^(?:[#@](\p{L}[\p{L}\d/_-]*)|\[\[([^[\]|]+)\]\])$/u.exec(term) ?? []
  const name = tagged ?? linked
  return name ? `(?:[#@]|\\[\\[(?:[^\\][]{0,80}/)?)${escapeRegex(name)}` : termPattern(term, false)
}

/** A regular expression over folded text for each word and phrase. A quote that is left open runs to the end. */
export function termsOf(query: string): RegExp[] {
  const parts = foldForSearch(query)
    .replace(/[「」„«»]/g, '"')
    .split('"')
  return parts.flatMap((part, at) => {
    const quoted = at % 2 === 1
    const terms = quoted ? [part.trim()] : part.split(/\s+/)
    return terms
      .filter((term) => term !== '')
      .map((term) => new RegExp(quoted ? termPattern(term, true) : wordPattern(term), 'i'))
  })
}

const lineOf = (text: string, offset: number) => text.slice(0, offset).split('\n').length - 1

const hitsInLines = (terms: RegExp[], lines: string[]): Hit[] =>
  lines.flatMap((text, line) => (terms.every((term) => term.test(text)) ? { line } : []))

/** The lines of a paragraph that the terms are spread over. */
function spreadHit(terms: RegExp[], lines: string[], first: number): Hit[] {
  const text = lines.join('\n')
  const ends: number[] = []
  for (const term of terms) {
    const match = term.exec(text)
    if (!match) return []
    ends.push(match.index, match.index + match[0].length)
  }
  return [{ line: first + lineOf(text, Math.min(...ends)), lastLine: first + lineOf(text, Math.max(...ends)) }]
}

export function wordFinder(terms: RegExp[]): Finder {
  const isOneWord = terms.length === 1 && !/\\[sn]/.test(terms[0]?.source ?? '')
  return (text) => {
    // The terms ignore case themselves, which spares a copy of every ASCII text.
    const folded = Buffer.byteLength(text) === text.length ? text : foldForSearch(text)
    if (!terms.every((term) => term.test(folded))) return []
    const lines = folded.split('\n')
    const whole = hitsInLines(terms, lines)
    // Most searches need no parser: terms can be spread over lines only in a run of them that has no blank one.
    if (isOneWord) return whole
    const found = new Set(whole.map(({ line }) => line))
    const runs = lines
      .map((line, at) => (found.has(at) ? '' : line))
      .join('\n')
      .split(/\n[ \t]*\n/)
    if (!runs.some((run) => terms.every((term) => term.test(run)))) return whole
    const spread = paragraphsOf(text, 0).flatMap(({ line, lastLine }) =>
      lines.slice(line, lastLine + 1).some((_, at) => found.has(line + at))
        ? []
        : spreadHit(terms, lines.slice(line, lastLine + 1), line),
    )
    return [...whole, ...spread].sort((a, b) => a.line - b.line)
  }
}
