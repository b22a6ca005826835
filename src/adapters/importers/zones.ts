/** The wall clock that a writer saw, from an instant and the zone that their app noted. */
import type { Day } from '../../core/days.ts'
import { readTime } from '../../features/imports/dates.ts'

const formats = new Map<string, Intl.DateTimeFormat | undefined>()

/** Milliseconds east of UTC, from `-08:00`, `GMT+0530` or `UTC+2`. */
export function fixedOffset(text: string): number | undefined {
  const match = /(?:^GMT|^UTC|^)([+-])(\d\d?)(?::?(\d\d))?(?::(\d\d))?$/i.exec(text)
  if (!match) return /^(?:GMT|UTC)$/i.test(text) ? 0 : undefined
  const [, sign, hours, minutes = 0, seconds = 0] = match
  return Number(`${sign}1000`) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds))
}

function formatFor(timeZone: string): Intl.DateTimeFormat | undefined {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' })
  } catch {
    return undefined
  }
}

/** Milliseconds east of UTC; undefined for a zone that does not exist. */
export function zoneOffset(zone: string, instant: number): number | undefined {
  const fixed = fixedOffset(zone)
  if (zone === '' || fixed !== undefined) return fixed
  if (!formats.has(zone)) formats.set(zone, formatFor(zone))
  return fixedOffset(formats.get(zone)?.format(instant).split(' ').at(-1) ?? '')
}

export function wallClock(instant: number, offset: number): { day: Day; time?: string } | undefined {
  const local = new Date(instant + offset)
  if (!(local.getUTCFullYear() >= 1 && local.getUTCFullYear() <= 9999)) return undefined
  const text = local.toISOString()
  return { day: text.slice(0, 10), time: readTime(text.slice(11, 19)) }
}
