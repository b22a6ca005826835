/** What particular services are documented to do. */
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { modelServer, startModel } from './server.ts'

const HEADLINE = { calls: [{ name: 'note_write', input: { date: 'today', block: 'headline', text: 'By the river' } }] }
const PING = { calls: [{ name: 'ping', input: { message: 'hello' } }] }

async function run(provider, script, argv = ['run', 'daily']) {
  const j = await newJournal()
  await j.ok(['note', 'add', 'A slow walk by the river.'])
  const server = await startModel(j, provider, script)
  return { ...server, ...(await j.run(argv)) }
}

test('Ollama is asked on its own endpoint, for a context that grows with the conversation', async () => {
  const j = await newJournal()
  await j.ok(['note', 'add'], { stdin: 'A slow walk by the river. '.repeat(800) })
  const look = { calls: [1, 2, 3].map(() => ({ name: 'note_context', input: {} })) }
  const steps = [{ text: 'ready' }, PING, look, HEADLINE, { text: 'Done.' }]
  const cutting = steps.map((step) => (body) => ({ ...step, context: body.options?.num_ctx ?? 4096 }))
  const { url, requests, refused } = await modelServer('ollama', cutting)
  expect((await j.ok(['ai', 'set', 'ollama', '--url', url, '--model', 'model-1'])).test.ok).toBe(true)
  expect((await j.ok(['run', 'daily'])).done).toBe(true)
  expect(requests.at(-1).body.options.num_ctx).toBeGreaterThan(requests[2].body.options.num_ctx)
  expect(requests.at(-1).body.messages.at(-1)).toMatchObject({ role: 'tool', tool_name: 'note_write' })
  expect([refused, (await j.ok(['ai', 'models'])).count]).toEqual([[], 7])
})

test("an [ai] table with Ollama's port needs no change", async () => {
  const j = await newJournal()
  j.write('trace.local.toml', '[ai]\nprovider = "openai"\nmodel = "m"\nbase_url = "http://localhost:11434/v1"\n')
  expect((await j.ok(['run', 'daily', '--dry-run'])).address).toBe('http://localhost:11434/api/chat')
})

test.each([
  ['openai', 2048],
  ['anthropic', 1000],
])('a prompt that %s cut to %i tokens ends the run before any call', async (provider, context) => {
  const { code, json, requests } = await run(provider, [{ ...HEADLINE, context }])
  expect([code, json.steps, requests.length]).toEqual([1, [], 1])
  expect(json.error).toContain(`read only ${context} tokens`)
})

test('a model that takes tools only without reasoning is asked so from then on', async () => {
  const message = "Function tools with reasoning_effort are not supported. Use /v1/responses, or set it to 'none'."
  const strict = (step) => (body) => (body.reasoning_effort === 'none' ? step : { status: 400, message })
  const { code, requests } = await run('openai', [HEADLINE, HEADLINE, { text: 'Done.' }].map(strict))
  expect([code, requests.length]).toEqual([0, 3])
})

test('a Claude that thinks has room to, and an older one gets its own limit', async () => {
  const thinking = (step) => (body) => (body.max_tokens < 10_000 ? { cutOff: true } : step)
  expect((await run('anthropic', [HEADLINE, { text: 'Done.' }].map(thinking))).code).toBe(0)
  const older = (step) => (body) =>
    body.max_tokens > 8192 ? { status: 400, message: `max_tokens: ${body.max_tokens} > 8192, the maximum` } : step
  expect((await run('anthropic', [HEADLINE, HEADLINE, { text: 'Done.' }].map(older))).code).toBe(0)
})

test.each([
  ['anthropic', { content: [], stop_reason: 'refusal' }],
  ['openai', { choices: [{ message: { content: null, refusal: 'I cannot.' }, finish_reason: 'stop' }] }],
  ['openai', { choices: [{ message: { content: '' }, finish_reason: 'content_filter' }] }],
])('a refusal by %s is no success, although the day has a headline', async (provider, body) => {
  const { code, json } = await run(provider, [HEADLINE, { body }])
  expect([code, json.finished, json.error]).toEqual([1, false, expect.stringContaining('refused')])
})

test.each([
  [{ error: { code: 402, message: 'Insufficient credits' } }, /402 Insufficient credits; the account has no credit/],
  [{ error: { message: 'Upstream fell over' } }, /answered with an error: Upstream fell over$/],
  [{ choices: [{ message: { content: '' }, error: { code: 401, message: 'No auth' } }] }, /401 No auth; check the key/],
])('an error inside a 200 is told as that error: %j', async (body, cause) => {
  expect((await run('openai', [{ body }])).json.error).toMatch(cause)
})

test.each([
  ['calls no tool', { text: 'hello' }, 'called no tool'],
  ['refuses tools', { status: 400, message: 'no tools here' }, 'no tools here'],
  ['has a context of 4,096', { ...PING, context: 4096 }, 'read only 4096'],
  [
    "refuses a task's tools",
    (body) => (body.tools.length > 1 ? { status: 400, message: 'bad schema' } : PING),
    'schema',
  ],
])('ai set does not pass a model that %s', async (_, step, cause) => {
  const { code, json } = await run('openai', [{ text: 'ready' }, step], ['ai', 'set', '--model', 'model-2'])
  expect([code, json.saved, json.test.ok, json.test.error]).toEqual([1, true, false, expect.stringContaining(cause)])
})
