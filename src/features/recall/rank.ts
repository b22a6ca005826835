/** Scores passages and days for a question: BM25, helped by a passage's neighbours, its day, its label and its date. */
import { distance } from 'fastest-levenshtein'
import type { Day } from '../../core/days.ts'
import type { Recency } from './period.ts'
import { decode, LABEL, linesFrom, type Shard } from './shard.ts'

const PASSAGE_BM25 = { saturation: 0.9, length: 0.3 }
const DAY_BM25 = { saturation: 1.2, length: 0.75 }
/** What a term gives to the passages two before to two after its own. */
const NEIGHBOURS = [0.15, 0.2, 1, 0.12, 0.15]
/** What follows a question is likely its answer. */
const ANSWER = 0.7
/** A longer or shorter form of the word, or a misspelling of it. */
const KINDRED = 0.4
const BOOST = { day: 0.3, label: 0.7, inPeriod: 0.2, firstUse: 0.1, lately: 0.5 }
/** Above any other score: where the latest is asked for, the fullest matches start here, and only their dates order them. */
const LATEST_FLOOR = 4
/** A line that is written again and again is found once, so that it leaves room for what was said only once. */
const REPEAT = 0.5
/** A day counts its best passage whole, and each next one for this share of the one before. */
const NEXT_PASSAGE = 0.3

/** A word of the question, and any other that means the same. */
export type Sought = string[]

interface Found {
  term: string
  kind: 'same' | 'kindred' | 'misspelt' | 'label'
  gaps: string
}

/** What is kept of a shard while the others are read. */
export interface Year extends Omit<Shard, 'postings'> {
  found: Found[][]
}

function kinship(asked: string, term: string): Found['kind'] | undefined {
  if (term === asked) return 'same'
  const shorter = Math.min(term.length, asked.length)
  if (shorter >= 4 && (term.startsWith(asked) || asked.startsWith(term))) return 'kindred'
  return shorter >= 5 && distance(term, asked) <= (shorter >= 7 ? 2 : 1) ? 'misspelt' : undefined
}

function lookUp(shard: Shard, asked: string): Found[] {
  const found: Found[] = []
  // Copied, since a slice would keep the whole shard in memory.
  const keep = (term: string, kind: Found['kind'], gaps: string) => found.push(structuredClone({ term, kind, gaps }))
  for (const [term, gaps] of linesFrom(shard, /^\p{L}{4}/u.test(asked) ? asked.slice(0, 3) : `${asked} `)) {
    const kind = kinship(asked, term)
    if (kind) keep(term, kind, gaps)
  }
  for (const [, gaps] of linesFrom(shard, `${LABEL}${asked} `)) keep(asked, 'label', gaps)
  return found
}

export const yearOf = (shard: Shard, sought: Sought[]): Year => ({
  days: shard.days,
  sizes: shard.sizes,
  firsts: shard.firsts,
  prints: shard.prints,
  found: sought.map((terms) => terms.flatMap((term) => lookUp(shard, term))),
})

/** Every passage of the years in one row. */
function layOut(years: Year[]) {
  const total = years.reduce((sum, { sizes }) => sum + sizes.length, 0)
  const [sizes, firsts, dayOf] = [new Int32Array(total), new Int32Array(total), new Int32Array(total)]
  const prints = new Int32Array(total)
  const days: { date: Day; first: number; count: number; size: number }[] = []
  let first = 0
  const starts = years.map((year) => {
    const start = first
    sizes.set(year.sizes, start)
    firsts.set(year.firsts, start)
    prints.set(year.prints, start)
    for (const { 0: date, 2: count } of year.days) {
      if (count === 0) continue
      let size = 0
      for (let at = first; at < first + count; at++) size += Math.abs(sizes[at] ?? 0)
      for (let at = first; at < first + count; at++) dayOf[at] = days.length
      days.push({ date, first, count, size })
      first += count
    }
    return start
  })
  return { sizes, firsts, prints, dayOf, days, starts, terms: days.reduce((sum, { size }) => sum + size, 0) || 1 }
}

const rarity = (holding: number, all: number) => Math.log(1 + (all - holding + 0.5) / (holding + 0.5))
const perLength = (count: number, share: number, { length }: typeof DAY_BM25) => count / (1 - length + length * share)
const saturated = (count: number, { saturation }: typeof DAY_BM25) => (count * (saturation + 1)) / (count + saturation)
const add = (values: Float32Array, at: number, amount: number) => {
  values[at] = (values[at] as number) + amount
}

function largest(values: Float32Array): number {
  let most = 0
  for (let at = 0; at < values.length; at++) if ((values[at] as number) > most) most = values[at] as number
  return most || 1
}

type Layout = ReturnType<typeof layOut>

/** One word's counts in the passages that hold it, and from them in their neighbours and their days. */
function tallyFor({ sizes, days }: Layout) {
  const [counts, spread] = [new Float32Array(sizes.length), new Float32Array(sizes.length)]
  return { holding: [] as number[], counts, spread, dayCounts: new Float32Array(days.length) }
}
type Tally = ReturnType<typeof tallyFor>

function countIn({ holding, counts }: Tally, passages: number[], start: number, amount: number): void {
  for (let next = 0; next < passages.length; next++) {
    const at = start + (passages[next] as number)
    if (counts[at] === 0) holding.push(at)
    add(counts, at, amount)
  }
}

function spreadFrom(at: number, { counts, spread, dayCounts }: Tally, { sizes, dayOf, terms }: Layout): void {
  const size = sizes[at] as number
  const day = dayOf[at] as number
  const weight = perLength(counts[at] as number, (Math.abs(size) * sizes.length) / terms, PASSAGE_BM25)
  add(dayCounts, day, counts[at] as number)
  for (let other = Math.max(0, at - 2); other <= at + 2 && other < dayOf.length; other++)
    if (dayOf[other] === day)
      add(spread, other, weight * (other === at + 1 && size < 0 ? ANSWER : (NEIGHBOURS[other - at + 2] as number)))
}

function addSaturated(scores: Float32Array, spread: Float32Array, weight: number): void {
  for (let at = 0; at < spread.length; at++)
    if (spread[at] !== 0) add(scores, at, weight * saturated(spread[at] as number, PASSAGE_BM25))
}

function matchTerms(years: Year[], soughtCount: number) {
  const layout = layOut(years)
  const { sizes, days, starts, terms } = layout
  const [scores, labelled] = [new Float32Array(sizes.length), new Uint8Array(sizes.length)]
  /** The rarities of the question's words that each passage holds itself. */
  const covered = new Float32Array(sizes.length)
  const dayScores = new Float32Array(days.length)
  const tally = tallyFor(layout)
  const { holding, counts, spread, dayCounts } = tally
  const matched = Array.from({ length: soughtCount }, (_, word) => {
    const isKnown = years.some(({ found }) => found[word]?.some(({ kind }) => kind === 'same' || kind === 'label'))
    const used = new Set<string>()
    for (const [year, { found }] of years.entries())
      for (const { term, kind, gaps } of found[word] ?? []) {
        if (kind === 'misspelt' && isKnown) continue
        used.add(term)
        const [passages, start] = [decode(gaps), starts[year] ?? 0]
        countIn(tally, passages, start, kind === 'same' || kind === 'label' ? 1 : KINDRED)
        if (kind === 'label') for (const passage of passages) labelled[start + passage] = 1
      }
    if (holding.length === 0) return []
    const inPassages = rarity(holding.length, sizes.length)
    holding.forEach((at) => {
      spreadFrom(at, tally, layout)
      add(covered, at, inPassages * Math.min(1, counts[at] as number))
    })
    addSaturated(scores, spread, inPassages)
    const inDays = rarity(dayCounts.filter(Boolean).length, days.length)
    dayCounts.forEach((count, day) => {
      if (count === 0) return
      const share = ((days[day]?.size ?? 0) * days.length) / terms
      add(dayScores, day, inDays * saturated(perLength(count, share, DAY_BM25), DAY_BM25))
    })
    holding.length = 0
    for (const values of [counts, spread, dayCounts]) values.fill(0)
    return [...used]
  })
  return { ...layout, scores, covered, dayScores, labelled, matched }
}

/** Keeps the best `limit` of what it is offered. Among equals the first stays. */
function best<T extends { score: number }>(limit: number) {
  const kept: T[] = []
  const top = { kept, floor: 0, offer }
  function offer(candidate: T) {
    if (candidate.score <= top.floor) return
    kept.splice(kept.findLastIndex(({ score }) => score >= candidate.score) + 1, 0, candidate)
    if (kept.length > limit) kept.pop()
    if (kept.length === limit) top.floor = kept.at(-1)?.score ?? 0
  }
  return top
}

type Ranked = { date: Day; index: number; score: number }

export interface Timing {
  /** How well a day fits the question's period, from 0 to 1, or undefined to leave the day out. */
  timely(day: Day): number | undefined
  /** Without it, the passage that first speaks of something is favoured. */
  recency?: Recency
}

/** The best passages. Of those that say the same, all but one count for less. */
function bestPassages(limit: number) {
  const passages = best<Ranked>(limit)
  const bestOfPrint = new Map<number, Ranked>()
  /** The first of each print. Nothing below the worst of these can make the list. */
  const distinct = best<Ranked>(limit)
  function offer(found: Ranked, print: number | undefined): void {
    const twin = print === undefined ? undefined : bestOfPrint.get(print)
    if (print === undefined) passages.offer(found)
    else if (!twin) {
      bestOfPrint.set(print, found)
      distinct.offer(found)
    } else {
      const [better, worse] = found.score > twin.score ? [found, twin] : [twin, found]
      bestOfPrint.set(print, better)
      passages.offer({ ...worse, score: worse.score * REPEAT })
    }
  }
  function outcome(): Ranked[] {
    for (const found of bestOfPrint.values()) passages.offer(found)
    return passages.kept
  }
  return { offer, outcome, takes: (score: number) => score > passages.floor && score >= distinct.floor }
}

const dayScore = (passages: number[]) =>
  passages.sort((a, b) => a - b).reduce((rest, each) => each + NEXT_PASSAGE * rest, 0)

export function rank(years: Year[], soughtCount: number, { timely, recency }: Timing, limit: number) {
  const { days, firsts, prints, scores, covered, dayScores, labelled, matched } = matchTerms(years, soughtCount)
  const [most, mostOfDays] = [largest(scores), largest(dayScores)]
  const fullest = recency === 'last' ? largest(covered) : undefined
  const [passages, bestDays] = [bestPassages(limit), best<{ date: Day; score: number }>(limit)]

  function scoreOf(at: number, day: number, near: number): number {
    if (!scores[at] && near < 1) return 0
    if (covered[at] === fullest) return LATEST_FLOOR + day / days.length
    const shared = (BOOST.day * (dayScores[day] as number)) / mostOfDays + BOOST.inPeriod * near
    const lean = recency ? 1 + (BOOST.lately * day) / days.length : (1 + (firsts[at] as number)) ** BOOST.firstUse
    return ((scores[at] as number) / most + shared) * (1 + BOOST.label * (labelled[at] as number)) * (1 + near) * lean
  }

  function offerDay(day: number, near: number): void {
    const { date = '', first = 0, count = 0 } = days[day] ?? {}
    const own = Array.from({ length: count }, (_, index) => scoreOf(first + index, day, near))
    const isFullest = (index: number) => covered[first + index] === fullest
    own.forEach((score, index) => {
      if (passages.takes(score))
        passages.offer({ date, index, score }, isFullest(index) ? undefined : prints[first + index])
    })
    bestDays.offer({ date, score: own.find((_, index) => isFullest(index)) ?? dayScore(own) })
  }

  // From the newest, so that among equals the latest comes first.
  for (let day = days.length - 1; day >= 0; day--) {
    const { date, first, count } = days[day] as (typeof days)[number]
    const near = timely(date)
    if (near === undefined || (!dayScores[day] && near < 1)) continue
    // Most days cannot make either list, which their best passage and their sum show.
    let top = 0
    let sum = 0
    for (let at = first; at < first + count; at++) {
      const score = scoreOf(at, day, near)
      sum += score
      if (score > top) top = score
    }
    if (passages.takes(top) || top + NEXT_PASSAGE * (sum - top) >= bestDays.floor) offerDay(day, near)
  }
  return { passages: passages.outcome(), days: bestDays.kept, matched }
}
