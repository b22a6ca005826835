/** Trackers' values as people read them. */

import type { TrackerType } from '../../journal/settings.ts'
import { clockText } from './clock-times.ts'
import { type TrackerKind, trackerLabel } from './names.ts'

/** A unit that is a word stands apart: `12 pages`, but `7.5h`. */
export function formatAmount(value: number, unit: string | null): string {
  const number = Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2))
  return `${number}${/^[a-z]{4}/.test(unit ?? '') ? ' ' : ''}${unit ?? ''}`
}

/** `7.5h`, `23:30`, `120/80`, `6.5/10`. */
export function formatValue(
  { type, unit }: { type?: TrackerType; unit: string | null },
  value: number,
  second?: number | null,
): string {
  if (type === 'clock') return clockText(value)
  return typeof second === 'number'
    ? `${formatAmount(value, null)}/${formatAmount(second, unit)}`
    : formatAmount(value, unit)
}

/** A tracker on one day. */
export interface Tracker {
  name: string
  kind: TrackerKind
  value: number | null
  unit: string | null
  /** Given where the value is not a quantity. */
  type?: 'clock' | 'done'
  second?: number
  /** Given where it was noted as not done, and no value says so. */
  done?: false
  source?: string
}

/** `#run`, `#sleep 7.5h`, `weight 74.1`, `yoga not done`. */
export function describeTracker(tracker: Tracker): string {
  const { type, value, second, done, source } = tracker
  const held =
    done === false || (type === 'done' && value === 0)
      ? 'not done'
      : type === 'done'
        ? 'done'
        : value !== null && formatValue(tracker, value, second)
  return [trackerLabel(tracker), held, source && `(${source})`].filter(Boolean).join(' ')
}
