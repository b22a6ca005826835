/** One year of the index, as bytes that are searched without being parsed: which passages hold each term. */
import type { Day } from '../../core/days.ts'

/** Raise it when a shard's layout, its terms or the reading of passages and of what is private changes. */
export const INDEX_FORMAT = 3

/** Before a term that heads a passage, as a heading above it or a label such as `Work:`. */
export const LABEL = '^'

/** Each day, the stamp that it was read at, and how many passages it has. Passages are numbered through the year. */
export type DaysRead = [day: Day, stamp: string | null, passages: number][]

export interface Shard {
  /** For each day that has passages, how many. */
  counts: Int32Array
  /** For each such day its number of terms. */
  daySizes: Int32Array
  /** For each passage its number of terms, negative if it ends with a question mark. */
  sizes: Int32Array
  /** For each passage, how many terms it is the first of its year to use. */
  firsts: Int32Array
  /** For each passage a number that those with the same terms share. */
  prints: Int32Array
  /** The dates of the days that have passages, with nothing between them. */
  dates: Buffer
  /** `DaysRead` in JSON, which only an update needs. */
  daysRead: Buffer
  /** `;TERM GAP,GAP,…;TERM …;`, sorted. Gaps between passage numbers are in base 36; an empty one is a repeat. */
  postings: Buffer
}

const COLUMNS = ['counts', 'daySizes', 'sizes', 'firsts', 'prints'] as const
const PARTS = [...COLUMNS, 'dates', 'daysRead', 'postings'] as const

/** The length of each part, and then the parts. */
export function packShard(shard: Shard): Buffer {
  const parts = PARTS.map((name) => shard[name])
  const all = [Int32Array.from(parts, (part) => part.byteLength), ...parts]
  return Buffer.concat(all.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)))
}

export function openShard(bytes: Buffer): Shard {
  // A copy, since numbers must start at a multiple of their size.
  const numbersIn = (part: Buffer) => new Int32Array(new Uint8Array(part).buffer)
  let end = 0
  const take = (length: number) => {
    end += length
    return bytes.subarray(end - length, end)
  }
  const lengths = numbersIn(take(PARTS.length * Int32Array.BYTES_PER_ELEMENT))
  const parts = PARTS.map((name, at) => {
    const part = take(lengths[at] ?? 0)
    return [name, at < COLUMNS.length ? numbersIn(part) : part]
  })
  return Object.fromEntries(parts) as Shard
}

const [SPACE, COMMA, ZERO, SEMICOLON, A] = [32, 44, 48, 59, 97]

export function decode(gaps: Uint8Array): Int32Array {
  const passages = new Int32Array(gaps.length + 1)
  let count = 0
  let passage = -1
  let gap = 0
  for (let at = 0; at < gaps.length; at++) {
    const code = gaps[at] as number
    if (code !== COMMA) gap = 36 * gap + (code < A ? code - ZERO : code - A + 10)
    else {
      passage += gap
      passages[count++] = passage
      gap = 0
    }
  }
  passages[count] = passage + gap
  return passages.subarray(0, count + 1)
}

export const encode = (passages: number[]): string =>
  passages.map((passage, at) => (passage - (passages[at - 1] ?? -1) || '').toString(36)).join()

/** The terms of a shard that start with `prefix`, each with its undecoded gaps. */
export function* linesFrom({ postings }: Shard, prefix: string): Generator<[term: string, gaps: Buffer]> {
  for (let at = postings.indexOf(`;${prefix}`); at >= 0 && at < postings.length - 1; ) {
    const space = postings.indexOf(SPACE, at)
    const term = postings.toString('utf8', at + 1, space)
    if (!`${term} `.startsWith(prefix)) return
    at = postings.indexOf(SEMICOLON, space)
    yield [term, postings.subarray(space + 1, at)]
  }
}
