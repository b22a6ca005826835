/** How well each passage and each day holds a question's words: BM25, in which a passage's neighbours share. */
import { distance } from 'fastest-levenshtein'
import { type Day, FIRST_DAY } from '../../core/days.ts'
import { COUNT_BITS, HIGHEST_COUNT, LABEL, postingsOf, type Shard, termsFrom } from './shard.ts'

const PASSAGE_BM25 = { saturation: 0.9, length: 0.3 }
const DAY_BM25 = { saturation: 1.2, length: 0.75 }
/** What a term gives to the passages two before to two after its own. */
const NEIGHBOURS = [0.15, 0.2, 1, 0.12, 0.15]
/** What follows a question is likely its answer. */
const ANSWER = 0.7
/** A longer or shorter form of the word, or a misspelling of it. */
const KINDRED = 0.4

/** A word of the question, and any other that means the same. */
export type Sought = string[]

interface Found {
  term: string
  kind: 'same' | 'kindred' | 'misspelt' | 'label'
  postings: Int32Array
}

type Column = 'counts' | 'daySizes' | 'sizes' | 'firsts' | 'prints'

/** What is kept of a shard while the others are read. */
export interface Year extends Pick<Shard, Column> {
  dates: string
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
  const keep = (term: string, kind: Found['kind'], at: number) =>
    found.push({ term, kind, postings: postingsOf(shard, at) })
  const isLong = /^\p{L}{4}/u.test(asked)
  for (const [term, at] of termsFrom(shard, isLong ? asked.slice(0, 3) : asked)) {
    if (!isLong && term !== asked) break
    const kind = kinship(asked, term)
    if (kind) keep(term, kind, at)
  }
  const [label] = termsFrom(shard, LABEL + asked)
  if (label?.[0] === LABEL + asked) keep(asked, 'label', label[1])
  return found
}

export function yearOf(shard: Shard, sought: Sought[]): Year {
  const { counts, daySizes, sizes, firsts, prints, dates } = shard
  const found = sought.map((terms) => terms.flatMap((term) => lookUp(shard, term)))
  return { counts, daySizes, sizes, firsts, prints, dates: dates.toString(), found }
}

function inOneRow(parts: Int32Array[]): Int32Array {
  const row = new Int32Array(parts.reduce((sum, { length }) => sum + length, 0))
  let end = 0
  for (const part of parts) {
    row.set(part, end)
    end += part.length
  }
  return row
}

/** The passages and the days of all the years, numbered through. */
function layOut(years: Year[]) {
  const column = (name: Column) => inOneRow(years.map((year) => year[name]))
  const [counts, daySizes, sizes] = [column('counts'), column('daySizes'), column('sizes')]
  /** Each day's first passage, and then the end of the last day. */
  const starts = new Int32Array(counts.length + 1)
  const dayOf = new Int32Array(sizes.length)
  let terms = 0
  for (let day = 0, at = 0; day < counts.length; day++) {
    for (const end = at + (counts[day] as number); at < end; at++) dayOf[at] = day
    starts[day + 1] = at
    terms += daySizes[day] as number
  }
  const dates = years.map((year) => year.dates).join('')
  const dateOf = (day: number): Day => dates.slice(day * FIRST_DAY.length, (day + 1) * FIRST_DAY.length)
  return {
    sizes,
    firsts: column('firsts'),
    prints: column('prints'),
    dayOf,
    starts,
    daySizes,
    dateOf,
    terms: terms || 1,
  }
}
type Layout = ReturnType<typeof layOut>

const rarity = (holding: number, all: number) => Math.log(1 + (all - holding + 0.5) / (holding + 0.5))
const perLength = (count: number, share: number, { length }: typeof DAY_BM25) => count / (1 - length + length * share)
const saturated = (count: number, { saturation }: typeof DAY_BM25) => (count * (saturation + 1)) / (count + saturation)

/** One word's counts in the passages that hold it, and from them in their neighbours and their days. */
function tallyFor({ sizes, daySizes }: Layout) {
  const [counts, spread] = [new Float32Array(sizes.length), new Float32Array(sizes.length)]
  return { holding: [] as number[], counts, spread, daysHolding: 0, dayCounts: new Float32Array(daySizes.length) }
}
type Tally = ReturnType<typeof tallyFor>

function countIn({ holding, counts }: Tally, postings: Int32Array, start: number, worth: number): void {
  for (let next = 0; next < postings.length; next++) {
    const posting = postings[next] as number
    const at = start + (posting >> COUNT_BITS)
    if (counts[at] === 0) holding.push(at)
    counts[at] = (counts[at] as number) + worth * (posting & HIGHEST_COUNT)
  }
}

function spreadOut(tally: Tally, { sizes, dayOf, starts, terms }: Layout): void {
  const { holding, counts, spread, dayCounts } = tally
  for (let next = 0; next < holding.length; next++) {
    const at = holding[next] as number
    const size = sizes[at] as number
    const day = dayOf[at] as number
    const weight = perLength(counts[at] as number, (Math.abs(size) * sizes.length) / terms, PASSAGE_BM25)
    if (dayCounts[day] === 0) tally.daysHolding++
    dayCounts[day] = (dayCounts[day] as number) + (counts[at] as number)
    const end = Math.min(at + 3, starts[day + 1] as number)
    for (let other = Math.max(at - 2, starts[day] as number); other < end; other++) {
      const share = other === at + 1 && size < 0 ? ANSWER : (NEIGHBOURS[other - at + 2] as number)
      spread[other] = (spread[other] as number) + weight * share
    }
  }
}

const scoresFor = ({ sizes, daySizes }: Layout) => ({
  scores: new Float32Array(sizes.length),
  /** The rarities of the question's words that each passage holds itself. */
  covered: new Float32Array(sizes.length),
  labelled: new Uint8Array(sizes.length),
  dayScores: new Float32Array(daySizes.length),
})
type Scores = ReturnType<typeof scoresFor>

function scorePassages({ scores, covered }: Scores, { holding, counts, spread }: Tally): void {
  const weight = rarity(holding.length, scores.length)
  for (let at = 0; at < spread.length; at++) {
    if (spread[at] === 0) continue
    scores[at] = (scores[at] as number) + weight * saturated(spread[at] as number, PASSAGE_BM25)
    covered[at] = (covered[at] as number) + weight * Math.min(1, counts[at] as number)
  }
}

function scoreDays({ dayScores }: Scores, { daysHolding, dayCounts }: Tally, { daySizes, terms }: Layout): void {
  const weight = rarity(daysHolding, dayScores.length)
  for (let day = 0; day < dayScores.length; day++) {
    if (dayCounts[day] === 0) continue
    const count = perLength(dayCounts[day] as number, ((daySizes[day] as number) * dayScores.length) / terms, DAY_BM25)
    dayScores[day] = (dayScores[day] as number) + weight * saturated(count, DAY_BM25)
  }
}

/** With the scores come the terms that were `matched` for each word. */
export function matchTerms(years: Year[], soughtCount: number) {
  const layout = layOut(years)
  const [scores, tally] = [scoresFor(layout), tallyFor(layout)]
  const matched = Array.from({ length: soughtCount }, (_, word) => {
    const isKnown = years.some(({ found }) => found[word]?.some(({ kind }) => kind === 'same' || kind === 'label'))
    const used = new Set<string>()
    let start = 0
    for (const { found, sizes } of years) {
      for (const { term, kind, postings } of found[word] ?? []) {
        if (kind === 'misspelt' && isKnown) continue
        used.add(term)
        countIn(tally, postings, start, kind === 'same' || kind === 'label' ? 1 : KINDRED)
        if (kind === 'label') for (const posting of postings) scores.labelled[start + (posting >> COUNT_BITS)] = 1
      }
      start += sizes.length
    }
    if (used.size === 0) return []
    spreadOut(tally, layout)
    scorePassages(scores, tally)
    scoreDays(scores, tally, layout)
    tally.holding.length = tally.daysHolding = 0
    for (const values of [tally.counts, tally.spread, tally.dayCounts]) values.fill(0)
    return [...used]
  })
  return { ...layout, ...scores, matched }
}
