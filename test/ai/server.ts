/** A loopback stand-in for each API, whose model follows a script. */
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'
import { REFUSALS } from './refusals.ts'

export const MODELS = Array.from({ length: 7 }, (_, index) => `model-${index}`)
const PAGE = 3
const CHAT_PATHS = { openai: '/v1/chat/completions', anthropic: '/v1/messages', ollama: '/api/chat' }

export const tokensIn = (body) => Math.ceil(JSON.stringify(body).length / 4)

const REPLIES = {
  openai: ({ text, calls = [], cutOff }, turn, tokens) => ({
    choices: [
      {
        finish_reason: cutOff ? 'length' : calls.length > 0 ? 'tool_calls' : 'stop',
        message: {
          role: 'assistant',
          content: text ?? null,
          tool_calls: calls.map(({ name, input, raw, unnamed }, index) => ({
            id: unnamed ? undefined : `call_t${turn}_${index}`,
            type: 'function',
            function: { name, arguments: raw ?? JSON.stringify(input) },
          })),
        },
      },
    ],
    usage: { prompt_tokens: tokens, completion_tokens: 10 },
  }),
  anthropic: ({ text = '', calls = [], cutOff }, turn, tokens) => ({
    type: 'message',
    role: 'assistant',
    stop_reason: cutOff ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn',
    content: [
      { type: 'text', text },
      ...calls.map(({ name, input, raw }, index) => ({
        type: 'tool_use',
        id: `toolu_${turn}_${index}`,
        name,
        input: raw ?? input,
      })),
    ],
    usage: { input_tokens: 100, cache_read_input_tokens: tokens - 100, output_tokens: 10 },
  }),
  ollama: ({ text = '', calls = [] }, _, tokens) => ({
    message: {
      role: 'assistant',
      content: text,
      tool_calls: calls.map(({ name, input }) => ({ function: { name, arguments: input } })),
    },
    done: true,
    done_reason: 'stop',
    prompt_eval_count: tokens,
    eval_count: 10,
  }),
}

function modelPage(query) {
  const start = MODELS.indexOf(query.get('after_id') ?? query.get('after')) + 1
  const data = MODELS.slice(start, start + PAGE).map((id) => ({ id }))
  return { data, has_more: start + PAGE < MODELS.length, first_id: data[0].id, last_id: data.at(-1).id }
}

/**
 * `script` holds one step a request, and its last step repeats: `{text?, calls?, cutOff?, context?}`, `{status, message?,
 * headers?}`, `{body}`, `{hang: true | 'midway'}`, or a function that gives one.
 */
export async function modelServer(provider, script = [{ text: 'ready' }]) {
  const requests = []
  const refused = []
  let turn = 0
  const server = createServer(async (request, response) => {
    const send = (status, body, headers = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body))
    const fail = (status, message, headers) => send(status, { error: { message } }, { 'retry-after': '0', ...headers })
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1')
    const body = request.method === 'POST' ? await json(request) : undefined
    requests.push({ path: pathname, headers: request.headers, body })
    if (provider === 'anthropic' && !request.headers['anthropic-version']) return fail(400, 'no anthropic-version')
    if (pathname === '/v1/models') return send(200, modelPage(searchParams))
    if (pathname !== CHAT_PATHS[provider]) return fail(404, 'not found')
    const refusal = REFUSALS[provider](body)
    if (refusal) {
      refused.push(refusal)
      return fail(400, refusal)
    }
    const next = script[Math.min(turn++, script.length - 1)]
    const step = typeof next === 'function' ? await next(body) : next
    if (step.status) fail(step.status, step.message ?? 'no', step.headers)
    else if (step.hang === 'midway') response.writeHead(200, { 'content-type': 'application/json' }).write('{')
    else if (!step.hang)
      send(200, step.body ?? REPLIES[provider](step, turn, Math.min(tokensIn(body), step.context ?? Infinity)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  const url = `http://127.0.0.1:${server.address().port}${provider === 'anthropic' ? '' : '/v1'}`
  return { url, requests, refused }
}

/** Starts a server, and points the journal at it. */
export async function startModel(journal, provider, script, more = '') {
  const server = await modelServer(provider, script)
  const table = `[ai]\nprovider = "${provider}"\nmodel = "model-1"\nbase_url = "${server.url}"\n${more}`
  journal.write('trace.local.toml', table)
  return server
}
