/** What etrace needs of a model, whichever API serves it. */
import { isObject } from '../../core/fields.ts'

export interface ToolDefinition {
  name: string
  description: string
  inputSchema: Record<string, unknown>
}

export interface ToolCall {
  id: string
  name: string
  /** Undefined where the model's arguments were not JSON. */
  input: unknown
}

export interface ToolAnswer {
  id: string
  text: string
  failed: boolean
}

export interface Usage {
  input: number
  output: number
}

export interface Reply {
  text: string
  calls: ToolCall[]
  /** It ran into the limit on output, so its last call may be half of one. */
  cutOff: boolean
  usage: Usage
}

export interface Opening {
  system?: string
  message: string
  tools: ToolDefinition[]
}

/** Each reply joins the conversation. Every call in it must be answered before the next is asked for. */
export interface Conversation {
  next(signal?: AbortSignal): Promise<Reply>
  answer(answers: ToolAnswer[]): void
  say(text: string): void
}

export interface Service {
  converse(model: string, opening: Opening): Conversation
  /** The model names of every page, sorted. */
  models(signal?: AbortSignal): Promise<string[]>
}

/** The options that both SDKs take. */
export interface ClientOptions {
  apiKey: string
  baseURL: string
  maxRetries: number
  logLevel: 'off'
  fetch: typeof fetch
}

/** A server that ignores the cursor repeats its page for ever, so this many repeats end a list. */
const MOST_REPEATS = 20
const MOST_MODELS = 10_000

export async function sortedNames(models: AsyncIterable<{ id: string }>): Promise<string[]> {
  const names = new Set<string>()
  let seen = 0
  for await (const { id } of models) {
    names.add(id)
    if (++seen - names.size > MOST_REPEATS || names.size >= MOST_MODELS) break
  }
  return [...names].sort()
}

/** The address answered 200 with something that this API never sends. */
export class StrangeReply extends Error {}

/** A well-formed reply that nothing may be built on. Its message follows the address in a sentence. */
export class UnusableReply extends Error {}

export const refusedReply = (why?: string | null): UnusableReply =>
  new UnusableReply(`refused to do the task${why ? `: ${why}` : ''}; try another model`)

/** Shaped like the SDKs' errors. */
export class ServiceError extends Error {
  constructor(
    said: string,
    readonly status: number,
    readonly headers?: Headers,
  ) {
    super(`${status} ${said}`)
  }
}

/** Gateways such as OpenRouter have sent their 200 before the model fails, so the error comes in the body. */
export function throwIfError<T>(body: T): T {
  const error = isObject(body) && body.error
  if (!error) return body
  const { code, message } = isObject(error) ? error : { code: undefined, message: error }
  const said = String(message ?? code ?? JSON.stringify(error))
  throw Number(code) >= 400 && Number(code) < 600
    ? new ServiceError(said, Number(code))
    : new UnusableReply(`answered with an error: ${said}`)
}
