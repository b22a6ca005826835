import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { parse } from 'smol-toml'
import { describe, expect, test, vi } from 'vitest'
import { withKey } from '../../src/store/settings/edit-key.ts'
import { etrace, newJournal, tempDir } from '../support/journal.ts'
import { MODELS, modelServer, startModel } from './server.ts'

const KEY = 'sk-test-0123456789abcdef'
const PASSING = [{ text: 'ready' }, { calls: [{ name: 'ping', input: { message: 'hello' } }] }]

describe.each(['openai', 'anthropic'])('with the %s API', (provider) => {
  test('ai set saves a key outside the journal, and tests the model with it', async () => {
    const j = await newJournal()
    const { url, requests, refused } = await modelServer(provider, PASSING)
    const flags = ['--provider', provider, '--url', url, '--model', 'model-1', '--key-stdin']
    const { stdout, json } = await j.run(['ai', 'set', 'custom', ...flags], { stdin: `${KEY}\r\n` })
    expect(json).toMatchObject({ configured: true, saved: true, test: { ok: true, reply: 'ready', tools: true } })
    expect(json.key).toMatchObject({ source: 'file ~/.config/etrace/ai.toml', masked: '…cdef', exposed: false })
    expect(statSync(join(j.home, '.config/etrace/ai.toml')).mode & 0o777).toBe(0o600)
    expect(requests[0].headers[provider === 'openai' ? 'authorization' : 'x-api-key']).toContain(KEY)
    expect(stdout + JSON.stringify(j.snapshot())).not.toContain(KEY)
    expect(refused).toEqual([])
  })

  test("ai models reads every page, and sends none of the SDK's own variables", async () => {
    const j = await newJournal()
    const { requests } = await startModel(j, provider)
    for (const name of ['API_KEY', 'ORG_ID', 'AUTH_TOKEN']) vi.stubEnv(`${provider.toUpperCase()}_${name}`, KEY)
    const listed = await j.run(['ai', 'models']).finally(vi.unstubAllEnvs)
    expect(listed.json).toEqual({ models: MODELS, count: 7, current: 'model-1' })
    expect(JSON.stringify(requests)).not.toContain(KEY)
  })

  test('a failed test names the cause without the key, and follows no redirect', async () => {
    const j = await newJournal()
    const other = await modelServer(provider)
    const steps = [
      [{ status: 401, message: `bad key ${KEY} ${'x'.repeat(999)}` }, /401 .*bad key \*\*\* x{200,300};/],
      [{ status: 307, headers: { location: `${other.url}/v1/messages` } }, /redirects are not followed/],
      [{ body: '<html>' }, /did not answer as this API does/],
    ]
    for (const [step, cause] of steps) {
      await startModel(j, provider, [step])
      const { code, json } = await j.run(['ai', 'test'], { env: { ETRACE_AI_KEY: KEY, HOME: tempDir() } })
      expect([code, json.ok, json.tools, json.error]).toEqual([1, false, null, expect.stringMatching(cause)])
    }
    expect(other.requests).toEqual([])
  })
})

test('a key stays with its address', async () => {
  const j = await newJournal()
  const [first, second] = [await modelServer('openai'), await modelServer('openai')]
  await j.ok(['ai', 'set', '--url', first.url, '--key-env', 'MY_KEY', '--key-stdin'], { stdin: KEY })
  const pointed = j.read('trace.local.toml')
  expect((await j.ok(['ai', 'set', '--url', second.url], { env: { MY_KEY: KEY } })).key.found).toBe(false)
  const saved = await j.ok(['ai', 'set', '--key-stdin'], { stdin: 'another-key' })
  expect(saved.key.source).toMatch(/ai-127\.0\.0\.1-\d+\.toml$/)
  expect(readFileSync(join(j.home, '.config/etrace/ai.toml'), 'utf8')).toContain(KEY)

  j.write('trace.local.toml', pointed.replace(first.url, second.url))
  const { code, stderr } = await j.run(['ai', 'models'])
  expect([code, stderr]).toEqual([2, expect.stringContaining('is not sent to')])
  expect(second.requests).toEqual([])
})

test("the Python etrace's [ai] table and key file work, and the key is looked up in order", async () => {
  const file = join(tempDir(), 'ai.toml')
  const { url } = await modelServer('openai', PASSING)
  const table = { provider: 'openai', model: 'm', base_url: url, key_env: 'MY_KEY', key_file: file }
  const j = await newJournal({ toml: `\n${withKey('', 'ai', table)}` })
  const key = async (env) => (await j.ok(['ai'], { env })).key
  expect(await key({ MY_KEY: 'short' })).toMatchObject({ source: 'env MY_KEY', masked: '…', needed: false })
  writeFileSync(file, `key = "${KEY}"\n`)
  chmodSync(file, 0o644)
  expect(await key({ MY_KEY: 'short' })).toMatchObject({ source: `file ${file}`, exposed: true })
  expect(await key({ ETRACE_AI_KEY: 'first' })).toMatchObject({ source: 'env ETRACE_AI_KEY' })
  expect((await j.ok(['ai', 'test'])).tools).toBe(true)
  writeFileSync(file, `key = ${KEY}\n`)
  const broken = await key({ MY_KEY: 'short' })
  expect(broken).toMatchObject({ found: false, problem: expect.stringContaining('line 1') })
  expect(broken.problem).not.toContain(KEY)

  const shared = j.read('trace.toml')
  const other = await modelServer('openai')
  expect(await j.ok(['ai', 'set', 'custom', '--url', other.url])).toMatchObject({
    model: null,
    next: expect.any(String),
  })
  expect(await j.ok(['ai'], { env: { MY_KEY: KEY } })).toMatchObject({ base_url: other.url, key: { source: '' } })
  expect(j.read('trace.toml')).toBe(shared)
})

test('ai set keeps the rest of trace.local.toml, and its comments', async () => {
  const j = await newJournal()
  const { url } = await modelServer('openai')
  const file = (model) =>
    `\ufeff# mine\r\n[ai] # the model\r\nprovider = "openai"\r\n# cheap:\r\nmodel="${model}"  # for now\r\nbase_url = "${url}"\r\n\r\n# off\r\n[tasks]\r\ng = false\r\n`
  j.write('trace.local.toml', file('a#b'))
  await j.ok(['ai', 'set', '--model', 'c', '--no-test'])
  expect(j.read('trace.local.toml')).toBe(file('c'))
})

test('editing a table changes nothing else', () => {
  const pieces = [
    '[ai]',
    '[other]',
    'model = "x" # c',
    "key_env = 'K'",
    '# note',
    '',
    'text = """',
    '"""',
    'ai.model = "d"',
  ]
  const isSound = (text) => {
    try {
      return !!parse(text)
    } catch {
      return false
    }
  }
  const files = fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((lines) => lines.join('\n'))
  const property = fc.property(files, fc.string({ minLength: 1 }), (text, model) => {
    fc.pre(isSound(text))
    const edited = withKey(text, 'ai', { provider: 'openai', model, key_env: undefined })
    expect(parse(edited)).toEqual({ ...parse(text), ai: { provider: 'openai', model } })
    expect(edited.split('# note').length).toBe(text.split('# note').length)
  })
  fc.assert(property, { seed: 8, numRuns: 200 })
})

test('at a terminal it asks for what is missing, and makes a journal if there is none', async () => {
  const { url } = await modelServer('openai', PASSING)
  const { json, stderr } = await etrace(['ai', 'set', '--json'], { typed: ['custom', `${url}/chat/completions`, '2'] })
  expect(stderr).toContain('model-6')
  expect(json).toMatchObject({ base_url: url, model: 'model-1', test: { ok: true } })
  expect(json.created_folder).toMatch(/existence-trace-data$/)
})

test('bad choices are refused, and nothing is saved', async () => {
  const j = await newJournal()
  const { url } = await modelServer('openai')
  const before = j.snapshot()
  const refusals = [
    [['ai', 'set', '--model', 'm'], 'service: required'],
    [['ai', 'set', 'custom'], 'url: required'],
    [['ai', 'set', '--url', 'http://models.invalid/v1', '--no-test'], 'plain http is for this machine only'],
    [['ai', 'set', '--url', 'http://127.0.0.1.invalid/v1', '--no-test'], 'plain http is for this machine only'],
    [['ai', 'set', '--url', url.replace('//', `//me:${KEY}@`)], 'no password'],
    [['ai', 'set', '--url', url, '--key-env', KEY], 'not the key itself'],
    [['ai', 'set', '--url', url, '--key-stdin'], 'stdin was empty', ''],
    [['ai', 'set', '--url', url, '--key-stdin', '--key-file', join(j.root, 'k.toml')], 'inside the journal'],
    [['ai', 'test'], 'ai: no service is set'],
  ]
  for (const [argv, cause, stdin = KEY] of refusals) {
    const { code, stderr } = await j.run(argv, { stdin })
    expect([code, stderr]).toEqual([2, expect.stringContaining(cause)])
    expect(stderr).not.toContain(KEY)
  }
  expect(j.snapshot()).toEqual(before)
})

test.each(['ETRACE_AI_KEY', 'MY_KEY'])(
  'a key in %s goes to one address, until its variable is named again',
  async (name) => {
    const j = await newJournal()
    const [first, second] = [await modelServer('openai'), await modelServer('openai')]
    const keyed = { env: { [name]: KEY } }
    const heard = ({ requests }) => JSON.stringify(requests).includes(KEY)
    await j.ok(['ai', 'set', '--url', first.url, '--key-env', 'MY_KEY'])
    const pointed = j.read('trace.local.toml')
    for (const cause of ['did not choose', `is for ${new URL(first.url).origin}`]) {
      j.write('trace.local.toml', pointed.replace(first.url, second.url))
      expect(await j.run(['ai', 'models'], keyed)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) })
      j.write('trace.local.toml', pointed)
      await j.ok(['ai', 'models'], keyed)
    }
    await j.ok(['ai', 'set', '--url', second.url], keyed)
    await j.ok(['ai', 'models'], keyed)
    expect([heard(first), heard(second)]).toEqual([true, false])
    expect(readFileSync(join(j.home, '.config/etrace/ai-addresses.json'), 'utf8')).not.toContain(KEY)
    await j.ok(['ai', 'set', '--key-env', name], keyed)
    await j.ok(['ai', 'models'], keyed)
    expect(heard(second)).toBe(true)
  },
)

test('a remote http address that was written by hand is refused before any request', async () => {
  const j = await newJournal()
  j.write('trace.local.toml', '[ai]\nprovider = "openai"\nmodel = "m"\nbase_url = "http://models.invalid/v1"\n')
  expect(await j.run(['ai', 'test'])).toMatchObject({ code: 2, stderr: expect.stringContaining('plain http') })
})
