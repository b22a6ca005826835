export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

export const clamp = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value))

/** Rounds as on paper. A weighted sum that is 4.45 may come out as 4.449999999999999, so that noise goes first. */
export function halfUp(value: number, decimals = 0): number {
  const scale = 10 ** decimals
  return Math.round(Number((value * scale).toFixed(9))) / scale
}

export const oneDecimal = (value: number): string => halfUp(value, 1).toFixed(1)

/** `3`, `3.5` or `2.92`. */
export const shortNumber = (value: number): string => String(halfUp(value, 2))

/** To four decimals, as a result gives a figure that was worked out. */
export const rounded = (value: number): number => Math.round(value * 10_000) / 10_000
