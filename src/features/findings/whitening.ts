/**
 * One day resembles the last, so 180 days are not 180 independent trials. Mood is modelled as a level that fades from
 * day to day, plus each day's own noise. A Kalman filter takes out what earlier days predict, across gaps of any length.
 */

export interface Persistence {
  /** How much of the level is left a day later. */
  carry: number
  /** The level's share of the variance. The rest is noise. */
  share: number
}

export interface Whitener {
  /** Each value's surprise, in units of its own spread. */
  apply(values: ArrayLike<number>): Float64Array
  logDeterminant: number
}

/** `days` are day numbers, ascending. */
export function whitenerFor(days: readonly number[], { carry, share }: Persistence): Whitener {
  let doubt = share
  let logDeterminant = 0
  const steps = days.map((day, at) => {
    const gap = day - (days[at - 1] ?? day)
    const fade = gap === 1 ? carry : carry ** gap
    const predicted = fade * fade * (doubt - share) + share
    const variance = predicted + 1 - share
    const gain = predicted / variance
    doubt = predicted * (1 - gain)
    logDeterminant += Math.log(variance)
    return { fade, gain, spread: Math.sqrt(variance) }
  })
  const apply = (values: ArrayLike<number>) => {
    const surprises = new Float64Array(steps.length)
    let level = 0
    let at = 0
    for (const { fade, gain, spread } of steps) {
      const surprise = (values[at] ?? 0) - level * fade
      level = level * fade + gain * surprise
      surprises[at++] = surprise / spread
    }
    return surprises
  }
  return { apply, logDeterminant }
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0)
  return sum
}

const CARRIES = [0, 0.2, 0.35, 0.5, 0.6, 0.7, 0.8, 0.87, 0.93, 0.97, 0.99]
const SHARES = [1, 0.85, 0.7, 0.5, 0.3, 0.15]

export const PERSISTENCES: Persistence[] = CARRIES.flatMap((carry) => SHARES.map((share) => ({ carry, share })))

/** The likeliest persistence, by restricted likelihood: the plain kind underrates it in a short journal. */
export function fitPersistence(days: readonly number[], values: readonly number[]): Persistence {
  const ones = new Float64Array(days.length).fill(1)
  const fits = PERSISTENCES.map(({ carry, share }) => {
    const { apply, logDeterminant } = whitenerFor(days, { carry, share })
    const [y, constant] = [apply(values), apply(ones)]
    const weight = dot(constant, constant)
    const unexplained = dot(y, y) - dot(y, constant) ** 2 / weight
    return { carry, share, misfit: (days.length - 1) * Math.log(unexplained) + logDeterminant + Math.log(weight) }
  })
  const { carry, share } = fits.reduce((best, fit) => (fit.misfit < best.misfit ? fit : best))
  return { carry, share }
}
