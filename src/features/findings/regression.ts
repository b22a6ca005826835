/** Least squares for one slope, with other columns held equal. */
import { dot } from './whitening.ts'

export interface Slope {
  value: number
  standardError: number
  freedom: number
}

/** Takes out of `column`, in place, the part that lies along `axis`. */
function removeAlong(column: Float64Array, axis: Float64Array): void {
  const length = dot(column, axis) / dot(axis, axis)
  for (let at = 0; at < column.length; at++) column[at] = (column[at] as number) - length * (axis[at] as number)
}

/** Adds what is new in `column` to the orthogonal `axes`, and says whether anything was. */
function extend(axes: Float64Array[], column: Float64Array): boolean {
  const size = dot(column, column)
  for (const axis of axes) removeAlong(column, axis)
  const isNew = dot(column, column) > 1e-9 * size
  if (isNew) axes.push(column)
  return isNew
}

function addLeverage(leverage: Float64Array, axis: Float64Array): void {
  const scale = 1 / dot(axis, axis)
  for (let at = 0; at < axis.length; at++)
    leverage[at] = (leverage[at] as number) + (axis[at] as number) * (axis[at] as number) * scale
}

function robustSquares(x: Float64Array, residuals: Float64Array, leverage: Float64Array): number {
  let sum = 0
  for (let at = 0; at < x.length; at++) {
    const term = ((x[at] as number) * (residuals[at] as number)) / Math.max(1e-9, 1 - (leverage[at] as number))
    sum += term * term
  }
  return sum
}

/** The slope of `y` on `x`; undefined if the `others` already explain `x`. It overwrites its arguments. */
export function fitSlope(y: Float64Array, x: Float64Array, others: Float64Array[]): Slope | undefined {
  const axes: Float64Array[] = []
  for (const column of others) extend(axes, column)
  if (!extend(axes, x)) return undefined
  const spread = dot(x, x)
  const value = dot(x, y) / spread
  const leverage = new Float64Array(y.length)
  for (const axis of axes) {
    removeAlong(y, axis)
    addLeverage(leverage, axis)
  }
  const freedom = y.length - axes.length
  // The wider of the usual error and the robust one (HC3), so that a few extreme days make no finding.
  const variance = Math.max(dot(y, y) / freedom / spread, robustSquares(x, y, leverage) / spread ** 2)
  return { value, standardError: Math.sqrt(variance), freedom }
}
