/** Anthropic's messages API. */
import { Anthropic } from '@anthropic-ai/sdk'
import {
  type ClientOptions,
  type Conversation,
  type Opening,
  type Service,
  StrangeReply,
  sortedNames,
} from './model.ts'

const MAX_TOKENS = 4096

function converse(client: Anthropic, model: string, opening: Opening): Conversation {
  const messages: Anthropic.MessageParam[] = [{ role: 'user', content: opening.message }]
  const tools = opening.tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    input_schema: { ...inputSchema, type: 'object' as const },
  }))
  const request = { model, max_tokens: opening.maxTokens ?? MAX_TOKENS, system: opening.system, messages }
  return {
    async next(signal) {
      const reply = await client.messages.create({ ...request, ...(tools.length > 0 && { tools }) }, { signal })
      if (!Array.isArray(reply?.content)) throw new StrangeReply()
      // The API sends empty text, but does not take it back.
      const content = reply.content.filter((block) => block.type !== 'text' || block.text.trim() !== '')
      if (content.length > 0) messages.push({ role: 'assistant', content })
      return {
        text: content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n'),
        calls: content.filter((block) => block.type === 'tool_use'),
        cutOff: reply.stop_reason === 'max_tokens' || reply.stop_reason === 'model_context_window_exceeded',
        usage: { input: reply.usage?.input_tokens ?? 0, output: reply.usage?.output_tokens ?? 0 },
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
