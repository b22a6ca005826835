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
export function whitenerFor(days: ArrayLike<number>, { carry, share }: Persistence): Whitener {
  const { length } = days
  const [fades, gains, spreads] = [new Float64Array(length), new Float64Array(length), new Float64Array(length)]
  let [doubt, logDeterminant, variance, logVariance] = [share, 0, 1, 0]
  for (let at = 0; at < length; at++) {
    const gap = at > 0 ? (days[at] as number) - (days[at - 1] as number) : 0
    const fade = gap === 1 ? carry : carry ** gap
    const predicted = fade * fade * (doubt - share) + share
    // Over days without a gap it soon settles.
    if (predicted + 1 - share !== variance) {
      variance = predicted + 1 - share
      logVariance = Math.log(variance)
    }
    const gain = predicted / variance
    doubt = predicted * (1 - gain)
    logDeterminant += logVariance
    fades[at] = fade
    gains[at] = gain
    spreads[at] = Math.sqrt(variance)
  }
  return { apply: (values) => surprisesOf(new Float64Array(values), fades, gains, spreads), logDeterminant }
}

/** In place. */
function surprisesOf(values: Float64Array, fades: Float64Array, gains: Float64Array, spreads: Float64Array) {
  for (let at = 0, level = 0; at < values.length; at++) {
    const expected = level * (fades[at] as number)
    const surprise = (values[at] as number) - expected
    level = expected + (gains[at] as number) * surprise
    values[at] = surprise / (spreads[at] as number)
  }
  return values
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
export function fitPersistence(days: Float64Array, values: Float64Array): Persistence {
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
