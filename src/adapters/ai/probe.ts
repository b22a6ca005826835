/** Small requests that carry nothing of the journal. */
import { EtraceError } from '../../core/errors.ts'
import { connect, type Endpoint, explain } from './connect.ts'

const PING = {
  name: 'ping',
  description: 'Shows that tools work',
  inputSchema: { type: 'object', properties: { message: { type: 'string' } }, required: ['message'] },
}

export interface Probe {
  ok: boolean
  ms: number | null
  reply: string | null
  /** Whether the model called a tool when asked to; null if it was not asked. */
  tools: boolean | null
  error: string | null
  provider: string
  model: string
  tools_error?: string
}

export async function probe(endpoint: Endpoint & { model: string }): Promise<Probe> {
  const { provider, model } = endpoint
  const service = await connect(endpoint)
  const result: Probe = { ok: false, ms: null, reply: null, tools: null, error: null, provider, model }
  const started = performance.now()
  try {
    const word = await service
      .converse(model, { message: 'Reply with one word: ready', tools: [], maxTokens: 16 })
      .next()
    Object.assign(result, {
      ok: true,
      ms: Math.round(performance.now() - started),
      reply: word.text.trim().slice(0, 60),
    })
    const message = 'Call the ping tool with the message "hello".'
    const { calls } = await service.converse(model, { message, tools: [PING], maxTokens: 256 }).next()
    return { ...result, tools: calls.some((call) => call.name === PING.name) }
  } catch (error) {
    const cause = explain(error, endpoint)
    return result.ok ? { ...result, tools: false, tools_error: cause } : { ...result, error: cause }
  }
}

export async function listModels(endpoint: Endpoint): Promise<string[]> {
  const service = await connect(endpoint)
  return service.models().catch((error) => Promise.reject(new EtraceError('failed', explain(error, endpoint))))
}
