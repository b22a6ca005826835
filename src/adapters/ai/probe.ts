/** Requests that carry nothing of the journal. */
import { EtraceError } from '../../core/errors.ts'
import { connect, type Endpoint, explain } from './connect.ts'
import type { ToolDefinition } from './model.ts'

const PING = {
  name: 'ping',
  description: 'Shows that tools work',
  inputSchema: { type: 'object', properties: { message: { type: 'string' } }, required: ['message'] },
}

/** As long as a task's instructions and a short day, so that a context too small for those shows now. */
const FILLER = Array.from({ length: 600 }, (_, at) => `${at + 1}. Only filler; ignore it.`).join('\n')

export interface Probe {
  /** Whether a task can work with it. */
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

/** `tools` are a task's, which a service may refuse although it takes simpler ones. None of them is run. */
export async function probe(endpoint: Endpoint & { model: string }, tools: ToolDefinition[]): Promise<Probe> {
  const { provider, model } = endpoint
  const service = await connect(endpoint)
  const result: Probe = { ok: false, ms: null, reply: null, tools: null, error: null, provider, model }
  const started = performance.now()
  try {
    const word = await service.converse(model, { message: 'Reply with one word: ready', tools: [] }).next()
    Object.assign(result, { ms: Math.round(performance.now() - started), reply: word.text.trim().slice(0, 60) })
    const message = 'Call the ping tool with the message "hello".'
    const { calls } = await service.converse(model, { system: FILLER, message, tools: [PING, ...tools] }).next()
    if (calls.length > 0) return { ...result, ok: true, tools: true }
    return { ...result, tools: false, error: 'the model called no tool, which every task needs; choose another' }
  } catch (cause) {
    const error = explain(cause, endpoint)
    return { ...result, error, ...(result.ms !== null && { tools: false, tools_error: error }) }
  }
}

export async function listModels(endpoint: Endpoint): Promise<string[]> {
  const service = await connect(endpoint)
  return service.models().catch((error) => Promise.reject(new EtraceError('failed', explain(error, endpoint))))
}
