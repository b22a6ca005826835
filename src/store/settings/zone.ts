/** Time zones. Loading Intl takes as long as the rest of a command, so the command line goes by `process.env.TZ`. */
import { EtraceError } from '../../core/errors.ts'
import { ownsProcess } from '../process.ts'

let current: string | undefined
const formats = new Map<string, Intl.DateTimeFormat>()

function offsetByIntl(timeZone: string, instant: number): number {
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' })
  formats.set(timeZone, format)
  const [, sign, hours = 0, minutes = 0] = /GMT(?:(.)(\d+):(\d+))?/.exec(format.format(instant)) ?? []
  return (sign === '+' ? 1 : -1) * (Number(hours) * 60 + Number(minutes)) || 0
}

/** Minutes east of UTC at an instant. */
export const offsetIn = (zone: string) => (instant: number) => {
  if (!ownsProcess()) return offsetByIntl(zone, instant)
  if (current !== zone) process.env.TZ = current = zone
  return Math.trunc(-new Date(instant).getTimezoneOffset()) || 0
}

function askIntl(name: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone
  } catch {
    return undefined
  }
}

const SAMPLE_INSTANTS = [Date.UTC(2024, 0), Date.UTC(2024, 6), Date.UTC(1900, 0)]

/** A zone's proper name, or undefined if it is none. TZ takes a bad name for UTC, so only then is Intl needed. */
export function knownZone(name: string): string | undefined {
  if (name === 'UTC' || name === 'Etc/UTC') return name
  if (/^[+-]/.test(name)) return undefined
  // Intl would turn Asia/Kolkata into its older name.
  const isWellSpelt = /^[A-Z][a-z]+(\/[A-Z][A-Za-z_-]+)+$/.test(name)
  return isWellSpelt && (ownsProcess() ? SAMPLE_INSTANTS.some(offsetIn(name)) : askIntl(name)) ? name : askIntl(name)
}

export function zoneIfKnown(env: Record<string, string | undefined>): string | undefined {
  const named = env.TZ && knownZone(env.TZ.replace(/^:/, ''))
  if (named) return named
  current = undefined
  if (ownsProcess()) delete process.env.TZ
  return knownZone(new Intl.DateTimeFormat().resolvedOptions().timeZone ?? '')
}

export function machineZone(env: Record<string, string | undefined>): string {
  const zone = zoneIfKnown(env)
  if (zone) return zone
  throw new EtraceError('config', "timezone: this machine's zone is not known; pass --timezone, such as Europe/Berlin")
}
