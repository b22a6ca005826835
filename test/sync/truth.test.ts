// "synced: true" must be true. The slower cases run when SYNC_SEEDS is set, as in CI.
import { cpSync, mkdirSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { withoutSecrets } from '../../src/adapters/git/git.ts'
import { newJournal, openJournal, tempDir } from '../support/journal.ts'
import { at, firstMachine, git, joinWithInit, NOTE, selfReport, sync, tracked, twoMachines } from './machines.ts'

const slow = test.skipIf(!process.env.SYNC_SEEDS)
const branches = (remote) => git(remote, 'branch', '--format=%(refname:short)').split('\n')
const pull = (machine) => {
  try {
    git(machine, 'pull', '--no-rebase')
  } catch (error) {
    return error.stdout
  }
}

test('the repository is closed to others, and takes no credential file at any depth', async () => {
  const j = await newJournal()
  const secrets = ['Work/.env', 'a/b/.env.local', 'a/.ssh/config', 'a/.claude/settings.json', 'a/credentials.json']
  for (const path of [...secrets, 'a/environment.md']) j.write(path, 'x')
  await j.ok(['checkpoint'])
  expect(statSync(join(j.root, '.git')).mode & 0o777).toBe(0o700)
  expect(tracked(j).filter((path) => /^(a|Work)\//.test(path))).toEqual(['a/environment.md'])
})

test.each(['https://me:pa/ss@host/j.git', 'https://pass@host/j.git', 'https://host/j.git?token=pass'])(
  'an error shows no secret of %s',
  (address) => expect(withoutSecrets(`unable to access '${address}'`)).not.toMatch(/pa.?ss/),
)

test('a global ignore file keeps no note or log from the remote', async () => {
  const { remote, first } = await firstMachine()
  mkdirSync(join(first.home, '.config/git'), { recursive: true })
  writeFileSync(join(first.home, '.config/git/ignore'), 'journal/\n*.jsonl\n*.bak\n')
  first.write('draft.bak', 'x')
  await first.ok(['note', 'add', 'Walked'])
  await first.ok(['pad', 'log', '4'])
  expect((await sync(first)).synced).toBe(true)
  expect(tracked(remote)).toEqual(expect.arrayContaining([NOTE, 'data/pad.jsonl']))
  expect(tracked(remote)).not.toContain('draft.bak')
})

slow('the branch is chosen once, for a sync and a plain checkpoint', async () => {
  const { remote, first } = await firstMachine()
  const [own] = branches(remote)
  git(remote, 'branch', '-m', own, 'trunk')
  await sync(first)
  git(remote, 'branch', 'other', 'trunk')
  await first.ok(['note', 'add', 'One'])
  await first.ok(['checkpoint'])
  await first.ok(['note', 'add', 'Two'])
  await sync(first)
  expect(branches(remote)).toEqual(['other', 'trunk'])
  expect(git(remote, 'show', `trunk:${NOTE}`)).toContain('Two')
})

slow('a plain checkpoint does not push back a commit that was removed', async () => {
  const { remote, first } = await firstMachine()
  const before = git(remote, 'rev-parse', 'HEAD')
  await first.ok(['note', 'add', 'A secret'])
  await first.ok(['checkpoint'])
  git(remote, 'update-ref', 'HEAD', before)
  const { code, json } = await first.run(['checkpoint'])
  expect([code, json.push_error]).toEqual([1, expect.stringContaining('rewritten')])
  expect(git(remote, 'rev-parse', 'HEAD')).toBe(before)
})

slow('a note that is evicted or behind a link is not deleted', async () => {
  const { remote, first } = await firstMachine()
  await first.ok(['note', 'add', 'Walked'])
  await sync(first)
  const placeholder = join(first.root, 'journal/.2026-03-15.md.icloud')
  renameSync(join(first.root, NOTE), placeholder)
  await sync(first)
  expect(tracked(remote).filter((path) => path.startsWith('journal'))).toEqual([NOTE])

  renameSync(placeholder, join(first.root, NOTE))
  const elsewhere = join(tempDir(), 'notes')
  renameSync(join(first.root, 'journal'), elsewhere)
  symlinkSync(elsewhere, join(first.root, 'journal'))
  await first.ok(['note', 'add', 'More'])
  const { code, json } = await first.run(['checkpoint', '--sync'])
  expect([code, json.synced, json.sync_error]).toEqual([
    1,
    false,
    expect.stringContaining('journal is a symbolic link'),
  ])
  expect(tracked(remote).filter((path) => path.startsWith('journal'))).toEqual([NOTE])
})

slow("in the person's own merge, a binary conflict is theirs to settle, and settings merge by key", async () => {
  const { laptop, server } = await twoMachines()
  const edits = [
    [laptop, 'a\0', 'day_starts_at = "04:00"'],
    [server, 'b\0', 'create_notes = false'],
  ]
  for (const [machine, bytes, line] of edits) {
    machine.write('photo.jpg', bytes)
    machine.write(
      'trace.toml',
      `${line}\n${machine.read('trace.toml').replace(/^(day_starts_at|create_notes).*\n/gm, '')}`,
    )
  }
  await sync(laptop)
  await server.ok(['checkpoint'])
  expect(pull(server)).toContain('CONFLICT')
  const refused = await server.run(['checkpoint'])
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining('photo.jpg')])
  git(server, 'add', 'photo.jpg')
  await server.ok(['checkpoint'])
  expect(server.read('trace.toml')).toMatch(/^day_starts_at = "04:00"/m)
  expect(server.read('trace.toml')).toMatch(/^create_notes = false/m)
  expect(server.read('trace.toml')).not.toContain('<<<')
})

slow('a copied folder counts ids of its own, and old duplicates are mended', async () => {
  const { first } = await firstMachine()
  const copy = openJournal(join(tempDir(), 'journal'))
  cpSync(first.root, copy.root, { recursive: true })
  await first.ok(['pad', 'add', '-'], { stdin: { points: [selfReport('morning', 2)] } })
  await copy.ok(['pad', 'add', '-'], { stdin: { points: [selfReport('noon', 4)] }, ...at('20:05') })
  await sync(first)
  expect((await sync(copy)).warnings.join()).toContain('this folder is a copy')
  const ids = copy.records('pad').map(({ id }) => id)
  expect(new Set(ids).size).toBe(2)

  copy.write('data/pad.jsonl', copy.read('data/pad.jsonl').replace(ids[1], ids[0]))
  expect((await copy.run(['validate'])).code).toBe(1)
  expect((await copy.ok(['validate', '--repair'])).ok).toBe(true)
  expect(copy.records('pad')).toHaveLength(2)
})

slow('an XP event counts once, and a rating from either machine stays a rating', async () => {
  const { laptop, server } = await twoMachines()
  const levels = { rhythm: 0, learning: 0, boundaries: 0, action: 0, reflection: 0, connection: 0 }
  const event = { event_id: 'marathon', points: 20, title: 'Marathon' }
  const work = [
    [laptop, '2026-03-14', 'B1', at('20:01')],
    [server, '2026-03-15', 'E1', at('20:02')],
  ]
  for (const [machine, date, code, time] of work) {
    await machine.ok(['xp', 'score', '-'], {
      stdin: { date, levels, ordinary: 0, events: [{ ...event, occurred_on: date }] },
      ...time,
    })
    const items = [{ code, value: 1, provenance: 'self_report', source: 'said so', confidence: 'high' }]
    await machine.ok(['g', 'predict', '-'], { stdin: { date: '2026-03-15', items }, ...time })
    await sync(machine, at('20:03'))
  }
  expect(server.records('xp').at(-1)).toMatchObject({ date: '2026-03-15', events: [], total: 0 })
  const own = server
    .records('g')
    .at(-1)
    .items.filter(({ provenance }) => provenance === 'self_report')
  expect(own.map(({ code }) => code)).toEqual(['B1', 'E1'])
})

slow('with core.autocrlf, a sync sets nothing aside', async () => {
  const { remote, first } = await firstMachine()
  const windows = await joinWithInit(remote)
  git(windows, 'config', 'core.autocrlf', 'true')
  for (const [index, machine] of [windows, first, windows, first, windows].entries()) {
    await machine.ok(['note', 'add', `Line ${index}`], at(`20:0${index}`))
    await sync(machine)
  }
  expect(windows.read(NOTE).match(/Line \d/g)).toHaveLength(5)
  expect(windows.exists('recovered')).toBe(false)
})

slow("a received file's name cannot steer the terminal", async () => {
  const { laptop, server } = await twoMachines()
  const name = 'a\x1b[31m\x1b]0;x\x07.bin'
  laptop.write(name, 'a\0')
  server.write(name, 'b\0')
  await sync(laptop)
  const { stdout, stderr } = await server.run(['checkpoint', '--sync'], { terminal: 80 })
  expect(stdout + stderr).toContain('was changed on two machines')
  expect(stdout + stderr).not.toContain('\x1b]')
})

slow('words written while the other machine changed note_path are still seen', async () => {
  const { laptop, server } = await twoMachines()
  await laptop.ok(['config', 'set', 'note_path', 'Daily/{YYYY-MM-DD}.md'])
  await laptop.ok(['note', 'add', 'At the new path'])
  await server.ok(['note', 'add', 'At the old path'])
  for (const machine of [laptop, server, laptop]) await sync(machine)
  for (const machine of [laptop, server])
    expect(JSON.stringify(await machine.ok(['note', 'show']))).toMatch(/At the new path.*At the old path/)
})

test.each([[['.git']], [['.git', '.etrace']]])('a copy without %j makes ids of its own', async (left) => {
  const { first } = await firstMachine()
  const copy = first.copy()
  for (const name of left) rmSync(join(copy.root, name), { recursive: true })
  for (const machine of [first, copy]) await machine.ok(['pad', 'log', '3'])
  expect([first, copy].map((machine) => machine.records('pad')[0].id)).toEqual([
    'PAD-20260315-1',
    expect.stringMatching(/^PAD-20260315-1-[a-z]{4}$/),
  ])
})
