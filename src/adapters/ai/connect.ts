/** From settings to a service that can be called. Only here is an SDK loaded. */

import { EtraceError, messageOf } from '../../core/errors.ts'
import type { Env } from '../../core/io.ts'
import { type FoundKey, findKey, needsKey } from './key.ts'
import { type Service, StrangeReply, UnusableReply } from './model.ts'
import { patiently, statusOf, TimedOut } from './retry.ts'
import { type AiSettings, addressOf, chatAddress, isExposed, isOllama, originOf, type Provider } from './services.ts'
import { bindKey } from './variable-keys.ts'
import { withWholePrompt } from './whole-prompt.ts'

const TIMEOUT_SECONDS = 120
const LONGEST_ERROR = 300

export interface Endpoint {
  provider: Provider
  address: string
  /** Set for Ollama, which is spoken to in its own way. */
  ollamaChat: string | undefined
  key: string | undefined
  timeoutSeconds: number
}

export const EXPOSED_HINT = 'use an https:// address, or a tunnel to localhost such as "ssh -L"'

const unusable = (problem: string, hint: string) => new EtraceError('config', `ai: ${problem}`, hint)

/** Throws a refusal unless there is an address, and a key if it needs one. A variable's key is bound to it. */
export function requireEndpoint(ai: AiSettings, env: Env, typedKey?: string): Endpoint {
  const { provider, key_env, timeout_seconds } = ai
  const address = addressOf(ai)
  if (!provider || !address) throw unusable('no service is set', 'run "etrace ai set"')
  if (!originOf(address)) throw unusable('base_url is not an address', 'run "etrace ai set --url URL"')
  if (isExposed(address))
    throw unusable(`base_url: plain http is for this machine only, and ${address} is not on it`, EXPOSED_HINT)
  const key: FoundKey = typedKey ? { value: typedKey, source: '' } : findKey(ai, env)
  const keyHint = key.variable
    ? `if it is meant for this address, run "etrace ai set --key-env ${key.variable}"`
    : `run "etrace ai set --key-stdin", or set ${key_env ?? 'ETRACE_AI_KEY'}`
  if (key.problem) throw unusable(key.problem, keyHint)
  if (!key.value && needsKey(ai)) throw unusable(`no key was found for ${address}`, keyHint)
  if (key.variable && key.value) bindKey(key.value, address, env)
  const ollamaChat = isOllama(ai) ? chatAddress(ai) : undefined
  return { provider, address, ollamaChat, key: key.value, timeoutSeconds: timeout_seconds ?? TIMEOUT_SECONDS }
}

export function requireModel(ai: AiSettings, env: Env): Endpoint & { model: string } {
  const endpoint = requireEndpoint(ai, env)
  if (ai.model) return { ...endpoint, model: ai.model }
  throw unusable('no model is set', 'run "etrace ai models", then "etrace ai set --model NAME"')
}

/**
 * The SDKs add headers about this machine, and whatever their own variables hold for another service. Only these are
 * sent, and no redirect is followed, since it would take the key and the journal elsewhere.
 */
function plainFetch({ provider, key }: Endpoint): typeof fetch {
  const credential: Record<string, string> =
    provider === 'anthropic' ? { 'x-api-key': `${key}` } : { authorization: `Bearer ${key}` }
  return (url, init) => {
    const kept = [...new Headers(init?.headers)].filter(([name]) =>
      /^(accept|content-type|anthropic-version)$/.test(name),
    )
    const headers = { ...Object.fromEntries(kept), ...(key && credential), 'user-agent': 'etrace' }
    return fetch(url, { ...init, headers, redirect: 'manual' })
  }
}

async function sdkService(endpoint: Endpoint): Promise<Service> {
  const options = {
    // Without one the SDKs would look for a key of their own. `plainFetch` sends the real one.
    apiKey: 'unused',
    baseURL: endpoint.address,
    maxRetries: 0,
    logLevel: 'off' as const,
    fetch: plainFetch(endpoint),
  }
  if (endpoint.provider === 'anthropic') return (await import('./anthropic.ts')).anthropicService(options)
  const { openaiService } = await import('./openai.ts')
  const { ollamaChat } = endpoint
  if (!ollamaChat) return openaiService(options)
  const { ollamaConversation } = await import('./ollama.ts')
  return {
    models: openaiService({ ...options, baseURL: ollamaChat.replace(/api\/chat$/, 'v1') }).models,
    converse: (model, opening) => ollamaConversation(ollamaChat, options.fetch, model, opening),
  }
}

export async function connect(endpoint: Endpoint): Promise<Service> {
  const service = await sdkService(endpoint)
  const { timeoutSeconds } = endpoint
  return {
    models: (signal) => patiently(timeoutSeconds, service.models, signal),
    converse(model, opening) {
      const conversation = withWholePrompt(service.converse(model, opening), opening)
      return { ...conversation, next: (signal) => patiently(timeoutSeconds, conversation.next, signal) }
    },
  }
}

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? rootCause(error.cause) : error)

function adviceFor(status: number): string {
  if (status === 401 || status === 403) return '; check the key with "etrace ai"'
  if (status === 402) return '; the account has no credit left'
  if (status === 404) return '; check the address, and the model with "etrace ai models"'
  if (status === 429) return '; the service is busy or the quota is used up, so try again later'
  return status >= 300 && status < 400 ? '; redirects are not followed, so set the address that it leads to' : ''
}

/** One line on a request that failed, without the key. */
export function explain(error: unknown, { address, key, timeoutSeconds }: Endpoint): string {
  const safe = (cause: unknown) =>
    (key ? messageOf(cause).replaceAll(key, '***') : messageOf(cause)).replace(/\s+/g, ' ').slice(0, LONGEST_ERROR)
  if (error instanceof StrangeReply || error instanceof SyntaxError)
    return `${address} did not answer as this API does; check the address and the provider`
  if (error instanceof UnusableReply) return `${address} ${safe(error)}`
  const status = statusOf(error)
  if (status !== undefined) return `${address} answered ${safe(error)}${adviceFor(status)}`
  if (error instanceof TimedOut)
    return `${address} did not answer in ${timeoutSeconds} s; for a slow model, raise [ai] timeout_seconds`
  const cause = rootCause(error)
  return `the connection to ${address} failed: ${safe(cause instanceof AggregateError ? cause.errors[0] : cause)}`
}
