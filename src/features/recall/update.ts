/** Brings a year of the index up to date. */
import type { Day } from '../../core/days.ts'
import { fnv1a } from '../../core/hash.ts'
import type { Stretch } from '../../journal/digests.ts'
import type { Passage } from './passages.ts'
import { bytesOf, COUNT_BITS, HIGHEST_COUNT, LABEL, numbersIn, openShard, packShard, type Shard } from './shard.ts'
import { termsIn } from './terms.ts'

type DayRead = [day: Day, stamp: string | null, passages: number]
type MonthRead = [month: string, key: string | null, days: DayRead[]]

const CLOCK_TIME = /^\d\d?:\d\d /
const GONE = -1

/** Cut to a small integer. */
const printOf = (terms: string[]) => fnv1a(terms.join(' ')) >>> 4

/** The year's passages as they are now, each carried over from the `old` shard or read. */
class Passages {
  readonly sizes: number[] = []
  readonly prints: number[] = []
  /** The new number of each old passage. */
  readonly renumbered: Int32Array
  /** Of those that were read. */
  readonly postings = new Map<string, number[]>()

  constructor(readonly old: Shard | undefined) {
    this.renumbered = new Int32Array(old?.sizes.length ?? 0).fill(GONE)
  }

  carryOver(first: number, count: number): void {
    for (let at = first; at < first + count; at++) {
      this.renumbered[at] = this.sizes.push(this.old?.sizes[at] ?? 0) - 1
      this.prints.push(this.old?.prints[at] ?? 0)
    }
  }

  add({ body, labels }: Passage): void {
    const terms = termsIn(body)
    for (const term of terms) this.post(term)
    for (const term of new Set(termsIn(labels))) this.post(LABEL + term)
    this.prints.push(printOf(CLOCK_TIME.test(body) ? terms.slice(2) : terms))
    this.sizes.push(/[?？]\s*$/.test(body) ? -terms.length : terms.length)
  }

  private post(term: string): void {
    const none = this.sizes.length << COUNT_BITS
    const list = this.postings.get(term)
    const last = list?.at(-1) ?? 0
    if (!list) this.postings.set(term, [none + 1])
    else if (last < none) list.push(none + 1)
    else if (last < none + HIGHEST_COUNT) list[list.length - 1] = last + 1
  }
}

/** Writes the postings that are left of `old` from `start` on, and returns where they end. */
function copyRenumbered(old: Int32Array, renumbered: Int32Array, into: Int32Array, start: number): number {
  let end = start
  for (let at = 0; at < old.length; at++) {
    const posting = old[at] as number
    const passage = renumbered[posting >> COUNT_BITS] as number
    if (passage !== GONE) into[end++] = (passage << COUNT_BITS) | (posting & HIGHEST_COUNT)
  }
  return end
}

function mergeTerms({ old, renumbered, postings: fresh, sizes }: Passages) {
  const [oldText, oldPostings] = old ? [old.terms.toString('utf16le'), numbersIn(old.postings)] : ['', new Int32Array()]
  const oldTerms = Array.from(old?.termEnds ?? [], (end, at) => oldText.slice(old?.termEnds[at - 1] ?? 0, end))
  const postings = new Int32Array([...fresh.values()].reduce((sum, { length }) => sum + length, oldPostings.length))
  const firsts = new Int32Array(sizes.length)
  const [termEnds, postingEnds]: [number[], number[]] = [[], []]
  let [text, end, nextOld] = ['', 0, 0]
  for (const term of [...new Set([...oldTerms, ...fresh.keys()])].sort()) {
    const start = end
    if (term === oldTerms[nextOld]) {
      const own = oldPostings.subarray(old?.postingEnds[nextOld - 1] ?? 0, old?.postingEnds[nextOld++])
      end = copyRenumbered(own, renumbered, postings, start)
    }
    const added = fresh.get(term)
    if (added) {
      postings.set(added, end)
      end += added.length
      postings.subarray(start, end).sort()
    }
    if (end === start) continue
    const earliest = (postings[start] as number) >> COUNT_BITS
    if (!term.startsWith(LABEL)) firsts[earliest] = (firsts[earliest] as number) + 1
    text += term
    termEnds.push(text.length)
    postingEnds.push(end)
  }
  return {
    firsts,
    termEnds: Int32Array.from(termEnds),
    postingEnds: Int32Array.from(postingEnds),
    terms: Buffer.from(text, 'utf16le'),
    postings: bytesOf(postings.subarray(0, end)),
  }
}

function shardOf(months: MonthRead[], passages: Passages): Shard {
  const written = months.flatMap(([, , days]) => days).filter(([, , count]) => count > 0)
  const counts = Int32Array.from(written, ([, , count]) => count)
  let end = 0
  const daySizes = counts.map((count) => {
    end += count
    return passages.sizes.slice(end - count, end).reduce((sum, size) => sum + Math.abs(size), 0)
  })
  return {
    counts,
    daySizes,
    sizes: Int32Array.from(passages.sizes),
    prints: Int32Array.from(passages.prints),
    dates: Buffer.from(written.map(([day]) => day).join('')),
    stamps: Buffer.from(JSON.stringify(months)),
    ...mergeTerms(passages),
  }
}

/** Reads only the days whose stamp is not the one in `previous`. */
export function updateShard(
  previous: Buffer | undefined,
  year: Pick<Stretch, 'months' | 'stamped'>,
  read: (day: Day) => Passage[],
): Buffer {
  const passages = new Passages(previous && openShard(previous))
  const oldMonths: MonthRead[] = passages.old ? JSON.parse(passages.old.stamps.toString()) : []
  const kept = new Map<Day, { stamp: string | null; first: number; count: number }>()
  let first = 0
  for (const [day, stamp, count] of oldMonths.flatMap(([, , days]) => days)) {
    kept.set(day, { stamp, first, count })
    first += count
  }
  function dayRead([day, stamp]: [Day, string | null] | DayRead): DayRead {
    const [before, start] = [kept.get(day), passages.sizes.length]
    if (stamp !== null && before?.stamp === stamp) passages.carryOver(before.first, before.count)
    else for (const passage of read(day)) passages.add(passage)
    return [day, stamp, passages.sizes.length - start]
  }
  const months = year
    .months()
    .reverse()
    .map(([month, key]): MonthRead => {
      const unchanged = oldMonths.find(([name, oldKey]) => name === month && key !== null && oldKey === key)
      return [month, key, (unchanged?.[2] ?? year.stamped(month)).map(dayRead)]
    })
  return packShard(shardOf(months, passages))
}
