/** Ollama's own endpoint. Its `/v1` cannot raise the context, and a prompt that does not fit is cut with no error. */
import * as z from 'zod'
import { type Conversation, type Opening, ServiceError, StrangeReply, throwIfError } from './model.ts'
import { functionsOf } from './openai.ts'

const LEAST_CONTEXT = 16_384
const TOKENS_TO_REPLY = 4096
/** Fewer than any tokenizer gets from our JSON, so that the estimate errs upwards. */
const BYTES_A_TOKEN = 2.5

const Call = z.looseObject({ function: z.looseObject({ name: z.string(), arguments: z.unknown().optional() }) })
const Chat = z.object({
  message: z.looseObject({ content: z.string().nullish(), tool_calls: z.array(Call).nullish() }),
  done_reason: z.string().nullish(),
  prompt_eval_count: z.number().nullish(),
  eval_count: z.number().nullish(),
})

/** A power of two, since each new size makes Ollama load the model again. */
function contextFor(request: object): number {
  const tokens = Buffer.byteLength(JSON.stringify(request)) / BYTES_A_TOKEN + TOKENS_TO_REPLY
  return Math.max(LEAST_CONTEXT, 2 ** Math.ceil(Math.log2(tokens)))
}

export function ollamaConversation(url: string, post: typeof fetch, model: string, opening: Opening): Conversation {
  const messages: object[] = opening.system ? [{ role: 'system', content: opening.system }] : []
  messages.push({ role: 'user', content: opening.message })
  const tools = functionsOf(opening.tools)
  const toolNames: string[] = []
  return {
    async next(signal) {
      const request = { model, messages, stream: false, ...(tools.length > 0 && { tools }) }
      const body = JSON.stringify({ ...request, options: { num_ctx: contextFor(request) } })
      const headers = { 'content-type': 'application/json' }
      const response = await post(url, { method: 'POST', headers, body, signal })
      if (!response.ok) throw new ServiceError(await response.text(), response.status, response.headers)
      const chat = Chat.safeParse(throwIfError(await response.json())).data
      if (!chat) throw new StrangeReply()
      messages.push({ ...chat.message, role: 'assistant' })
      return {
        text: chat.message.content ?? '',
        // Its calls have no ids: an answer names its tool.
        calls: (chat.message.tool_calls ?? []).map(({ function: { name, arguments: input } }) => ({
          id: String(toolNames.push(name) - 1),
          name,
          input: input ?? {},
        })),
        cutOff: chat.done_reason === 'length',
        usage: { input: chat.prompt_eval_count ?? 0, output: chat.eval_count ?? 0 },
      }
    },
    answer(answers) {
      for (const { id, text } of answers)
        messages.push({ role: 'tool', tool_name: toolNames[Number(id)], content: text })
    },
    say: (content) => messages.push({ role: 'user', content }),
  }
}
