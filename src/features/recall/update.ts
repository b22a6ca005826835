/** Brings a year of the index up to date. */
import type { Day } from '../../core/days.ts'
import type { Passage } from './passages.ts'
import { type DaysRead, decode, encode, LABEL, linesFrom, openShard, packShard } from './shard.ts'
import { termsIn } from './terms.ts'

const CLOCK_TIME = /^\d\d?:\d\d /

/** FNV-1a, cut to a small integer. */
function printOf(terms: string[]): number {
  const text = terms.join(' ')
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash >>> 4
}

/** `lists` has the passages that hold each term. */
function shardFrom(days: DaysRead, sizes: number[], prints: number[], lists: Map<string, number[]>): Buffer {
  const firsts = new Int32Array(sizes.length)
  const lines = [...lists.keys()].sort().map((term) => {
    const passages = (lists.get(term) ?? []).sort((a, b) => a - b)
    const [earliest = 0] = passages
    if (!term.startsWith(LABEL)) firsts[earliest] = (firsts[earliest] ?? 0) + 1
    return `${term} ${encode(passages)};`
  })
  const written = days.filter(([, , count]) => count > 0)
  let end = 0
  const daySizes = Int32Array.from(written, ([, , count]) => {
    end += count
    return sizes.slice(end - count, end).reduce((sum, size) => sum + Math.abs(size), 0)
  })
  return packShard({
    counts: Int32Array.from(written, ([, , count]) => count),
    daySizes,
    sizes: Int32Array.from(sizes),
    firsts,
    prints: Int32Array.from(prints),
    dates: Buffer.from(written.map(([day]) => day).join('')),
    daysRead: Buffer.from(JSON.stringify(days)),
    postings: Buffer.from(`;${lines.join('')}`),
  })
}

/** Reads only the days whose stamp is not the one in `previous`. */
export function updateShard(
  previous: Buffer | undefined,
  stamped: [Day, string | null][],
  read: (day: Day) => Passage[],
): Buffer {
  const old = previous && openShard(previous)
  const kept = new Map<Day, { stamp: string | null; first: number; count: number }>()
  let first = 0
  for (const [day, stamp, count] of old ? (JSON.parse(old.daysRead.toString()) as DaysRead) : []) {
    kept.set(day, { stamp, first, count })
    first += count
  }
  const renumbered = new Map<number, number>()
  const lists = new Map<string, number[]>()
  const post = (term: string, passage: number) => lists.get(term)?.push(passage) ?? lists.set(term, [passage])
  const sizes: number[] = []
  const prints: number[] = []
  const days = stamped.map(([day, stamp]): DaysRead[number] => {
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
  return shardFrom(days, sizes, prints, lists)
}
