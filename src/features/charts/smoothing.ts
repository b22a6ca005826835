export interface Point {
  x: number
  y: number
}

/** Local linear regression with a Gaussian kernel, evaluated at `x`. There must be a point. */
export function smoothAt(points: Point[], bandwidth: number, x: number): number {
  let [s0, s1, s2, t0, t1] = [0, 0, 0, 0, 0]
  for (const point of points) {
    const distance = point.x - x
    const weight = Math.exp(-((distance / bandwidth) ** 2) / 2)
    s0 += weight
    s1 += weight * distance
    s2 += weight * distance * distance
    t0 += weight * point.y
    t1 += weight * distance * point.y
  }
  if (s0 === 0) return points.reduce((a, b) => (Math.abs(b.x - x) < Math.abs(a.x - x) ? b : a)).y
  const determinant = s0 * s2 - s1 * s1
  return determinant <= 1e-12 * (s0 * bandwidth) ** 2 ? t0 / s0 : (s2 * t0 - s1 * t1) / determinant
}

/** Ten bandwidths away, a point weighs e^-50. */
const REACH = 10

function smoothRun(run: Point[], bandwidth: number): Point[] {
  const low = run.reduce((least, { y }) => Math.min(least, y), Infinity)
  const high = run.reduce((most, { y }) => Math.max(most, y), -Infinity)
  let [first, end] = [0, 0]
  return [...new Set(run.map(({ x }) => x))].map((x) => {
    while ((run[first]?.x ?? Infinity) < x - REACH * bandwidth) first += 1
    while ((run[end]?.x ?? Infinity) <= x + REACH * bandwidth) end += 1
    return { x, y: Math.min(high, Math.max(low, smoothAt(run.slice(first, end), bandwidth, x))) }
  })
}

/**
 * The trend through some points, in runs that end where the next point is more than `longGap` away. It is evaluated
 * only where there is a point, since between sparse points the regression overshoots.
 */
export function trendRuns(points: Point[], bandwidth: number, longGap: number): Point[][] {
  const runs: Point[][] = []
  for (const point of points.toSorted((a, b) => a.x - b.x)) {
    const run = runs.at(-1)
    if (run && point.x - (run.at(-1)?.x ?? 0) <= longGap) run.push(point)
    else runs.push([point])
  }
  return runs.map((run) => smoothRun(run, bandwidth))
}
