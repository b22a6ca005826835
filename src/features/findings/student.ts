/** Student's t distribution, far enough into its tails for a corrected threshold. */

/** The chance of a value further from zero than `t`. With whole degrees of freedom it is a finite series. */
export function tailProbability(t: number, freedom: number): number {
  const angle = Math.atan(Math.abs(t) / Math.sqrt(freedom))
  const cosine = Math.cos(angle)
  const odd = freedom % 2
  let sum = 0
  for (let power = odd, term = odd ? cosine : 1; power <= freedom - 2; power += 2) {
    sum += term
    term *= (cosine * cosine * (power + 1)) / (power + 2)
  }
  const inside = Math.sin(angle) * sum
  return Math.max(0, 1 - (odd ? (2 / Math.PI) * (angle + inside) : inside))
}

/** The `t` whose two tails hold `probability`. */
export function criticalValue(probability: number, freedom: number): number {
  let [low, high] = [0, 1000]
  while (high - low > 1e-6) {
    const middle = (low + high) / 2
    if (tailProbability(middle, freedom) > probability) low = middle
    else high = middle
  }
  return high
}
