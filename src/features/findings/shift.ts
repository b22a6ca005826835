/** Whether a measure differs from some day on, allowing for one day resembling the last. Days are day numbers here. */
import { sum } from '../../core/numbers.ts'
import { criticalValue } from './student.ts'
import { dot, PERSISTENCES, type Persistence, whiten } from './whitening.ts'

export const MIN_DAYS_A_SIDE = 10

/** The variance of a weighted sum of days that each have a variance of 1. */
function varianceOf(weights: number[], days: number[], { carry, share }: Persistence): number {
  let [carried, total] = [0, 0]
  for (let at = 0; at < weights.length; at++) {
    const weight = weights[at] as number
    const gap = at > 0 ? (days[at] as number) - (days[at - 1] as number) : 0
    carried *= gap === 1 ? carry : carry ** gap
    total += weight * (weight + 2 * share * carried)
    carried += weight
  }
  return total
}

/**
 * The 95% interval of the later mean less the earlier; undefined with too few days on a side. A short journal cannot
 * tell how much its days resemble each other, so every persistence counts, by its restricted likelihood.
 */
export function shiftInterval(measure: [day: number, value: number][], since: number): [number, number] | undefined {
  const [days, values] = [measure.map(([day]) => day), measure.map(([, value]) => value)]
  const isAfter = days.map((day) => Number(day >= since))
  const [after, before] = [sum(isAfter), days.length - sum(isAfter)]
  if (Math.min(after, before) < MIN_DAYS_A_SIDE) return undefined
  const weights = isAfter.map((later) => (later ? 1 / after : -1 / before))
  const difference = sum(values.map((value, at) => value * (weights[at] ?? 0)))
  const mean = sum(values) / values.length
  const [at, centred] = [new Float64Array(days), new Float64Array(values).map((value) => value - mean)]
  const [afterwards, beforehand] = [new Float64Array(isAfter), new Float64Array(isAfter).map((later) => 1 - later)]
  const freedom = days.length - 2
  const fits = PERSISTENCES.map((persistence) => {
    const [y, a, b] = [centred.slice(), afterwards.slice(), beforehand.slice()]
    const logDeterminant = whiten(at, persistence, [y, a, b])
    const [aa, ab, bb, ay, by] = [dot(a, a), dot(a, b), dot(b, b), dot(a, y), dot(b, y)]
    const determinant = aa * bb - ab * ab
    const unexplained = Math.max(1e-18, dot(y, y) - (bb * ay * ay - 2 * ab * ay * by + aa * by * by) / determinant)
    const misfit = freedom * Math.log(unexplained) + logDeterminant + Math.log(determinant)
    return { misfit, variance: (unexplained / freedom) * varianceOf(weights, days, persistence) }
  })
  const least = Math.min(...fits.map(({ misfit }) => misfit))
  const likelihoods = fits.map(({ misfit }) => Math.exp((least - misfit) / 2))
  const variance = sum(fits.map((fit, at) => fit.variance * (likelihoods[at] ?? 0))) / sum(likelihoods)
  const margin = criticalValue(0.05, Math.min(after, before) - 1) * Math.sqrt(variance)
  return [difference - margin, difference + margin]
}
