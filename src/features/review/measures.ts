/** One mood and one G a day, each saying where it came from. Self-reports and estimates are never averaged together. */

import type { Day } from '../../core/days.ts'
import { rounded, sum } from '../../core/numbers.ts'
import { WITHHELD } from '../../document/private.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import type { Journal } from '../../journal/journal.ts'
import { rowsByMonth } from '../../journal/log-rows.ts'
import { G_CODES, type GCode } from '../../journal/preset.ts'
import { byDay } from '../../journal/revisions.ts'
import { currentG, type GRecord, type GScores, gLog, gScores, itemOrigin, lineOrigin, type Origin } from '../g/g.ts'
import { daySummary, isRelayed, isSelfReport, padLog, type Reading, reportsAndEstimates } from '../mood/pad.ts'
import { MORE_THAN_A_WORD } from '../ratings/writing.ts'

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
function moodOf(readings: Reading[], shared: boolean): Mood {
  const { P, A, D } = daySummary(readings.map(({ point }) => point))
  const own = readings.filter(isSelfReport)
  return {
    P: rounded(P ?? Number.NaN),
    A: roundedOrNull(A),
    D: roundedOrNull(D),
    origin: own.length === 0 ? 'estimate' : own.some(isRelayed) ? 'relayed' : 'self',
    words: [
      ...new Set(
        own
          .filter((reading) => !isRelayed(reading))
          .flatMap(({ point }) =>
            point.word === WITHHELD || hasPrivateTag(point.note ?? '') ? [] : (point.word ?? []),
          ),
      ),
    ].filter((word) => !(shared && MORE_THAN_A_WORD.test(word))),
  }
}

export interface Moods {
  reported: Map<Day, Mood>
  estimated: Map<Day, Mood>
}

/** With `ownOnly`, nothing that an agent estimated or relayed. */
export function moodsOf(folder: Journal, from: Day, to: Day, ownOnly = false): Moods {
  const daily = (readings: Reading[]) => byDay(readings).map(([date, ofDay]) => [date, moodOf(ofDay, ownOnly)] as const)
  const months = rowsByMonth(folder, [padLog], { from, to }, (first, last) => {
    const [reports, estimates] = reportsAndEstimates(folder, first, last)
    const reported = daily(reports.filter((reading) => !(ownOnly && isRelayed(reading))))
    return [{ reported, estimated: daily(ownOnly ? [] : estimates) }]
  })
  return {
    reported: new Map(months.flatMap(({ reported }) => reported)),
    estimated: new Map(months.flatMap(({ estimated }) => estimated)),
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
  const days = rowsByMonth(folder, [gLog], { from, to }, (first, last) => currentG(folder, first, last).map(dayOf))
  return new Map(days.filter(([, { items }]) => items.length > 0))
}
