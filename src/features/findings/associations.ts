/** Which trackers go with a daily measure more than chance explains. Days are day numbers here. */
import { sum } from '../../core/numbers.ts'
import { fitSlope } from './regression.ts'
import { criticalValue, tailProbability } from './student.ts'
import { fitPersistence, type Persistence, whitenerFor } from './whitening.ts'

export const MIN_DAYS = 28
export const MIN_DAYS_EACH_WAY = 8
const MOST_STRAYS = 3

/** The chance of any false finding, shared among all comparisons. Half of the promised 5%, as no model fits exactly. */
const FALSE_ALARMS = 0.025

export interface Candidate {
  /** 1 or 0 for a habit, or an amount. A day that is not known is absent. */
  values: ReadonlyMap<number, number>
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
function isEnough(values: number[]): boolean {
  const counts = new Map<number, number>()
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1)
  return values.length >= MIN_DAYS && [...counts.values()].every((count) => values.length - count >= MIN_DAYS_EACH_WAY)
}

/** Leaves out the few amounts that lie further from the rest than the rest are wide, such as 750 typed for 7.5. */
function withoutStrays(values: Candidate['values']): Candidate['values'] {
  const sorted = Float64Array.from(values.values()).sort()
  const [low = 0, high = 0] = [sorted.at(MOST_STRAYS), sorted.at(-1 - MOST_STRAYS)]
  const fits = (value = 0) => value >= 2 * low - high && value <= 2 * high - low
  return fits(sorted[0]) && fits(sorted.at(-1)) ? values : new Map([...values].filter(([, value]) => fits(value)))
}

function compare(measure: [number, number][], values: Candidate['values'], lag: 0 | 1, persistence: Persistence) {
  const rows = measure.filter(([day]) => values.has(day - lag))
  const days = rows.map(([day]) => day)
  const compared = days.map((day) => values.get(day - lag) ?? 0)
  if (!isEnough(compared)) return undefined
  const usual = sum(compared) / compared.length
  // Without the other day held equal, whitening turns a lift today into a false dip tomorrow.
  const otherDay = days.map((day) => (values.get(day - 1 + lag) ?? usual) - usual)
  const { apply } = whitenerFor(days, persistence)
  const others = [days.map(() => 1), otherDay].map(apply)
  const slope = fitSlope(apply(rows.map(([, value]) => value)), apply(compared.map((value) => value - usual)), others)
  return slope && { ...slope, compared }
}

/** The associations that stand, the clearest first, and the candidate of each comparison that had enough days. */
export function findAssociations<C extends Candidate>(
  measured: ReadonlyMap<number, number>,
  candidates: C[],
): { tried: C[]; associations: Association<C>[] } {
  const measure = [...measured].sort((a, b) => a[0] - b[0])
  const values = measure.map(([, value]) => value)
  if (measure.length < MIN_DAYS) return { tried: [], associations: [] }
  const persistence = fitPersistence(
    measure.map(([day]) => day),
    values,
  )
  const fits = candidates.flatMap((candidate) => {
    const plausible = withoutStrays(candidate.values)
    return ([0, 1] as const).flatMap((lag) => {
      const fit = compare(measure, plausible, lag, persistence)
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
        compared: fit.compared,
      }
    })
  return { tried: fits.map(({ candidate }) => candidate), associations }
}
