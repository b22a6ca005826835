/** Orders passages and days for a question: by its words, helped by a passage's day, its label and its date. */
import type { Day } from '../../core/days.ts'
import { matchTerms, type Year } from './match.ts'
import type { Recency } from './period.ts'

const BOOST = { day: 0.3, label: 0.7, inPeriod: 0.2, firstUse: 0.1, lately: 0.5 }
/** Above any other score: where the latest is asked for, the fullest matches start here, and only their dates order them. */
const LATEST_FLOOR = 4
/** A line that is written again and again is found once, so that it leaves room for what was said only once. */
const REPEAT = 0.5
/** A day counts its best passage whole, and each next one for this share of the one before. */
const NEXT_PASSAGE = 0.3

function largest(values: Float32Array): number {
  let most = 0
  for (let at = 0; at < values.length; at++) if ((values[at] as number) > most) most = values[at] as number
  return most || 1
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
  /** Whether a day is among those of which the last is asked for. */
  mayBeLast(day: Day): boolean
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

export function rank(years: Year[], soughtCount: number, { timely, recency, mayBeLast }: Timing, limit: number) {
  const { dateOf, starts, firsts, prints, scores, covered, dayScores, labelled, matched } = matchTerms(
    years,
    soughtCount,
  )
  const days = dayScores.length
  const [most, mostOfDays] = [largest(scores), largest(dayScores)]
  for (let day = 0; recency === 'last' && day < days; day++)
    if (!mayBeLast(dateOf(day))) covered.fill(0, starts[day], starts[day + 1])
  const fullest = recency === 'last' ? largest(covered) : undefined
  const [passages, bestDays] = [bestPassages(limit), best<{ date: Day; score: number }>(limit)]

  function scoreOf(at: number, day: number, near: number): number {
    if (!scores[at] && near < 1) return 0
    if (covered[at] === fullest) return LATEST_FLOOR + day / days
    const shared = (BOOST.day * (dayScores[day] as number)) / mostOfDays + BOOST.inPeriod * near
    const lean = recency ? 1 + (BOOST.lately * day) / days : (1 + (firsts[at] as number)) ** BOOST.firstUse
    return ((scores[at] as number) / most + shared) * (1 + BOOST.label * (labelled[at] as number)) * (1 + near) * lean
  }

  function offerDay(day: number, near: number): void {
    const [date, first = 0, end = 0] = [dateOf(day), starts[day], starts[day + 1]]
    const own = Array.from({ length: end - first }, (_, index) => scoreOf(first + index, day, near))
    const isFullest = (index: number) => covered[first + index] === fullest
    own.forEach((score, index) => {
      if (passages.takes(score))
        passages.offer({ date, index, score }, isFullest(index) ? undefined : prints[first + index])
    })
    bestDays.offer({ date, score: own.find((_, index) => isFullest(index)) ?? dayScore(own) })
  }

  // From the newest, so that among equals the latest comes first.
  for (let day = days - 1; day >= 0; day--) {
    const near = timely(dateOf(day))
    if (near === undefined || (!dayScores[day] && near < 1)) continue
    // Most days cannot make either list, which their best passage and their sum show.
    let top = 0
    let sum = 0
    for (let at = starts[day] as number; at < (starts[day + 1] as number); at++) {
      const score = scoreOf(at, day, near)
      sum += score
      if (score > top) top = score
    }
    if (passages.takes(top) || top + NEXT_PASSAGE * (sum - top) >= bestDays.floor) offerDay(day, near)
  }
  return { passages: passages.outcome(), days: bestDays.kept, matched }
}
