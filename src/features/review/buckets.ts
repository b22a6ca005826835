/** A review's days in as many stretches as a strip or sparkline has room for. */

import { near } from '../trackers/clock-times.ts'
import type { TrackerSummary } from '../trackers/figures.ts'
import { meanOf } from './measures.ts'
import type { Review, ReviewDay } from './review.ts'

/** Stretches of equal length, at most `room` of them: up to three days each, or else whole weeks. */
export function bucketsOf(days: ReviewDay[], room: number): ReviewDay[][] {
  const least = Math.ceil(days.length / room)
  const length = least <= 3 ? least : 7 * Math.ceil(least / 7)
  return Array.from({ length: Math.ceil(days.length / length) }, (_, at) => days.slice(at * length, (at + 1) * length))
}

/** Whether a tracker is better told by its amounts than by how often it comes up. */
export const isMeasured = (
  { type, mean, total, days }: TrackerSummary,
  { coverage }: { coverage: { written: number | null } },
): boolean => type !== 'done' && mean !== null && (total === null || days >= 0.6 * (coverage.written ?? 0))

/** A height from 0 to 1 for each stretch, or null where nothing is known. Only a habit that was not done is 0. */
export function trackerHeights(tracker: TrackerSummary, buckets: ReviewDay[][], review: Review): (number | null)[] {
  const { by_day, mean: usual } = tracker
  const inLine = (value?: number | null) =>
    tracker.type === 'clock' && typeof value === 'number' ? near(usual ?? 0, value) : (value ?? null)
  const [min, max] = [inLine(tracker.min), inLine(tracker.max)]
  if (!isMeasured(tracker, review) || min === null || max === null) {
    const did = ({ date, written }: ReviewDay) =>
      written || date in by_day ? Number(date in by_day && by_day[date] !== 0) : null
    return buckets.map((days) => meanOf(days.map(did)))
  }
  return buckets.map((days) => {
    const mean = meanOf(days.map(({ date }) => inLine(by_day[date])))
    return mean === null ? null : max === min ? 0.5 : 0.15 + (0.85 * (mean - min)) / (max - min)
  })
}
