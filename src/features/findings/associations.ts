/** Which trackers go with a daily measure more than chance explains. Days are day numbers here. */
import { fitSlope } from './regression.ts'
import { criticalValue, tailProbability } from './student.ts'
import { dot, fitPersistence, type Persistence, whiten } from './whitening.ts'

export const MIN_DAYS = 28
export const MIN_DAYS_EACH_WAY = 8
const MOST_STRAYS = 3

/** The chance of any false finding, shared among all comparisons. Half of the promised 5%, as no model fits exactly. */
const FALSE_ALARMS = 0.025

export interface Candidate {
  /** 1 or 0 for a habit, or an amount. A day that is not known is absent. */
  values: Pick<ReadonlyMap<number, number>, 'get'>
}

export interface Association<C> {
  candidate: C
  /** Days from the tracker to the measure. */
  lag: 0 | 1
  slope: number
  /** Widened for the number of comparisons. */
  interval: [number, number]
  /** The tracker's values on the days compared. */
  compared: number[]
}

/** Enough days, and enough of them that differ from the commonest value. */
function isEnough(values: Float64Array): boolean {
  if (values.length < MIN_DAYS) return false
  // A value that is too common is among the first few.
  return values.subarray(0, MIN_DAYS_EACH_WAY).every((common) => {
    let others = 0
    for (let at = 0; at < values.length && others < MIN_DAYS_EACH_WAY; at++) others += Number(values[at] !== common)
    return others >= MIN_DAYS_EACH_WAY
  })
}

/** The measure's days and the day before each, ascending, and where among those each of its own days is. */
function calendarOf(days: Float64Array) {
  const span: number[] = []
  const places = new Int32Array(days.length)
  days.forEach((day, at) => {
    if (span.at(-1) !== day - 1) span.push(day - 1)
    places[at] = span.push(day) - 1
  })
  return { span: new Int32Array(span), places }
}
type Calendar = ReturnType<typeof calendarOf>

function valuesOn(days: Int32Array, values: Candidate['values']): Float64Array {
  const column = new Float64Array(days.length)
  for (let at = 0; at < days.length; at++) column[at] = values.get(days[at] as number) ?? Number.NaN
  return column
}

function taken(column: Float64Array, places: Int32Array, shift: number): Float64Array {
  const rows = new Float64Array(places.length)
  for (let at = 0; at < places.length; at++) rows[at] = column[(places[at] as number) + shift] as number
  return rows
}

/**
 * A candidate's values on the measure's days, and on the day before each; NaN where there is none. Left out are the few
 * amounts that lie further from the rest than the rest are wide, such as 750 typed for 7.5.
 */
function alignedWith({ span, places }: Calendar, { values }: Candidate): [Float64Array, Float64Array] {
  const all = valuesOn(span, values)
  const [same, before] = [taken(all, places, 0), taken(all, places, -1)]
  const sorted = where(all, all).sort()
  const [low = 0, high = 0] = [sorted.at(MOST_STRAYS), sorted.at(-1 - MOST_STRAYS)]
  const fits = (value = 0) => value >= 2 * low - high && value <= 2 * high - low
  if (fits(sorted[0]) && fits(sorted.at(-1))) return [same, before]
  const plausible = (value: number) => (fits(value) ? value : Number.NaN)
  return [same.map(plausible), before.map(plausible)]
}

/** The rows of a column on which `known` has a value. */
function where(known: Float64Array, column: Float64Array): Float64Array {
  if (!known.includes(Number.NaN)) return column.slice()
  const rows = new Float64Array(known.length)
  let count = 0
  for (let at = 0; at < known.length; at++) if (!Number.isNaN(known[at])) rows[count++] = column[at] as number
  return rows.subarray(0, count)
}

/** In place. What is not known counts as usual. */
function less(usual: number, column: Float64Array): Float64Array {
  for (let at = 0; at < column.length; at++) column[at] = (column[at] as number) - usual || 0
  return column
}

function compare(
  days: Float64Array,
  measure: Float64Array,
  own: Float64Array,
  other: Float64Array,
  persistence: Persistence,
) {
  const compared = where(own, own)
  if (!isEnough(compared)) return undefined
  const ones = new Float64Array(compared.length).fill(1)
  const usual = dot(compared, ones) / compared.length
  const [y, x] = [where(own, measure), less(usual, compared.slice())]
  // Without the other day held equal, whitening turns a lift today into a false dip tomorrow.
  const others = [ones, less(usual, where(own, other))]
  whiten(where(own, days), persistence, [y, x, ...others])
  const slope = fitSlope(y, x, others)
  return slope && { ...slope, compared }
}

/** The associations that stand, the clearest first, and the candidate of each comparison that had enough days. */
export function findAssociations<C extends Candidate>(
  measured: ReadonlyMap<number, number>,
  candidates: C[],
): { tried: C[]; associations: Association<C>[] } {
  if (measured.size < MIN_DAYS) return { tried: [], associations: [] }
  const days = new Float64Array([...measured.keys()]).sort()
  const measure = days.map((day) => measured.get(day) ?? 0)
  const persistence = fitPersistence(days, measure)
  const calendar = calendarOf(days)
  const fits = candidates.flatMap((candidate) => {
    const [same, before] = alignedWith(calendar, candidate)
    return ([0, 1] as const).flatMap((lag) => {
      const fit = compare(days, measure, lag ? before : same, lag ? same : before, persistence)
      return fit ? [{ candidate, lag, fit, t: Math.abs(fit.value) / fit.standardError }] : []
    })
  })
  const threshold = FALSE_ALARMS / fits.length
  const associations = fits
    // A measure that never moves leaves a slope and an error of mere rounding, whose ratio means nothing.
    .filter(
      ({ fit, t }) => fit.standardError + Math.abs(fit.value) > 1e-12 && tailProbability(t, fit.freedom) < threshold,
    )
    .sort((a, b) => b.t - a.t)
    .map(({ candidate, lag, fit }): Association<C> => {
      const margin = criticalValue(threshold, fit.freedom) * fit.standardError
      return {
        candidate,
        lag,
        slope: fit.value,
        interval: [fit.value - margin, fit.value + margin],
        compared: [...fit.compared],
      }
    })
  return { tried: fits.map(({ candidate }) => candidate), associations }
}
