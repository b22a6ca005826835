/** What etrace needs of a model, whichever API serves it. */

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
  /** For the APIs that require a limit. */
  maxTokens?: number
}

/** Each reply joins the conversation. Every call in it must be answered before the next is asked for. */
export interface Conversation {
  next(signal?: AbortSignal): Promise<Reply>
  answer(answers: ToolAnswer[]): void
  say(text: string): void
}

export interface Service {
  converse(model: string, opening: Opening): Conversation
  /** The model names, page after page. */
  models(signal?: AbortSignal): AsyncIterable<string>
}

/** The options that both SDKs take. */
export interface ClientOptions {
  apiKey: string
  baseURL: string
  timeout: number
  maxRetries: number
  logLevel: 'off'
  fetch: typeof fetch
}

/** The address answered 200 with something that this API never sends. */
export class StrangeReply extends Error {}
