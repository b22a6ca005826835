/** How near the agent's estimates came to ratings that the person gave afterwards. */
import { addDays, type Day } from '../../core/days.ts'
import { sum } from '../../core/numbers.ts'
import { groupBy, inTimeOrder } from '../../core/order.ts'
import type { Journal } from '../../journal/journal.ts'
import { keptRows } from '../../journal/log-rows.ts'
import { AXES, type Axis } from '../../journal/preset.ts'
import { byDay } from '../../journal/revisions.ts'
import type { Language } from '../../journal/settings.ts'
import { enteredBy, isReading, isSelfReport, levelsOf, type PadRecord, padLog, selfReportOf, slotOf } from './pad.ts'
import { partOfDay } from './slots.ts'

/** The line in the context and the audit looks so far back, since an agent changes. */
const RECENT_DAYS = 90

type Levels = Partial<Record<Axis, number>>

interface Pair {
  estimate: Levels
  rating: Levels
}

/**
 * Of one part of a day: the person's first rating that still stands, as they last worded it, and the last estimate that
 * was made before any number of theirs was known. A number that an agent relayed is no rating.
 */
function pairIn(records: PadRecord[]): Pair | [] {
  const readings = inTimeOrder(records.filter(isReading), ({ recorded_at }) => recorded_at)
  const known = readings.findIndex((reading) => isSelfReport(reading) || reading.point.self_value)
  const blind = readings.slice(0, Math.max(known, 0))
  const rating = readings
    .filter(isSelfReport)
    .map(({ point }) => selfReportOf(records.filter((record) => slotOf(record) === point.slot)))
    .find((reading) => reading && enteredBy(reading) !== 'agent')
  const estimate = blind.findLast(({ point }) => point.slot === rating?.point.slot) ?? blind.at(-1)
  return estimate && rating ? { estimate: levelsOf(estimate.point), rating: levelsOf(rating.point) } : []
}

const mean = (values: number[]) => sum(values) / values.length
const rounded = (values: number[]) => (values.length > 0 ? Math.round(mean(values) * 100) / 100 + 0 : null)

function onAxis(pairs: Pair[], axis: Axis) {
  const both = pairs.flatMap(({ estimate: { [axis]: guess }, rating: { [axis]: truth } }) =>
    guess === undefined || truth === undefined ? [] : { guess, truth },
  )
  const usual = mean(both.map(({ truth }) => truth))
  return {
    pairs: both.length,
    error: rounded(both.map(({ guess, truth }) => Math.abs(guess - truth))),
    bias: rounded(both.map(({ guess, truth }) => guess - truth)),
    baseline_error: rounded(both.map(({ truth }) => Math.abs(usual - truth))),
  }
}

export function padAccuracy(folder: Journal, from: Day, to: Day) {
  const pairsOf = (records: PadRecord[]) =>
    [...groupBy(records, (record) => `${partOfDay(slotOf(record))}`).values()].flatMap(pairIn)
  const read = (first: Day, last: Day) =>
    byDay(folder.records(padLog, first, last))
      .map(([day, records]): [Day, Pair[]] => [day, pairsOf(records)])
      .filter(([, found]) => found.length > 0)
  const pairs = keptRows(folder, { log: padLog, name: 'pairs' }, { from, to }, read).flatMap(([, found]) => found)
  return { pairs: pairs.length, P: onAxis(pairs, 'P'), A: onAxis(pairs, 'A'), D: onAxis(pairs, 'D') }
}

const WORDS = {
  en: {
    head: (pairs: number) => `Estimates against later self-ratings, n = ${pairs}: `,
    axis: (error: number, bias: string, baseline: number) =>
      `off by ${error}, bias ${bias} (guessing the mean: ${baseline})`,
  },
  zh: {
    head: (pairs: number) => `估计与事后自评相比，n = ${pairs}：`,
    axis: (error: number, bias: string, baseline: number) => `误差 ${error}，偏差 ${bias}（总猜平均值：${baseline}）`,
  },
}

export const signed = (value: number): string => (value > 0 ? `+${value}` : String(value))

/** Undefined while there is no pair. */
export function accuracyLine(folder: Journal, date: Day, language: Language = 'en'): string | undefined {
  const accuracy = padAccuracy(folder, addDays(date, 1 - RECENT_DAYS), date)
  const axes = AXES.flatMap((axis) => {
    const { error, bias, baseline_error } = accuracy[axis]
    return error === null ? [] : `${axis} ${WORDS[language].axis(error, signed(bias ?? 0), baseline_error ?? 0)}`
  })
  return axes.length > 0 ? WORDS[language].head(accuracy.pairs) + axes.join('; ') : undefined
}
