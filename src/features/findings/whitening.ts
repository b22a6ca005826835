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

/** The filter's terms for each day. They are kept between calls, since fresh memory costs more than filling it. */
let terms = new Float64Array(0)

/** Works out `terms`, and gives the logarithm of the determinant of the days' covariance. */
function tune(days: Float64Array, { carry, share }: Persistence): number {
  if (terms.length < 3 * days.length) terms = new Float64Array(3 * days.length)
  let [doubt, logDeterminant, predicted, logVariance, gain, scale] = [share, 0, Number.NaN, 0, 0, 1]
  for (let at = 0; at < days.length; at++) {
    const gap = at > 0 ? (days[at] as number) - (days[at - 1] as number) : 0
    const fade = gap === 1 ? carry : carry ** gap
    const now = fade * fade * (doubt - share) + share
    // Over days without a gap it soon settles.
    if (!(Math.abs(now - predicted) < 1e-15)) {
      predicted = now
      const variance = predicted + 1 - share
      logVariance = Math.log(variance)
      scale = 1 / Math.sqrt(variance)
      gain = predicted / variance
      doubt = predicted * (1 - gain)
    }
    logDeterminant += logVariance
    terms[3 * at] = fade
    terms[3 * at + 1] = gain
    terms[3 * at + 2] = scale
  }
  return logDeterminant
}

function toSurprises(values: Float64Array): void {
  for (let at = 0, level = 0; at < values.length; at++) {
    const expected = level * (terms[3 * at] as number)
    const surprise = (values[at] as number) - expected
    level = expected + (terms[3 * at + 1] as number) * surprise
    values[at] = surprise * (terms[3 * at + 2] as number)
  }
}

/**
 * Replaces each value of the columns with its surprise, in units of its own spread, and gives the log determinant.
 * `days` are day numbers, ascending.
 */
export function whiten(days: Float64Array, persistence: Persistence, columns: Float64Array[]): number {
  const logDeterminant = tune(days, persistence)
  columns.forEach(toSurprises)
  return logDeterminant
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number)
  return sum
}

const CARRIES = [0, 0.2, 0.35, 0.5, 0.6, 0.7, 0.8, 0.87, 0.93, 0.97, 0.99]
const SHARES = [1, 0.85, 0.7, 0.5, 0.3, 0.15]

export const PERSISTENCES: Persistence[] = CARRIES.flatMap((carry) => SHARES.map((share) => ({ carry, share })))

/** The likeliest persistence, by restricted likelihood: the plain kind underrates it in a short journal. */
export function fitPersistence(days: Float64Array, values: Float64Array): Persistence {
  const [y, constant] = [new Float64Array(days.length), new Float64Array(days.length)]
  // Whole numbers last: V8 would compile the loops for those, and then again.
  const fits = PERSISTENCES.toReversed().map(({ carry, share }) => {
    y.set(values)
    const logDeterminant = whiten(days, { carry, share }, [y, constant.fill(1)])
    const weight = dot(constant, constant)
    const unexplained = dot(y, y) - dot(y, constant) ** 2 / weight
    return { carry, share, misfit: (days.length - 1) * Math.log(unexplained) + logDeterminant + Math.log(weight) }
  })
  const { carry, share } = fits.reduce((best, fit) => (fit.misfit <= best.misfit ? fit : best))
  return { carry, share }
}
