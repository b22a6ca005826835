/** Times of day, which go round: halfway from 23:30 to 00:30 is midnight. All are hours since midnight. */
import { sum } from '../../core/numbers.ts'

const RADIANS = Math.PI / 12

export const onTheClock = (hours: number): number => ((hours % 24) + 24) % 24

/** The time around which these gather. */
export function centreOf(times: number[]): number {
  const along = (wave: (angle: number) => number) => sum(times.map((time) => wave(time * RADIANS)))
  return onTheClock(Math.atan2(along(Math.sin), along(Math.cos)) / RADIANS)
}

/** The same time within twelve hours of `centre`, so that times can be ordered and averaged as numbers. */
export const near = (centre: number, time: number): number => time + 24 * Math.round((centre - time) / 24)

export function clockText(hours: number): string {
  const minutes = Math.round(onTheClock(hours) * 60) % 1440
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':')
}
