/** The SDKs would sleep through any Retry-After, deaf to Ctrl-C, and their time limit ends at the headers. */
import { setTimeout as sleep } from 'node:timers/promises'
import { withDeadline } from '../jobs/interruption.ts'
import { StrangeReply, UnusableReply } from './model.ts'

const PAUSES_MS = [1000, 2000]
const LONGEST_PAUSE_MS = 60_000

export class TimedOut extends Error {}

export const statusOf = (error: unknown): number | undefined =>
  error instanceof Error && 'status' in error && typeof error.status === 'number' ? error.status : undefined

function mayPass(error: unknown): boolean {
  const status = statusOf(error)
  if (status === undefined) return ![StrangeReply, UnusableReply, SyntaxError].some((kind) => error instanceof kind)
  return status === 408 || status === 429 || status >= 500
}

function pauseAskedFor(error: unknown): number | undefined {
  const headers = error instanceof Error && 'headers' in error ? error.headers : undefined
  const asked = headers instanceof Headers && headers.get('retry-after')
  if (!asked) return undefined
  const pause = /^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now()
  return Number.isNaN(pause) ? undefined : Math.max(0, pause)
}

/** Makes a request up to three times, each under the time limit. */
export async function patiently<T>(
  seconds: number,
  request: (signal: AbortSignal) => Promise<T>,
  signal: AbortSignal = new AbortController().signal,
): Promise<T> {
  const attempt = (limited: AbortSignal) =>
    request(limited).catch((error) => Promise.reject(limited.aborted ? limited.reason : error))
  for (let tries = 0; ; tries++) {
    try {
      return await withDeadline(seconds * 1000, new TimedOut(), signal, attempt)
    } catch (error) {
      const usual = PAUSES_MS[tries]
      const pause = pauseAskedFor(error) ?? usual ?? 0
      if (usual === undefined || signal.aborted || !mayPass(error) || pause > LONGEST_PAUSE_MS) throw error
      // A request that has just waited its full time needs no pause.
      if (!(error instanceof TimedOut)) await sleep(pause, undefined, { signal })
    }
  }
}
