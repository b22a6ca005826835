/** The chat completions API, which most services and local servers speak. */
import { OpenAI } from 'openai'
import * as z from 'zod'
import { messageOf } from '../../core/errors.ts'
import {
  type ClientOptions,
  type Conversation,
  type Opening,
  refusedReply,
  type Service,
  StrangeReply,
  sortedNames,
  type ToolDefinition,
  throwIfError,
} from './model.ts'
import { statusOf } from './retry.ts'

const Call = z.looseObject({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
})
const Message = z.looseObject({
  content: z.string().nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(Call).nullish(),
})
const Completion = z.object({
  choices: z.array(z.object({ message: Message, finish_reason: z.string().nullish() })),
  usage: z.object({ prompt_tokens: z.number().nullish(), completion_tokens: z.number().nullish() }).nullish(),
})
const Models = z.array(z.object({ id: z.string().optional(), name: z.string().optional() }))
const ModelPage = z.union([
  z.object({ data: Models.nullable(), has_more: z.boolean().optional() }),
  Models.transform((data) => ({ data, has_more: false })),
])

/** Some servers send the object itself, or nothing for a call without arguments. */
function parseArguments(given: unknown): unknown {
  if (typeof given !== 'string') return given ?? {}
  try {
    return JSON.parse(given.trim() || '{}')
  } catch {
    return undefined
  }
}

export const functionsOf = (tools: ToolDefinition[]) =>
  tools.map(({ name, description, inputSchema }) => ({
    type: 'function' as const,
    function: { name, description, parameters: inputSchema },
  }))

function converse(client: OpenAI, model: string, { system, message, tools }: Opening): Conversation {
  const messages: OpenAI.ChatCompletionMessageParam[] = system ? [{ role: 'system', content: system }] : []
  messages.push({ role: 'user', content: message })
  const request: OpenAI.ChatCompletionCreateParamsNonStreaming = { model, messages }
  if (tools.length > 0) request.tools = functionsOf(tools)
  // GPT-5.6 takes tools here only without reasoning, while other models refuse the very setting.
  const send = (signal?: AbortSignal): Promise<OpenAI.ChatCompletion> =>
    client.chat.completions.create(request, { signal }).catch((error) => {
      const objects = statusOf(error) === 400 && /reasoning|\/responses/i.test(messageOf(error))
      if (!objects || !request.tools || request.reasoning_effort) throw error
      request.reasoning_effort = 'none'
      return send(signal)
    })
  let unnamedCalls = 0
  return {
    async next(signal) {
      const body = throwIfError(await send(signal))
      throwIfError(body?.choices?.[0])
      const completion = Completion.safeParse(body).data
      const choice = completion?.choices[0]
      if (!choice) throw new StrangeReply()
      const { content, refusal, tool_calls, reasoning_content, reasoning_details } = choice.message
      if (refusal || choice.finish_reason === 'content_filter') throw refusedReply(refusal)
      const calls = (tool_calls ?? []).map((call) => ({
        given: call,
        id: call.id || `call_${++unnamedCalls}`,
        name: call.function.name,
        input: parseArguments(call.function.arguments),
      }))
      // Servers parse the calls that they are sent back, and refuse broken JSON there. Reasoning models need their notes.
      const echoed = calls.map(({ given, id, name, input }) => ({
        ...given,
        id,
        type: 'function' as const,
        function: { name, arguments: JSON.stringify(input ?? {}) },
      }))
      const extras = calls.length > 0 && { tool_calls: echoed, reasoning_content, reasoning_details }
      messages.push({ role: 'assistant', content: content ?? '', ...extras })
      return {
        text: content ?? '',
        calls,
        cutOff: choice.finish_reason === 'length',
        usage: { input: completion.usage?.prompt_tokens ?? 0, output: completion.usage?.completion_tokens ?? 0 },
      }
    },
    answer(answers) {
      for (const { id, text } of answers) messages.push({ role: 'tool', tool_call_id: id, content: text })
    },
    say: (content) => messages.push({ role: 'user', content }),
  }
}

/** The SDK's own list takes one page, and no bare list. */
async function* modelsOf(client: OpenAI, signal?: AbortSignal) {
  let after: string | undefined
  do {
    const page = ModelPage.safeParse(
      throwIfError(await client.get('/models', { query: after ? { after } : {}, signal })),
    ).data
    if (!page) throw new StrangeReply()
    const names = (page.data ?? []).flatMap((model) => model.id ?? model.name ?? [])
    yield* names.map((id) => ({ id }))
    after = page.has_more ? names.at(-1) : undefined
  } while (after)
}

export function openaiService(options: ClientOptions): Service {
  const client = new OpenAI(options)
  return {
    converse: (model, opening) => converse(client, model, opening),
    models: (signal) => sortedNames(modelsOf(client, signal)),
  }
}
