/** A person's own scale of mood, and its straight line onto etrace's. */

export type MoodRange = [lowest: number, highest: number]

export function rangeOf(text: string): MoodRange | undefined {
  const match = /^([-+]?\d{1,4})\s*(?:[-–—]|\.\.|to)\s*([-+]?\d{1,4})$/i.exec(text.trim().replaceAll('−', '-'))
  return match && Number(match[1]) < Number(match[2]) ? [Number(match[1]), Number(match[2])] : undefined
}

/** `1-10`, or `-2..2` where a dash would be hard to read. */
export function spellScale(text: string): string | undefined {
  const range = rangeOf(text)
  return range?.join(range[0] < 0 ? '..' : '-')
}

/** The lowest value is 1 and the highest 5, so the middle is 3, which is neutral. 0 to 5 is etrace's own scale. */
export function pleasureOf(value: number, [lowest, highest]: MoodRange): number | undefined {
  if (value < lowest || value > highest) return undefined
  if (lowest === 0 && highest === 5) return value
  return Math.round((1 + (4 * (value - lowest)) / (highest - lowest)) * 1e4) / 1e4
}

/** The scale of `5/10`: the person's own if it ends there, or else one from 0. */
export const rangeFor = (outOf: number, own?: MoodRange): MoodRange => (own?.[1] === outOf ? own : [0, outOf])
