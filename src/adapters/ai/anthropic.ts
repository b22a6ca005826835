/** Anthropic's messages API. */
import { Anthropic } from '@anthropic-ai/sdk'
import { messageOf } from '../../core/errors.ts'
import {
  type ClientOptions,
  type Conversation,
  type Opening,
  refusedReply,
  type Service,
  StrangeReply,
  sortedNames,
  throwIfError,
} from './model.ts'
import { statusOf } from './retry.ts'

/** Thinking comes out of this too. */
const MAX_TOKENS = 32_000
/** Without a time limit of its own the SDK refuses so many tokens. Ours, which is shorter, is in the signal. */
const timeout = 600_000

/** An older model's refusal names its limit: "max_tokens: 32000 > 8192, which is the maximum…". */
const limitNamedIn = (error: unknown) =>
  statusOf(error) === 400 ? Number(/max_tokens: \d+ > (\d+)/.exec(messageOf(error))?.[1]) : Number.NaN

function converse(client: Anthropic, model: string, opening: Opening): Conversation {
  const messages: Anthropic.MessageParam[] = [{ role: 'user', content: opening.message }]
  const tools = opening.tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    input_schema: { ...inputSchema, type: 'object' as const },
  }))
  const request = {
    model,
    max_tokens: MAX_TOKENS,
    system: opening.system,
    messages,
    ...(tools.length > 0 && { tools }),
  }
  const send = (signal?: AbortSignal): Promise<Anthropic.Message> =>
    client.messages.create(request, { signal, timeout }).catch((error) => {
      if (!(limitNamedIn(error) < request.max_tokens)) throw error
      request.max_tokens = limitNamedIn(error)
      return send(signal)
    })
  return {
    async next(signal) {
      const reply = throwIfError(await send(signal))
      if (reply?.stop_reason === 'refusal') throw refusedReply(reply.stop_details?.explanation)
      if (!Array.isArray(reply?.content)) throw new StrangeReply()
      // The API sends empty text, but does not take it back.
      const content = reply.content.filter((block) => block.type !== 'text' || block.text.trim() !== '')
      if (content.length > 0) messages.push({ role: 'assistant', content })
      const { input_tokens, cache_read_input_tokens, cache_creation_input_tokens, output_tokens } = reply.usage ?? {}
      const input = (input_tokens ?? 0) + (cache_read_input_tokens ?? 0) + (cache_creation_input_tokens ?? 0)
      return {
        text: content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n'),
        calls: content.filter((block) => block.type === 'tool_use'),
        cutOff: reply.stop_reason === 'max_tokens' || reply.stop_reason === 'model_context_window_exceeded',
        usage: { input, output: output_tokens ?? 0 },
      }
    },
    answer(answers) {
      const content = answers.map(({ id, text, failed }) => ({
        type: 'tool_result' as const,
        tool_use_id: id,
        content: text,
        is_error: failed,
      }))
      messages.push({ role: 'user', content })
    },
    say: (content) => messages.push({ role: 'user', content }),
  }
}

export function anthropicService(options: ClientOptions): Service {
  const client = new Anthropic({ ...options, openTelemetry: false })
  return {
    converse: (model, opening) => converse(client, model, opening),
    models: (signal) => sortedNames(client.models.list({ limit: 100 }, { signal })),
  }
}
