/** One mood and one G a day, each saying where it came from. Self-reports and estimates are never averaged together. */

import type { Day } from '../../core/days.ts'
import { rounded, sum } from '../../core/numbers.ts'
import { once } from '../../core/once.ts'
import { WITHHELD } from '../../document/private.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import type { Journal } from '../../journal/journal.ts'
import { keptRows, rowsByMonth } from '../../journal/log-rows.ts'
import { G_CODES, type GCode } from '../../journal/preset.ts'
import { byDay } from '../../journal/revisions.ts'
import { currentG, type GRecord, type GScores, gLog, gScores, itemOrigin, lineOrigin, type Origin } from '../g/g.ts'
import {
  daySummary,
  isRelayed,
  isSelfReport,
  padLog,
  type Reading,
  reportsAndEstimates,
  selfReports,
} from '../mood/pad.ts'
import { MORE_THAN_A_WORD } from '../ratings/remarks.ts'

export interface Mood {
  P: number
  A: number | null
  D: number | null
  /** `relayed` if any of the day's self-reports came through an agent. */
  origin: Exclude<Origin, 'fill'>
  /** The words that the person gave with their readings, but for those tagged private. */
  words: string[]
}

/** Fine enough that a view can round again: at two decimals, 4.447 would end up as 4.5. */
export const roundedOrNull = (value: number | null): number | null => (value === null ? null : rounded(value))

/** Null for no values, since missing is not zero. */
export function meanOf(values: (number | null | undefined)[]): number | null {
  const known = values.filter((value) => typeof value === 'number')
  return known.length > 0 ? rounded(sum(known) / known.length) : null
}

/** With `shared`, a word is one word: a sentence typed after the number is journal text. */
function wordsOf(readings: Reading[], shared: boolean): string[] {
  const words = readings
    .filter((reading) => isSelfReport(reading) && !isRelayed(reading))
    .flatMap(({ point }) => (point.word === WITHHELD || hasPrivateTag(point.note ?? '') ? [] : (point.word ?? [])))
  return [...new Set(words)].filter((word) => !(shared && MORE_THAN_A_WORD.test(word)))
}

/** A mood as the cache holds it, without its words. */
type Levels = [P: number, A: number | null, D: number | null, origin: Mood['origin'], hasWords: boolean]

function levelsOf(readings: Reading[]): Levels {
  const { P, A, D } = daySummary(readings.map(({ point }) => point))
  const own = readings.filter(isSelfReport)
  const origin = own.length === 0 ? 'estimate' : own.some(isRelayed) ? 'relayed' : 'self'
  return [
    rounded(P ?? Number.NaN),
    roundedOrNull(A),
    roundedOrNull(D),
    origin,
    own.some(({ point }) => 'word' in point),
  ]
}

export interface Moods {
  reported: Map<Day, Mood>
  estimated: Map<Day, Mood>
}

/** With `ownOnly`, nothing that an agent estimated or relayed. */
export function moodsOf(folder: Journal, from: Day, to: Day, ownOnly = false): Moods {
  const isWanted = (reading: Reading) => !(ownOnly && isRelayed(reading))
  function read(first: Day, last: Day): [Day, Levels][] {
    const [reports, estimates] = reportsAndEstimates(folder, first, last)
    const days = [...byDay(reports.filter(isWanted)), ...(ownOnly ? [] : byDay(estimates))]
    return days.map(([date, ofDay]) => [date, levelsOf(ofDay)])
  }
  // A mood in a note's own field is in no log.
  const rows =
    ownOnly || folder.settings.mood_field
      ? rowsByMonth(folder, [padLog], { from, to }, read)
      : keptRows(folder, { log: padLog, name: 'moods' }, { from, to }, read)
  const wordsOn = wordsByDay(folder, ownOnly)
  const moods: Moods = { reported: new Map(), estimated: new Map() }
  for (const { 0: date, 1: levels } of rows) {
    const { 0: P, 1: A, 2: D, 3: origin, 4: hasWords } = levels
    const mood: Mood = { P, A, D, origin, words: [] }
    if (hasWords) Object.defineProperty(mood, 'words', { get: once(() => wordsOn(date)) })
    moods[origin === 'estimate' ? 'estimated' : 'reported'].set(date, mood)
  }
  return moods
}

/** Most callers want no words, and the others go through the days in order. So a month is read when it is asked for. */
function wordsByDay(folder: Journal, shared: boolean): (day: Day) => string[] {
  let last = { month: '', days: new Map<Day, Reading[]>() }
  return (day) => {
    const month = day.slice(0, 7)
    if (month !== last.month) last = { month, days: new Map(byDay(selfReports(folder, `${month}-01`, `${month}-31`))) }
    return wordsOf(last.days.get(day) ?? [], shared)
  }
}

/** The person's own word on a day comes before an estimate. */
export const moodOn = ({ reported, estimated }: Moods, day: Day): Mood | null =>
  reported.get(day) ?? estimated.get(day) ?? null

export interface DayG extends GScores {
  /** That of its weakest item. */
  origin: Origin
  items: { code: GCode; value: number; origin: Origin }[]
}

/** With `ownOnly`, just the person's table: G is then null unless they rated all eight items. */
export function gDays(folder: Journal, from: Day, to: Day, ownOnly = false): Map<Day, DayG> {
  const dayOf = ({ date, items: stored, ratings }: GRecord): [Day, DayG] => {
    const rated = G_CODES.flatMap((code) =>
      ratings?.[code] ? { code, value: ratings[code].value, origin: 'self' as const } : [],
    )
    const items = ownOnly
      ? rated
      : stored.map((item) => ({ code: item.code, value: item.value, origin: itemOrigin(item, ratings) }))
    return [date, { ...gScores(items, folder.preset.g), origin: lineOrigin('G', items), items }]
  }
  const terms = G_CODES.map((code) => folder.preset.g.items[code].weight).join()
  const kept = { log: gLog, name: ownOnly ? 'g-own' : 'g-days', terms }
  const days = keptRows(folder, kept, { from, to }, (first, last) => currentG(folder, first, last).map(dayOf))
  return new Map(days.filter(([, { items }]) => items.length > 0))
}
