/** What the device importers have found so far, and what they could not read. */
import type { Day } from '../../../core/days.ts'
import type { DeviceExport, DeviceValue } from '../../../features/trackers/devices.ts'
import type { PerDay } from '../../../journal/settings.ts'

export interface UnreadValue {
  path: string
  date: Day | null
  line: number | null
  text: string
  reason: string
}

const UNREAD_LISTED = 1000
const MINUTES_A_DAY = 1440

/** The least and the most that a body or a day allows. Outside, a value is in another unit or damaged. */
const POSSIBLE: Record<string, [number, number] | undefined> = {
  steps: [0, 300_000],
  weight: [1, 1500],
  sleep: [0, MINUTES_A_DAY],
  walking: [0, MINUTES_A_DAY],
  'move-minutes': [0, MINUTES_A_DAY + 60],
  'resting-heart-rate': [15, 250],
  hrv: [1, 1000],
  strain: [0, 21],
  recovery: [0, 100],
  readiness: [0, 100],
  'sleep-score': [0, 100],
}

export function isPossible(name: string, value: number): boolean {
  const [least, most] = POSSIBLE[name] ?? [0, 1e7]
  return value >= least && value <= most
}

const toHundredths = (value: number): number => Math.round(value * 100) / 100

export function createMeasured(today: Day) {
  const exports: DeviceExport[] = []
  const unread: UnreadValue[] = []
  const counts = { unread: 0, values: 0 }

  /** The trackers that had several rows for a day, and what was made of them. */
  const combined = new Map<string, PerDay>()

  function report(value: UnreadValue): void {
    if (++counts.unread <= UNREAD_LISTED) unread.push(value)
  }

  /** Starts one export, or one file of it. */
  function open(source: string, path: string, more: Pick<DeviceExport, 'exportedAt' | 'isComplete'> = {}) {
    const days: DeviceExport['days'] = new Map()
    exports.push({ source, days, ...more })

    /** The export speaks of this day, if only to say that it has nothing. */
    function cover(date: Day): Record<string, DeviceValue> {
      const values = days.get(date) ?? Object.create(null)
      if (date <= today) days.set(date, values)
      return values
    }

    function put(date: Day, name: string, given: DeviceValue, line: number | null = null): void {
      if (date > today)
        report({ path, date, line, text: `${name}: ${given.value}`, reason: `dated after today, ${today}` })
      else {
        cover(date)[name] = given
        counts.values += 1
      }
    }

    /** For what a device measured, under one of our own names. */
    function measure(date: Day, name: string, value: number, unit: string | null, line: number | null = null): void {
      if (isPossible(name, value)) put(date, name, { value: toHundredths(value), unit }, line)
      else {
        const text = `${name}: ${toHundredths(value)}${unit ? ` ${unit}` : ''}`
        report({ path, date, line, text, reason: 'no day can have that value' })
      }
    }

    return { cover, put, measure }
  }

  return { exports, unread, counts, combined, report, open }
}

export type Measured = ReturnType<typeof createMeasured>
