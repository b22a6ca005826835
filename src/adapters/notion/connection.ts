import { setTimeout as sleep } from 'node:timers/promises'
import { Client, isHTTPResponseError } from '@notionhq/client'
import { messageOf } from '../../core/errors.ts'
import type { Workspace } from './workspace.ts'

export type Connection = ReturnType<typeof connect>

/** The SDK waits out 429 as Retry-After asks, and repeats reads and deletions after a 500. Writes are ours to repeat. */
export function connect(workspace: Workspace) {
  const interval = 1000 / workspace.requests_per_second
  const timeoutMs = Math.ceil(workspace.timeout_seconds * 1000)
  let nextStart = 0
  let ownId: Promise<string> | undefined
  const client = new Client({
    auth: workspace.token,
    notionVersion: workspace.api_version,
    baseUrl: workspace.api_url,
    // The SDK's own limit would leave the request running, so the signal below comes first.
    timeoutMs: 2 * timeoutMs + interval,
    retry: { maxRetries: 5, initialRetryDelayMs: 3 * interval },
    logger: () => {},
    async fetch(url, init) {
      await sleep(Math.max(0, nextStart - performance.now()))
      nextStart = performance.now() + interval
      // `api_url` already holds the `/v1` that the SDK appends.
      const address = url.replace(`${new URL(`${workspace.api_url}/v1`).href}/`, () => `${workspace.api_url}/`)
      return fetch(address, { ...init, redirect: 'error', signal: AbortSignal.timeout(timeoutMs) })
    },
  })
  return {
    client,
    workspace,
    /** Waits longer after each failed attempt: 1, 2, 4 seconds at Notion's own rate. */
    pause: (attempt: number) => sleep(3 * interval * 2 ** attempt),
    /** The user that our token acts as. */
    ownId: () =>
      (ownId ??= client.users.me({}).then(
        ({ id }) => id,
        (error) => {
          ownId = undefined
          throw error
        },
      )),
  }
}

export const statusOf = (error: unknown): number | undefined => (isHTTPResponseError(error) ? error.status : undefined)

const causeOf = (error: unknown) => (error instanceof Error && error.cause ? messageOf(error.cause) : '')

/** The request never left this machine, or Notion turned it down. After any other fault, a write may have landed. */
export function isRefusal(error: unknown): boolean {
  const status = statusOf(error)
  return status === undefined
    ? /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|certificate/.test(causeOf(error))
    : status < 500 && status !== 409
}

const ADVICE: Record<number, string> = {
  401: 'check token',
  403: 'let the integration read, insert and update content',
  404: 'check parent_page_id, and share that page with the integration',
  429: 'try again later',
}

export function explainFault(workspace: Workspace, error: unknown): string {
  const status = statusOf(error)
  const said = (causeOf(error) || messageOf(error)).replaceAll(workspace.token, '***').slice(0, 300)
  if (status === undefined) return `no answer from ${new URL(workspace.api_url).host}: ${said}`
  return `Notion answered ${status}: ${said}${ADVICE[status] ? ` (${ADVICE[status]})` : ''}`
}
