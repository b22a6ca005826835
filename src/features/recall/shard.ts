/** One year of the index, as bytes that are searched without being parsed: which passages hold each term. */

/** Raise it when a shard's layout, its terms or the reading of passages and of what is private changes. */
export const INDEX_FORMAT = 3

/** Before a term that heads a passage, as a heading above it or a label such as `Work:`. */
export const LABEL = '^'

/** A posting is a passage's number, and in so many low bits how often it has the term. */
export const COUNT_BITS = 7
export const HIGHEST_COUNT = 2 ** COUNT_BITS - 1

/** Passages are numbered through the year. */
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
  /** For each term, where it ends in `terms`. */
  termEnds: Int32Array
  /** For each term, where its postings end. */
  postingEnds: Int32Array
  /** The dates of the days that have passages, with nothing between them. */
  dates: Buffer
  /** Sorted, in UTF-16, with nothing between them. */
  terms: Buffer
  postings: Buffer
  /** The stamps that the notes were read at, which only an update needs. */
  stamps: Buffer
}

const COLUMNS = ['counts', 'daySizes', 'sizes', 'firsts', 'prints', 'termEnds', 'postingEnds'] as const
const PARTS = [...COLUMNS, 'dates', 'terms', 'postings', 'stamps'] as const
const NUMBER_BYTES = Int32Array.BYTES_PER_ELEMENT

export const bytesOf = (view: ArrayBufferView): Buffer => Buffer.from(view.buffer, view.byteOffset, view.byteLength)

/** A copy, since numbers must start at a multiple of their size, and a view would keep its whole shard in memory. */
export const numbersIn = (bytes: Buffer): Int32Array => new Int32Array(new Uint8Array(bytes).buffer)

/** The length of each part, and then the parts. */
export function packShard(shard: Shard): Buffer {
  const parts = PARTS.map((name) => shard[name])
  return Buffer.concat([Int32Array.from(parts, (part) => part.byteLength), ...parts].map(bytesOf))
}

export function openShard(bytes: Buffer): Shard {
  let end = PARTS.length * NUMBER_BYTES
  const lengths = numbersIn(bytes.subarray(0, end))
  const parts = PARTS.map((name, at) => {
    const start = end
    end += lengths[at] ?? 0
    const part = bytes.subarray(start, end)
    return [name, at < COLUMNS.length ? numbersIn(part) : part]
  })
  return Object.fromEntries(parts) as Shard
}

export const postingsOf = ({ postings, postingEnds }: Shard, term: number): Int32Array =>
  numbersIn(postings.subarray(NUMBER_BYTES * (postingEnds[term - 1] ?? 0), NUMBER_BYTES * (postingEnds[term] ?? 0)))

/** The terms that start with `prefix`, each with its number. */
export function* termsFrom({ terms, termEnds }: Shard, prefix: string): Generator<[term: string, at: number]> {
  const termAt = (at: number) => terms.toString('utf16le', 2 * (termEnds[at - 1] ?? 0), 2 * (termEnds[at] ?? 0))
  let first = 0
  for (let end = termEnds.length; first < end; ) {
    const middle = (first + end) >>> 1
    if (termAt(middle) < prefix) first = middle + 1
    else end = middle
  }
  for (let at = first; at < termEnds.length; at++) {
    const term = termAt(at)
    if (!term.startsWith(prefix)) return
    yield [term, at]
  }
}
