import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startNotion, textOf } from '../notion/server.ts'
import { etrace, newJournal, openJournal, tempDir } from '../support/journal.ts'
import { LEAST_WORK, onlyTasks, startAgent, tickAt, withoutGit } from './agent.ts'

const journalWith = (times, top = '') =>
  newJournal({ now: '2026-03-02T08:00:00Z', timezone: 'UTC', toml: `${top}\n${onlyTasks(times)}` })
const write = (j, date, text) => j.ok(['note', 'add', '--date', date, '--at', '18:00', text])

test('a job gets its prompt and environment, runs once, and an idle tick changes nothing', async () => {
  const j = await journalWith({ daily: '19:30' })
  let given
  await startAgent(j, {
    daily(_, date, call) {
      given = call
      return LEAST_WORK.daily(j, date)
    },
  })
  await write(j, '2026-03-02', 'A walk by the canal.')
  expect(await tickAt(j, '2026-03-02T19:29:00Z')).toEqual([])
  expect((await j.ok(['schedule', 'tick', '--dry-run'], { now: '2026-03-02T19:30:00Z' })).due).toHaveLength(1)
  expect(await tickAt(j, '2026-03-02T19:30:00Z')).toEqual(['daily 2026-03-02 ok'])
  expect(given.env).toMatchObject({ ETRACE_CONFIG: `${j.root}/trace.toml`, ETRACE_TASK: 'daily' })
  expect(given.prompt).toContain('2026-03-02')
  expect(given.prompt).not.toContain('etrace checkpoint')
  expect((await j.ok(['checkpoint'])).committed).toBe(false)

  const before = j.snapshot()
  expect(await tickAt(j, '2026-03-02T19:35:00Z')).toEqual([])
  expect(j.snapshot()).toEqual(before)
  const { tasks } = await j.ok(['schedule', 'status'])
  expect(tasks[2]).toMatchObject({
    task: 'daily',
    last_run: { outcome: 'ok', reason: null },
    next_run: '2026-03-03T19:30:00+00:00',
  })
  expect(tasks[3]).toMatchObject({ task: 'g', last_run: null, next_run: null })
})

test('no agent is started for a day that is empty or private, or when no feedback is pending', async () => {
  const j = withoutGit(await journalWith({ feedback: '12:30', daily: '19:30', g: '20:30' }))
  const started = await startAgent(j)
  await write(j, '2026-03-02', 'Not for the agent. #private')
  const runs = await tickAt(j, '2026-03-02T21:00:00Z')
  expect(runs).toEqual(['feedback 2026-03-02 skipped', 'daily 2026-03-02 skipped', 'g 2026-03-02 skipped'])
  expect(started).toEqual([])
})

test('words written at bedtime, or during the job, are scored once the next morning', async () => {
  const j = withoutGit(await journalWith({ feedback: '09:00', daily: '19:30' }))
  const started = await startAgent(j, {
    async daily(_, date) {
      if (started.length === 1) await write(j, date, 'And one more thing.')
      await LEAST_WORK.daily(j, date)
    },
  })
  await tickAt(j, '2026-03-02T19:30:00Z')
  await write(j, '2026-03-02', 'Only now a first line.')
  expect(await tickAt(j, '2026-03-03T08:55:00Z')).toEqual([])
  expect(await tickAt(j, '2026-03-03T09:00:00Z')).toEqual(['daily 2026-03-02 ok', 'feedback 2026-03-03 skipped'])
  expect(await tickAt(j, '2026-03-04T09:00:00Z')).toContain('daily 2026-03-02 ok')
  await write(j, '2026-03-02', 'A secret. #private')
  await tickAt(j, '2026-03-05T09:00:00Z')
  expect(started).toEqual(['daily 2026-03-02', 'daily 2026-03-02'])
})

test('after a long sleep each task runs once for the day it missed, and no written day is left out', async () => {
  const j = withoutGit(await journalWith({ calibrate: '09:00', daily: '19:30', audit: 'Sun 22:15' }))
  const started = await startAgent(j)
  await tickAt(j, '2026-03-02T08:00:00Z')
  await write(j, '2026-03-02', 'Off on holiday.')
  await tickAt(j, '2026-03-17T08:00:00Z')
  expect(started).toEqual(['daily 2026-03-02', 'audit 2026-03-15', 'calibrate 2026-03-16'])
  expect(await tickAt(j, '2026-03-17T08:05:00Z')).toEqual([])
})

test('with create_notes = false a job waits for the note, and gives up after three days', async () => {
  const j = withoutGit(await journalWith({ daily: '19:30' }, 'create_notes = false'))
  await startAgent(j)
  expect(await tickAt(j, '2026-03-03T19:30:00Z')).toEqual(['daily 2026-03-03 waiting'])
  expect(await tickAt(j, '2026-03-03T23:00:00Z')).toEqual([])
  expect(Object.keys(j.snapshot())).not.toContain('journal/2026-03-03.md')
  j.write('journal/2026-03-03.md', 'From the phone.\n')
  expect(await tickAt(j, '2026-03-03T23:05:00Z')).toEqual(['daily 2026-03-03 ok'])
  await tickAt(j, '2026-03-04T19:30:00Z')
  expect(await tickAt(j, '2026-03-08T00:00:00Z')).toEqual(['daily 2026-03-04 skipped', 'daily 2026-03-07 waiting'])
})

test('with no agent a tick ingests, reads the ratings, audits and commits', async () => {
  const j = await journalWith({ daily: '19:30', audit: 'Mon 20:00' })
  const note = j.read('journal/2026-03-02.md').replace(/\| Morning \|.*/, '| Morning | 4 | 3 | 3 | | |')
  j.write('journal/2026-03-02.md', note.replace('<!-- trace:ai:pad -->', 'Be brief.\n\n$&'))
  expect(await tickAt(j, '2026-03-02T20:00:00Z')).toEqual(['daily 2026-03-02 skipped', 'audit 2026-03-02 ok'])
  expect(j.records('feedback')).toMatchObject([{ text: 'Be brief.' }])
  expect(j.records('pad')).toMatchObject([{ point: { P: 4 }, entered_by: 'table' }])
  expect(j.read('audits/2026-W10.md')).toContain('2026-W10')
  expect((await j.ok(['checkpoint'])).committed).toBe(false)
})

test('the scored day is pushed to Notion, by the next job if that fails', async () => {
  const j = withoutGit(await journalWith({ feedback: '09:00', daily: '19:30' }))
  const notion = await startNotion(j)
  await startAgent(j)
  await write(j, '2026-03-02', 'A walk by the canal.')
  notion.setCredentials({ token: 'expired' })
  expect(await tickAt(j, '2026-03-02T19:30:00Z')).toContain('daily 2026-03-02 ok')
  expect((await j.ok(['schedule', 'status'])).problems).toContainEqual(expect.stringContaining('check token'))
  notion.setCredentials()
  await tickAt(j, '2026-03-03T09:00:00Z').finally(notion.close)
  expect(notion.pages().map(textOf)).toEqual([expect.stringContaining('Scored at')])
})

test('a tick that comes during a job runs nothing', async () => {
  const j = withoutGit(await journalWith({ audit: 'Mon 08:00' }))
  let second
  await startAgent(j, {
    async audit(_, date) {
      second = await j.ok(['schedule', 'tick'])
      await LEAST_WORK.audit(j, date)
    },
  })
  expect(await tickAt(j, '2026-03-02T08:00:00Z')).toEqual(['audit 2026-03-02 ok'])
  expect(second).toMatchObject({ ran: [], busy: true })
})

test('a machine that is not the one named runs no job, and does not warn of it', async () => {
  const j = await journalWith({ calibrate: '09:00' }, 'jobs_machine = "attic"')
  const started = await startAgent(j)
  expect((await j.ok(['schedule', 'tick'], { now: '2026-03-02T09:00:00Z' })).elsewhere).toContain('attic')
  expect(await j.ok(['schedule', 'status'], { now: '2026-03-09T09:00:00Z' })).toMatchObject({ ok: true, problems: [] })
  expect(started).toEqual([])
})

test('with git_sync the laptop hands over its words at job time, and the server hands back the result', async () => {
  const remote = tempDir()
  execFileSync('git', ['init', '--quiet', '--bare', remote])
  const server = await journalWith({ daily: '19:30' }, `git_sync = true\ngit_remote = "${remote}"`)
  await server.ok(['checkpoint'])
  const laptop = openJournal(join(tempDir(), 'journal'), server.now)
  await etrace(['init', '--from', remote, '--dir', laptop.root], { now: server.now })
  await startAgent(server)
  await write(laptop, '2026-03-02', 'Written on the train.')
  expect(await tickAt(laptop, '2026-03-02T19:30:00Z')).toEqual([])
  expect(await tickAt(server, '2026-03-02T19:31:00Z')).toEqual(['daily 2026-03-02 ok'])
  await laptop.ok(['checkpoint'])
  expect(laptop.read('journal/2026-03-02.md')).toContain('Scored at')
})

test('a push that fails is reported, and the agent is not run again for it', async () => {
  const j = await journalWith({ audit: 'Mon 08:00' }, `git_remote = "${tempDir()}/absent"`)
  await startAgent(j)
  expect(await tickAt(j, '2026-03-02T08:00:00Z')).toEqual(['audit 2026-03-02 ok'])
  expect(await tickAt(j, '2026-03-02T12:00:00Z')).toEqual([])
  expect((await j.ok(['schedule', 'status'])).problems).toEqual([expect.stringContaining('not pushed')])
})
