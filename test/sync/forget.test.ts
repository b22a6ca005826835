import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eraserOf, markOf } from '../../src/features/forget/eraser.ts'
import { lettersOf } from '../../src/features/forget/letters.ts'
import { newJournal } from '../support/journal.ts'
import { at, firstMachine, git, joinWithInit, NOTE, sync, twoMachines } from './machines.ts'

const slow = test.skipIf(!process.env.SYNC_SEEDS)
const SECRET = 'I told Zanzibar "never again" at the harbour café'
const holders = ({ root }, word = /zanzibar/i) =>
  readdirSync(root, { recursive: true })
    .filter((path) => !path.startsWith('.git/') && statSync(join(root, path)).isFile())
    .filter((path) => word.test(readFileSync(join(root, path), 'utf8')))
const write = (block, text) => ({ command: 'note write', input: { date: '2026-03-15', block, text } })
const forget = (machine, ...more) => machine.ok(['note', 'forget', SECRET, '--yes', ...more])

async function spread(j) {
  await j.ok(['note', 'add', `Rain. ${SECRET}. Then soup.`])
  await j.ok(['pad', 'log', '2', '--note', SECRET])
  j.write(NOTE, j.read(NOTE).replace('<!-- trace:ai:pad -->', `${SECRET}\n\n$&`))
  const question = {
    source: 'note',
    date: '2026-03-15',
    candidates: ['calm', 'flat'],
    uncertainty: 'Which?',
    evidence: { kind: 'quote', text: SECRET },
    dimensions: ['pad'],
    dedupe_key: 'k',
  }
  const operations = [
    { command: 'feedback ingest', input: {} },
    { command: 'question add', input: question },
    write('narrative', 'You wrote: “i told Zanzibar *never again* at…”'),
  ]
  await j.ok(['batch', '-'], { stdin: { request_id: 'r', operations } })
  for (const args of [['audit', 'weekly'], ['note', 'search', 'soup'], ['review'], ['recall', 'harbour']])
    await j.ok(args)
  j.write('.etrace/state/logs/daily.log', JSON.stringify({ said: `Rain.\n${SECRET}` }))
  j.write('recovered/old.md', SECRET.replace(' at ', '\nat '))
}

test.each([
  ['a b', 'x A,\n b. y', 'x [forgotten] y'],
  ['ran', 'A grand day. I ran', 'A grand day. I [forgotten]'],
  ['a secret', '- 10:00 One\n- 11:00 A secret.\n- 12:00 Two\n', '- 10:00 One\n- 12:00 Two\n'],
  ['one #private', 'One #private and two', '[forgotten] #private and two'],
  ['很难过', '今天很难过。明天', '今天[forgotten]明天'],
  ['café & tea', 'x cafe\u0301 &amp; tea y', 'x [forgotten] y'],
])('%j is taken out of %j', (passage, text, left) => {
  const eraser = eraserOf([{ salt: 's', passage: markOf(lettersOf(passage), 's'), quotes: [] }])
  expect(eraser.erase(text, { own: true })).toBe(left)
})

test('it shows every place and changes nothing; with --yes no file holds the words, and all is sound', async () => {
  const j = await newJournal()
  await spread(j)
  const before = j.snapshot()
  const { places, erased } = await j.ok(['note', 'forget', SECRET])
  expect([erased, j.snapshot()]).toEqual([false, before])
  expect(places.map(({ path }) => path)).toEqual(
    expect.arrayContaining(holders(j).filter((path) => !path.includes('cache'))),
  )
  expect((await j.run(['note', 'forget', SECRET, '--yes'], { env: { ETRACE_AS: 'agent' } })).code).toBe(2)

  expect(await forget(j)).toMatchObject({ erased: true, still_in: [] })
  expect(holders(j)).toEqual([])
  expect(j.read(NOTE)).toContain('Rain. [forgotten] Then soup.')
  expect((await j.ok(['validate'])).ok).toBe(true)
  expect((await j.ok(['audit', 'weekly'])).broken).toEqual([])
  expect((await j.ok(['batch', '-'], { stdin: [write('narrative', 'Anew')] })).warnings).toBeUndefined()
  for (const _ of [1, 2, 3, 4]) await j.run(['undo'])
  expect(holders(j)).toEqual([])
})

test('it finds words that were deleted or undone, asks in a terminal, and with --date spares other days', async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', SECRET, '--date', 'yesterday'])
  await j.ok(['note', 'add', SECRET])
  await j.ok(['undo'])
  const { still_in } = await forget(j, '--date', 'today')
  expect(still_in).toMatchObject([{ where: 'notes', items: ['2026-03-14'] }])
  expect(j.read('journal/2026-03-14.md')).toContain(SECRET)
  await j.ok(['note', 'forget', SECRET], { terminal: 80, typed: ['n'] })
  expect(holders(j)).not.toEqual([])
  await j.ok(['note', 'forget', SECRET], { terminal: 80, typed: ['y'] })
  expect(holders(j)).toEqual([])
})

test('a private note stays private when the passage takes its mark along', async () => {
  const j = await newJournal()
  j.write(NOTE, '---\nprivate: true\nplace: Zanzibar\n---\nThe rest.\n')
  await j.ok(['note', 'forget', 'private: true place: Zanzibar', '--yes'])
  expect(holders(j)).toEqual([])
  expect(j.read(NOTE)).toContain('The rest.')
  expect(JSON.stringify(await j.ok(['note', 'show']))).not.toContain('The rest')
})

slow('the next sync erases it elsewhere, no merge brings it back, and the steps clear the history', async () => {
  const { remote, first: laptop } = await firstMachine()
  const server = await joinWithInit(remote)
  await spread(laptop)
  for (const machine of [laptop, server]) await sync(machine)
  await server.ok(['batch', '-'], { stdin: [write('headline', SECRET)], ...at('20:10') })
  await sync(server)
  server.write(NOTE, server.read(NOTE).replace('Then soup.', 'Then stew.'))

  const [history] = (await forget(laptop)).still_in
  expect(history).toMatchObject({ where: 'git', items: [git(laptop, 'rev-parse', 'HEAD')] })
  for (const machine of [laptop, server, laptop]) await sync(machine)
  expect([holders(laptop), holders(server)]).toEqual([[], []])
  expect(laptop.read(NOTE)).toContain('Rain. [forgotten] Then stew.')

  rmSync(remote, { recursive: true })
  git(laptop, 'init', '--bare', remote)
  expect((await server.run(['checkpoint', '--sync'])).json.sync_error).toContain('rewritten')
  for (const [machine, flag] of [
    [laptop, '--sync'],
    [server, '--rejoin'],
  ]) {
    expect(history.steps.join()).toContain(`rm -rf .git && etrace checkpoint ${flag}`)
    rmSync(join(machine.root, '.git'), { recursive: true })
    await machine.ok(['checkpoint', flag])
  }
  await sync(laptop)
  for (const folder of [remote, laptop, server]) expect(git(folder, 'log', '--all', '-p')).not.toMatch(/zanzibar/i)
  expect(server.read(NOTE)).toBe(laptop.read(NOTE))

  // Written again, it is new.
  await laptop.ok(['note', 'add', SECRET], at('21:00'))
  for (const machine of [laptop, server]) await sync(machine)
  expect(server.read(NOTE)).toContain(SECRET)
})

slow('after a pull by hand, the next checkpoint erases it', async () => {
  const { laptop, server } = await twoMachines()
  await laptop.ok(['note', 'add', SECRET])
  for (const machine of [laptop, server]) await sync(machine)
  await server.ok(['pad', 'log', '2', '--note', SECRET, '--date', 'yesterday'])
  await server.ok(['checkpoint'])
  await forget(laptop)
  await sync(laptop)
  git(server, 'pull', '--no-rebase', '--no-edit')
  await server.ok(['checkpoint'])
  expect(holders(server)).toEqual([])
})

test('neither an older backup nor a source file brings the words back', async () => {
  const j = await newJournal()
  await spread(j)
  const [older, source, later] = ['older.json', '2026-03-10.md', '2026-03-16.md'].map((name) => join(j.home, name))
  for (const path of [source, later]) writeFileSync(path, `Wind. ${SECRET}. Then tea.\n`)
  await j.ok(['export', '--out', older])
  await forget(j)
  rmSync(join(j.root, NOTE))
  for (const path of [older, source, source]) await j.ok(['import', path])
  expect(holders(j)).toEqual([])
  expect(j.read(NOTE)).toContain('Then soup')
  expect(j.read('journal/2026-03-10.md').match(/Then tea/g)).toHaveLength(1)
  await j.ok(['validate'])
  j.now = '2026-03-16T20:00:00Z'
  await j.ok(['import', later])
  expect(j.read('journal/2026-03-16.md')).toContain(SECRET)
})

test('a newer backup carries its erasure into a folder that still has the words', async () => {
  const j = await newJournal()
  await spread(j)
  const [stale, newer] = [j.copy(), join(j.home, 'newer.json')]
  await forget(j)
  await j.ok(['export', '--out', newer])
  await stale.ok(['import', newer])
  expect(holders(stale)).toEqual([])
})

test("it reaches memories, summaries, flags, events and an event's id", async () => {
  const j = await newJournal()
  const [date, quote] = ['2026-03-15', 'I met Zanzibar']
  for (const command of ['note add', 'remember', 'track event']) await j.ok([...command.split(' '), quote])
  const levels = { rhythm: 1, learning: 0, boundaries: 0, action: 0, reflection: 0, connection: 0 }
  const events = [{ event_id: 'met-zanzibar', occurred_on: date, points: 5 }]
  await j.ok(['xp', 'score', '-'], { stdin: { date, levels, ordinary: 0, events } })
  await j.ok(['summary', 'write', '-'], { stdin: { period: '2026-W11', text: quote, cites: [{ date, quote }] } })
  await j.ok(['care', 'flag', '-'], { stdin: { date, quote } })
  await j.ok(['recall', 'zanzibar'])
  await j.ok(['note', 'forget', 'Zanzibar', '--yes'])
  expect(holders(j)).toEqual([])
  await j.ok(['validate'])
})

test('a passage that is typed without its accents is not said to be nowhere', async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', 'I told Zoë about the débâcle at work.'])
  const { code, stderr } = await j.run(['note', 'forget', 'told zoe about the debacle', '--yes'])
  expect([code, stderr]).toEqual([2, expect.stringContaining('2026-03-15 has "told Zoë about the débâcle"')])
  await j.ok(['note', 'forget', 'told Zoë about the débâcle', '--yes'])
  expect((await j.ok(['note', 'forget', 'told zoe about the debacle', '--yes'])).places).toEqual([])
})
