/** Time zones through `process.env.TZ`, since loading Intl takes as long as the rest of a command. */
import { EtraceError } from '../../core/errors.ts'

let current: string | undefined

/** Minutes east of UTC at an instant. */
export const offsetIn = (zone: string) => (instant: number) => {
  if (current !== zone) process.env.TZ = current = zone
  return Math.round(-new Date(instant).getTimezoneOffset()) || 0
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
  const hasOffsets = /^[A-Z][a-z]+(\/[A-Z][A-Za-z_-]+)+$/.test(name) && SAMPLE_INSTANTS.some(offsetIn(name))
  return hasOffsets ? name : /^[+-]/.test(name) ? undefined : askIntl(name)
}

export function machineZone(env: Record<string, string | undefined>): string {
  const named = env.TZ && knownZone(env.TZ.replace(/^:/, ''))
  if (named) return named
  current = undefined
  delete process.env.TZ
  const zone = knownZone(new Intl.DateTimeFormat().resolvedOptions().timeZone ?? '')
  if (zone) return zone
  throw new EtraceError('config', "timezone: this machine's zone is not known; pass --timezone, such as Europe/Berlin")
}
