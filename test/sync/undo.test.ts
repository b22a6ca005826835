import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newJournal, tempDir } from '../support/journal.ts'
import { at, NOTE, sync, twoMachines } from './machines.ts'

const slow = test.skipIf(!process.env.SYNC_SEEDS)
const AGENT = { env: { ETRACE_AS: 'agent' } }
const files = (j) => Object.fromEntries(Object.entries(j.snapshot()).filter(([path]) => !/^\.etrace|undone/.test(path)))
const headline = (text) => ({ command: 'note write', input: { date: 'today', block: 'headline', text } })

test('undo goes back write by write, says what it undid, and undoing an undo brings it back', async () => {
  const j = await newJournal()
  const states = [files(j)]
  for (const args of [
    ['note', 'add', 'Walked'],
    ['pad', 'log', '4'],
    ['note', 'add', 'Cooked'],
  ]) {
    await j.ok(args)
    states.push(files(j))
  }
  const before = j.snapshot()
  expect((await j.ok(['undo', '--dry-run'])).changes).toMatchObject([{ path: NOTE }])
  expect(j.snapshot()).toEqual(before)

  expect(await j.ok(['undo'], { terminal: 80 })).toMatch(/Undid note add.*Cooked/)
  expect(files(j)).toEqual(states[2])
  const { undone, id } = await j.ok(['undo'])
  expect(undone).toMatchObject({ command: 'pad log', by: 'person' })
  expect(files(j)).toEqual(states[1])
  await j.ok(['undo', String(id)])
  expect(files(j)).toEqual(states[2])
  for (const state of [states[1], states[0]]) {
    await j.ok(['undo'])
    expect(files(j)).toEqual(state)
  }
  expect((await j.run(['undo'])).stderr).toContain('nothing to undo')
})

test('what was typed since is kept, or the undo refuses', async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', 'Walked'])
  j.append(NOTE, '\nTyped later.\n')
  await j.ok(['undo'])
  expect(j.read(NOTE)).toContain('Typed later.')
  expect(j.read(NOTE)).not.toContain('Walked')

  await j.ok(['note', 'add', 'Cooked'])
  j.write(NOTE, j.read(NOTE).replace('Cooked', 'Cooked a stew'))
  const before = j.snapshot()
  expect((await j.run(['undo'])).stderr).toContain('has been edited since')
  expect(j.snapshot()).toEqual(before)
})

test("a batch is one write, and an agent can undo its own but not the person's", async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', 'A secret #private'])
  const before = files(j)
  await j.ok(['batch', '-'], { stdin: { request_id: 'r1', operations: [headline('One'), headline('Two')] } })
  const { writes } = await j.ok(['undo', '--list'], AGENT)
  expect(writes.map(({ command, by }) => [command, by])).toEqual([
    ['batch', 'agent'],
    ['note add', 'person'],
  ])
  expect(JSON.stringify(writes)).not.toContain('secret')
  await j.ok(['undo'], AGENT)
  expect(files(j)).toEqual(before)
  expect((await j.run(['undo'], AGENT)).stderr).toContain('only the person')
  expect(files(j)).toEqual(before)
})

test('a write that a later one builds on is not undone alone', async () => {
  const j = await newJournal()
  const levels = { rhythm: 0, learning: 0, boundaries: 0, action: 0, reflection: 0, connection: 0 }
  for (const ordinary of [1, 2]) await j.ok(['xp', 'score', '-'], { stdin: { date: 'today', levels, ordinary } })
  const { code, stderr } = await j.run(['undo', '1'])
  expect([code, stderr]).toEqual([2, expect.stringMatching(/write 1 cannot be undone/)])
  expect(j.records('xp')).toHaveLength(2)
})

test('an import is one write, attachments included, and can be made again', async () => {
  const [j, source] = [await newJournal(), tempDir()]
  writeFileSync(join(source, 'lake.png'), Buffer.from([0, 1, 2]))
  for (const day of ['01', '02']) writeFileSync(join(source, `2025-05-${day}.md`), `Day ${day} ![](lake.png)\n`)
  const before = files(j)
  await j.ok(['import', source])
  const after = files(j)
  expect(Object.keys(after).join()).toContain('lake')
  const { id } = await j.ok(['undo'])
  expect(files(j)).toEqual(before)
  await j.ok(['undo', String(id)])
  expect(files(j)).toEqual(after)
  await j.ok(['undo'])
  await j.ok(['import', source])
  expect(j.read('journal/2025-05-01.md')).toContain('Day 01')
})

slow('an undo and its redo survive a sync', async () => {
  const { laptop, server } = await twoMachines()
  await laptop.ok(['note', 'add', 'Walked'])
  await laptop.ok(['pad', 'log', '1'])
  for (const machine of [laptop, server]) await sync(machine)
  await server.ok(['pad', 'log', '5'], at('20:30'))
  const { id } = await laptop.ok(['undo'])
  for (const machine of [laptop, server, laptop]) await sync(machine)
  expect([laptop, server].map((machine) => machine.records('pad').length)).toEqual([1, 1])

  await laptop.ok(['note', 'add', 'Cooked'], at('20:40'))
  await laptop.ok(['undo', '1'])
  for (const machine of [laptop, server]) await sync(machine)
  expect(server.read(NOTE)).not.toContain('Walked')
  expect(server.read(NOTE)).toContain('Cooked')

  await laptop.ok(['undo', String(id)])
  for (const machine of [laptop, server]) await sync(machine)
  expect(server.records('pad')).toHaveLength(2)
})

test('a changed setting is the last write, and a password stays out of the history', async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', 'Kept'])
  const before = files(j)
  await j.ok(['config', 'set', 'language', 'zh'])
  await j.ok(['config', 'set', 'day_starts_at', '04:00', '--local'])
  for (const _ of [1, 2]) expect((await j.ok(['undo'])).undone.command).toBe('config set')
  expect(files(j)).toEqual(before)
  await j.ok(['config', 'set', 'git_remote', 'https://me:hunter2@example.com/j.git'])
  expect(Object.keys(j.snapshot()).filter((path) => j.read(path).includes('hunter2'))).toEqual(['trace.local.toml'])
})
