import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { signalGroup } from '../../src/adapters/jobs/program.ts'
import { isRunning } from '../../src/store/owner.ts'
import { startMail } from '../mail/servers.ts'
import { BIN, newJournal, tempDir } from '../support/journal.ts'
import { onlyTasks, setAgent, startAgent, tickAt, withoutGit } from './agent.ts'

async function writtenDay(times = { daily: '19:30' }) {
  const j = await newJournal({ now: '2026-03-02T19:30:00Z', timezone: 'UTC', toml: onlyTasks(times) })
  await j.ok(['note', 'add', 'Rain all day.'])
  return j
}

test('an agent that exits 0 having done nothing fails every task', async () => {
  const at = '19:00'
  const j = withoutGit(await writtenDay({ calibrate: at, feedback: at, daily: at, g: at, audit: `Mon ${at}` }))
  j.write('journal/2026-03-02.md', j.read('journal/2026-03-02.md').replace('<!-- trace:ai:pad -->', 'Be brief.\n\n$&'))
  setAgent(j, ['/bin/sh', '-c', ':'])
  const { code, json } = await j.run(['schedule', 'tick'])
  expect(code).toBe(1)
  const causes = ['no outreach', 'still pending', 'no headline', 'no G prediction', 'audits/2026-W10.md']
  expect(json.ran.map((run) => run.reason)).toEqual(causes.map((cause) => expect.stringContaining(cause)))
})

test('a run says so when the agent left a day that was scored already as it was', async () => {
  const j = withoutGit(await writtenDay())
  await j.ok(['note', 'write', 'today', 'headline', '-'], { stdin: 'Rain' })
  setAgent(j, ['/bin/sh', '-c', ':'])
  expect((await j.ok(['schedule', 'tick'])).ran).toMatchObject([{ reason: expect.stringContaining('changed nothing') }])
})

test('a job is tried three times, then said in the note and once by mail, until it works again', async () => {
  const j = withoutGit(await writtenDay())
  const mail = await startMail(j)
  setAgent(j, ['/bin/sh', '-c', 'echo "Please log in with $SOME_API_KEY"; exit 3'])
  const { json } = await j.run(['schedule', 'tick'], { env: { SOME_API_KEY: 'sk-not-for-logs' } })
  expect(readFileSync(json.ran[0].log, 'utf8')).toContain('Please log in with ***')
  expect((await j.run([], { terminal: 120 })).stdout).toContain('daily job for 2026-03-02 failed')
  const attempts = []
  for (const time of ['19:40', '19:45', '20:40', '20:45', '23:55'])
    attempts.push((await tickAt(j, `2026-03-02T${time}:00Z`)).length)
  expect(attempts).toEqual([0, 1, 0, 1, 0])
  expect(j.read('journal/2026-03-02.md')).toContain('Scheduled jobs keep failing: daily')
  expect(j.read('journal/2026-03-02.md')).not.toContain('Please log in')

  expect(await tickAt(j, '2026-03-03T19:30:00Z')).toContain('daily 2026-03-02 failed')
  expect(mail.sent).toHaveLength(1)
  await startAgent(j)
  j.hasGit = true
  expect(await tickAt(j, '2026-03-03T19:45:00Z')).toEqual(['daily 2026-03-02 ok'])
  expect(j.read('journal/2026-03-02.md')).toContain('They work again')
  expect((await j.ok(['schedule', 'status'])).problems).toEqual([])
  await j.ok(['validate'])
  await mail.close()
})

test('replies that cannot be fetched fail the feedback job, until they can', async () => {
  const j = withoutGit(await writtenDay({ feedback: '19:30' }))
  const mail = await startMail(j)
  await j.ok(['outreach', 'send', '--scan', 'ok'])
  mail.setAccount({ password: 'an old password' })
  expect(await tickAt(j, '2026-03-02T19:30:00Z')).toEqual(['feedback 2026-03-02 failed'])
  mail.setAccount()
  expect(await tickAt(j, '2026-03-02T19:45:00Z')).toEqual(['feedback 2026-03-02 skipped'])
  expect((await j.ok(['schedule', 'status'])).tasks[1].failures).toBe(0)
  await mail.close()
})

test('a mail that did not go out is warned of after every job, until one does', async () => {
  const j = withoutGit(await writtenDay({ calibrate: '19:30', feedback: '20:00' }))
  const mail = await startMail(j)
  mail.hooks.onRecipient = () => new Error('No such user')
  await startAgent(j, { calibrate: () => j.run(['outreach', 'send', '--scan', 'ok']) })
  const warnings = async () => (await j.ok(['schedule', 'status'])).problems.join()
  expect(await tickAt(j, '2026-03-02T20:00:00Z')).toEqual(['calibrate 2026-03-02 ok', 'feedback 2026-03-02 skipped'])
  expect(await warnings()).toMatch(/the mail for 2026-03-02 was not sent.*No such user/)
  mail.hooks.onRecipient = undefined
  await tickAt(j, '2026-03-03T19:30:00Z')
  expect(await warnings()).not.toContain('the mail')
  await mail.close()
})

test('the home screen says when ticks have stopped coming', async () => {
  const j = await writtenDay()
  await tickAt(j, '2026-03-02T08:00:00Z')
  const home = async (now) => (await j.run([], { now, terminal: 120 })).stdout
  expect(await home('2026-03-03T08:00:00Z')).not.toContain('stopped coming')
  expect(await home('2026-03-04T08:00:00Z')).toContain('stopped coming')
})

test('at the time limit the agent and its children are ended', async () => {
  const j = withoutGit(await writtenDay())
  const beat = join(tempDir(), 'beat')
  writeFileSync(beat, '')
  setAgent(
    j,
    ['/bin/sh', '-c', '(while :; do echo >>"$0"; /bin/sleep 0.02; done) & wait', beat],
    'timeout_minutes = 0.005',
  )
  const { json } = await j.run(['schedule', 'tick'])
  expect(json.ran[0].reason).toContain('did not finish')
  const beats = readFileSync(beat, 'utf8')
  await new Promise((resolve) => setTimeout(resolve, 100))
  expect(readFileSync(beat, 'utf8')).toBe(beats)
})

test('after a tick is killed, its agent is waited for and its work is not done again', async () => {
  const j = await writtenDay()
  const gate = join(tempDir(), 'gate')
  const script =
    'echo $$ >"$0.pid"; until [ -e "$0" ]; do sleep 0.02; done; echo Rain | etrace note write today headline -'
  setAgent(j, ['sh', '-c', `${script} >/dev/null`, gate])
  const env = j.env()
  const tick = spawn(process.execPath, [BIN, 'schedule', 'tick'], { cwd: j.root, env, stdio: 'ignore' })
  const patiently = { timeout: 60_000 }
  await vi.waitFor(() => expect(JSON.parse(j.read('.etrace/state/schedule.json')).running.pid).toBeTruthy(), patiently)
  tick.kill('SIGKILL')
  await once(tick, 'exit')
  expect((await j.ok(['schedule', 'tick'])).busy).toBe(true)
  writeFileSync(gate, '')
  await vi.waitFor(() => expect(j.read('journal/2026-03-02.md')).toMatch(/^Rain$/m), patiently)
  expect(await tickAt(j, '2026-03-02T21:00:00Z')).toEqual(['daily 2026-03-02 ok'])
  expect(await tickAt(j, '2026-03-02T21:30:00Z')).toEqual([])
})

test.runIf(process.platform === 'linux').each([
  ['ends it', true, (mark) => mark],
  ['spares a program that has only its pid', false, (mark) => `${mark}0`],
])('when the agent of a killed tick hangs, the next tick after the time limit %s', async (_, isEnded, stored) => {
  const j = withoutGit(await writtenDay())
  setAgent(j, ['/bin/sleep', '120'])
  const tick = spawn(process.execPath, [BIN, 'schedule', 'tick'], { cwd: j.root, env: j.env(), stdio: 'ignore' })
  const state = () => JSON.parse(j.read('.etrace/state/schedule.json'))
  await vi.waitFor(() => expect(state().running.pid).toBeTruthy(), { timeout: 60_000 })
  tick.kill('SIGKILL')
  await once(tick, 'exit')
  const { running } = state()
  onTestFinished(() => signalGroup(running.pid, 'SIGKILL'))
  const process_mark = stored(running.process_mark)
  j.write('.etrace/state/schedule.json', JSON.stringify({ ...state(), running: { ...running, process_mark } }))
  expect(await tickAt(j, '2026-03-02T21:00:00Z')).toEqual(['daily 2026-03-02 failed'])
  await vi.waitFor(() => expect(isRunning(running.pid)).toBe(!isEnded), { timeout: 60_000 })
})

test('a damaged state file does not stop the jobs', async () => {
  const j = withoutGit(await writtenDay())
  await tickAt(j, '2026-03-02T08:00:00Z')
  j.write('.etrace/state/schedule.json', '{"cursor": 5')
  expect(await tickAt(j, '2026-03-02T19:30:00Z')).toEqual(['daily 2026-03-02 skipped'])
})

test('schedule check passes an agent that runs etrace, and names what is wrong with others', async () => {
  const j = await writtenDay()
  const bin = tempDir()
  writeFileSync(join(bin, 'my-agent'), '#!/bin/sh\n', { mode: 0o755 })
  const check = async (...command) => {
    if (command.length > 0) setAgent(j, command)
    return (await j.run(['schedule', 'check'], { env: { PATH: `${bin}:/usr/bin:/bin`, SHELL_ONLY: '1' } })).json
  }
  expect((await check()).problems[0]).toContain('no agent is set')
  expect((await check('')).error.problems).toEqual(['agent.command: must start with the name of a program'])
  expect((await check('my-agent -p')).problems[0]).toContain('each word')
  expect((await check('my-agent')).problems[0]).toContain(`write ${bin}/my-agent in [agent] command`)
  expect(
    await check('sh', '-c', 'test -z "$SHELL_ONLY" -a -n "$HOME" && sed -n "/^etrace/,/^JSON/p" | sh'),
  ).toMatchObject({
    ok: true,
  })
  expect(await check('echo', 'Invalid API key')).toMatchObject({
    ok: false,
    problems: [expect.stringContaining('without running etrace')],
    output: 'Invalid API key',
  })
})
