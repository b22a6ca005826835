import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { listTools } from '../../src/engine/agent/tools.ts'
import { onlyTasks, tickAt, withoutGit } from '../schedule/agent.ts'
import { BIN, newJournal } from '../support/journal.ts'
import { startModel, tokensIn } from './server.ts'

const LOOK = { name: 'note_context', input: {} }
const headline = (date = 'today') => ({ name: 'note_write', input: { date, block: 'headline', text: 'By the river' } })
const GOOD_RUN = [{ calls: [LOOK] }, { text: 'Writing.', calls: [headline(), LOOK] }, { text: 'Scored the day.' }]

async function writtenDay(toml) {
  const j = await newJournal({ toml })
  await j.ok(['note', 'add', 'A slow walk by the river.'])
  await j.ok(['note', 'add', 'The scan results came. #private'])
  return j
}

describe.each(['openai', 'anthropic'])('with the %s API', (provider) => {
  async function run(script, flags = [], more = '') {
    const j = await writtenDay()
    const server = await startModel(j, provider, script, more)
    const outcome = await j.run(['run', 'daily', ...flags])
    expect(server.refused).toEqual([])
    await j.ok(['validate'])
    return { j, ...server, ...outcome }
  }

  test('a model does the task with the tools of mcp, and sees nothing private', async () => {
    const { j, code, json, requests } = await run(GOOD_RUN)
    expect(code).toBe(0)
    expect(json).toMatchObject({
      finished: true,
      done: true,
      final: 'Scored the day.',
      usage: { input: requests.reduce((sum, { body }) => sum + tokensIn(body), 0), output: 30 },
    })
    expect(json.steps.map((step) => step.exit_code)).toEqual([0, 0, 0])
    const offered = requests[0].body.tools.map((tool) => (tool.function ?? tool).name)
    expect(offered).toEqual((await listTools()).map((tool) => tool.name))
    expect(JSON.stringify(requests)).toContain('A slow walk')
    expect(JSON.stringify(requests)).not.toContain('scan results')
    expect(j.read('journal/2026-03-15.md')).not.toContain('Scored the day.')
  })

  test('a model that only says it is done has failed', async () => {
    const { code, json } = await run([{ text: 'All done!' }])
    expect([code, json.finished, json.missing]).toEqual([1, true, '2026-03-15 has no headline'])
  })

  test('malformed arguments and unknown tools are answered, and the run goes on', async () => {
    const bad = [
      { name: 'note_write', raw: '{"date": "tod', unnamed: true },
      { name: 'shell', input: {} },
    ]
    const { code, json } = await run([{ calls: bad }, ...GOOD_RUN])
    expect([code, ...json.steps.map((step) => step.exit_code)]).toEqual([0, 2, 2, 0, 0, 0])
  })

  test('a 429 is waited out, and one that lasts ends the run with its work kept', async () => {
    const { code, json, requests } = await run([{ status: 429 }, { calls: [headline()] }, { status: 429 }])
    expect([code, json.done, json.error, requests.length]).toEqual([1, true, expect.stringContaining('429'), 5])
  })

  test('a wait of an hour is not sat out', async () => {
    const { code, requests } = await run([{ status: 429, headers: { 'retry-after': '3600' } }])
    expect([code, requests.length]).toEqual([1, 1])
  })

  test('no call of a cut-off reply is carried out', async () => {
    const { code, json, requests } = await run([{ cutOff: true }, { cutOff: true, calls: [headline()] }])
    expect([code, json.steps, json.done, requests.length]).toEqual([1, [], false, 3])
    expect(json.error).toContain('cut off')
  })

  test('a loop of the same failing call is stopped, and so is one that never ends', async () => {
    const failing = await run([{ calls: [headline('1999-01-01')] }])
    expect([failing.code, failing.json.error]).toEqual([1, expect.stringContaining('failed 3 times')])
    const endless = await run([{ calls: [LOOK] }], ['--max-steps', '2'])
    expect([endless.code, endless.json.finished, endless.requests.length]).toEqual([1, false, 2])
  })

  test('a server that does not answer is given up on', async () => {
    const { code, json } = await run([{ hang: true }, { hang: 'midway' }], [], 'timeout_seconds = 0.1')
    expect([code, json.error]).toEqual([1, expect.stringContaining('did not answer in 0.1 s')])
  })

  test('a dry run shows the address and the very request, and sends nothing', async () => {
    const { j, json, requests, url } = await run(GOOD_RUN, ['--dry-run'])
    expect(requests).toEqual([])
    await j.ok(['run', 'daily'])
    const [{ path, body }] = requests
    expect(json.address).toBe(new URL(path, url).href)
    expect(json.request.system).toBe(body.system ?? body.messages[0].content)
  })
})

test('Ctrl-C ends a run with its result so far, and the run has loaded only its own SDK', async () => {
  const j = await writtenDay()
  const interrupt = () => child.kill('SIGINT') && { hang: true }
  await startModel(j, 'openai', [{ calls: [headline()] }, interrupt])
  const preload = join(import.meta.dirname, '../support/loaded.cjs')
  const child = spawn(process.execPath, ['-r', preload, BIN, 'run', 'daily'], { env: j.env() })
  const [printed, loaded, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')])
  expect(loaded).toContain('"openai"')
  expect(loaded).not.toMatch(/anthropic|simple-git|mail|notion|modelcontext/)
  expect([code, JSON.parse(printed)]).toMatchObject([1, { error: 'interrupted', steps: [{ exit_code: 0 }] }])
  await j.ok(['validate'])
})

test('in a terminal each call is shown as it is made, and the tokens at the end', async () => {
  const j = await writtenDay()
  await startModel(j, 'openai', GOOD_RUN)
  const { stdout, stderr } = await j.run(['run', 'daily'], { terminal: 80 })
  expect(stderr).toContain('✓ note_context')
  expect(stdout).toMatch(/\d{4} tokens in, 30 out/)
})

test('a tick uses the model when no agent is set, and leaves alone a day that run has scored', async () => {
  const j = withoutGit(await writtenDay(onlyTasks({ daily: ['20:30', '22:00'] })))
  await startModel(j, 'anthropic', [...GOOD_RUN, ...GOOD_RUN, { text: 'ready' }])
  await j.ok(['run', 'daily'])
  expect(await tickAt(j, '2026-03-15T20:30:00Z')).toEqual(['daily 2026-03-15 skipped'])
  await j.ok(['note', 'add', 'Then soup.'])
  expect(await tickAt(j, '2026-03-15T22:00:00Z')).toEqual(['daily 2026-03-15 ok'])
  expect((await j.run(['schedule', 'check'])).json.problems).toEqual([
    expect.stringContaining('the model called no tool'),
  ])
})
