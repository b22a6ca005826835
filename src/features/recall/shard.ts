/** One year of the index: which passages hold each term, as text that is searched without being parsed. */
import type { Day } from '../../core/days.ts'
import type { Passage } from './passages.ts'
import { termsIn } from './terms.ts'

/** Raise it when a shard's layout, its terms or the reading of passages and of what is private changes. */
export const INDEX_FORMAT = 2

/** Before a term that heads a passage, as a heading above it or a label such as `Work:`. */
export const LABEL = '^'

export interface Shard {
  /** Each day, the stamp that it was read at, and how many passages it has. Passages are numbered through the year. */
  days: [day: Day, stamp: string | null, passages: number][]
  /** For each passage its number of terms, negative if it ends with a question mark. */
  sizes: number[]
  /** For each passage, how many terms it is the first of its year to use. */
  firsts: number[]
  /** For each passage a number that those with the same terms share. */
  prints: number[]
  /** `;TERM GAP,GAP,…;TERM …;`, sorted. Gaps between passage numbers are in base 36; an empty one is a repeat. */
  postings: string
}

const [COMMA, ZERO, A] = [44, 48, 97]

export function decode(gaps: string): number[] {
  const passages: number[] = []
  for (let at = 0, gap = 0, passage = -1; at <= gaps.length; at++) {
    const code = at < gaps.length ? gaps.charCodeAt(at) : COMMA
    if (code !== COMMA) gap = 36 * gap + (code < A ? code - ZERO : code - A + 10)
    else {
      passage += gap
      passages.push(passage)
      gap = 0
    }
  }
  return passages
}

const encode = (passages: number[]) =>
  passages.map((passage, at) => (passage - (passages[at - 1] ?? -1) || '').toString(36)).join()

const CLOCK_TIME = /^\d\d?:\d\d /

/** FNV-1a, cut to a small integer. */
function printOf(terms: string[]): number {
  const text = terms.join(' ')
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash >>> 4
}

/** The terms of a shard that start with `prefix`, each with its undecoded gaps. */
export function* linesFrom({ postings }: Shard, prefix: string): Generator<[term: string, gaps: string]> {
  let at = postings.indexOf(`;${prefix}`)
  while (at >= 0 && at < postings.length - 1 && postings.startsWith(prefix, at + 1)) {
    const [space, end] = [postings.indexOf(' ', at), postings.indexOf(';', at + 1)]
    yield [postings.slice(at + 1, space), postings.slice(space + 1, end)]
    at = end
  }
}

/** Reads only the days whose stamp is not the one in `old`. */
export function updateShard(
  old: Shard | undefined,
  stamped: [Day, string | null][],
  read: (day: Day) => Passage[],
): Shard {
  const kept = new Map<Day, { stamp: string | null; first: number; count: number }>()
  let first = 0
  for (const [day, stamp, count] of old?.days ?? []) {
    kept.set(day, { stamp, first, count })
    first += count
  }
  const renumbered = new Map<number, number>()
  const lists = new Map<string, number[]>()
  const post = (term: string, passage: number) => lists.get(term)?.push(passage) ?? lists.set(term, [passage])
  const sizes: number[] = []
  const prints: number[] = []
  const days = stamped.map(([day, stamp]): Shard['days'][number] => {
    const [before, start] = [kept.get(day), sizes.length]
    if (old && stamp !== null && before?.stamp === stamp)
      for (let at = before.first; at < before.first + before.count; at++) {
        renumbered.set(at, sizes.push(old.sizes[at] ?? 0) - 1)
        prints.push(old.prints[at] ?? 0)
      }
    else
      for (const { body, labels } of read(day)) {
        const terms = termsIn(body)
        for (const term of terms) post(term, sizes.length)
        for (const term of new Set(termsIn(labels))) post(LABEL + term, sizes.length)
        prints.push(printOf(CLOCK_TIME.test(body) ? terms.slice(2) : terms))
        sizes.push(/[?？]\s*$/.test(body) ? -terms.length : terms.length)
      }
    return [day, stamp, sizes.length - start]
  })
  if (old && renumbered.size > 0)
    for (const [term, gaps] of linesFrom(old, ''))
      for (const passage of decode(gaps)) {
        const now = renumbered.get(passage)
        if (now !== undefined) post(term, now)
      }
  const firsts = sizes.map(() => 0)
  const lines = [...lists.keys()].sort().map((term) => {
    const passages = (lists.get(term) ?? []).sort((a, b) => a - b)
    const [earliest = 0] = passages
    if (!term.startsWith(LABEL)) firsts[earliest] = (firsts[earliest] ?? 0) + 1
    return `${term} ${encode(passages)};`
  })
  return { days, sizes, firsts, prints, postings: `;${lines.join('')}` }
}
