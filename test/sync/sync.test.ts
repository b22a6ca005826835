import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { jobsRunElsewhere } from '../../src/store/machine.ts'
import { loadSettings } from '../../src/store/settings/settings.ts'
import { newJournal, openJournal, tempDir } from '../support/journal.ts'
import {
  at,
  bareRepository,
  estimate,
  firstMachine,
  git,
  joinWithClone,
  joinWithInit,
  NOTE,
  selfReport,
  sync,
  tracked,
  twoMachines,
} from './machines.ts'

/** These start git hundreds of times, so they run with the seeded test, from .ci/checks/sync.sh. */
const slow = test.skipIf(!process.env.SYNC_SEEDS)
const settingsOf = (machine) => loadSettings(machine.config, machine.env())
const addReading = (machine, point, time) =>
  machine.ok(['pad', 'add', '-'], { stdin: { points: [point] }, ...at(time) })
const predict = (machine, date, items, time) => {
  const rated = Object.entries(items).map(([code, value]) => ({
    code,
    value,
    provenance: 'model_inference',
    source: 'journal',
    confidence: 'low',
  }))
  return machine.ok(['g', 'predict', '-'], { stdin: { date, items: rated }, ...at(time) })
}

test('two machines end with the same files, every line and record, and a chart of both', async () => {
  const { remote, first: laptop } = await firstMachine()
  const server = await joinWithInit(remote)
  await laptop.ok(['note', 'add', 'Second'], at('10:00'))
  await server.ok(['note', 'add', 'First'], at('09:00'))
  await addReading(laptop, selfReport('morning', 5), '10:00')
  await addReading(server, estimate('morning', 1), '11:00')
  await addReading(server, estimate('noon', 2), '12:00')
  await sync(laptop)
  expect(await sync(server)).toMatchObject({ synced: true, pushed: true, received: expect.arrayContaining([NOTE]) })
  expect(await sync(laptop)).toMatchObject({ synced: true, committed: false, pushed: false })

  expect(git(laptop, 'rev-parse', 'HEAD')).toBe(git(server, 'rev-parse', 'HEAD'))
  expect(git(laptop, 'status', '--porcelain')).toBe('')
  expect(laptop.read(NOTE)).toContain('- 09:00 First\n- 10:00 Second\n')
  const suffixed = (number) => expect.stringMatching(new RegExp(`^PAD-20260315-${number}-[a-z]{4}$`))
  expect(laptop.records('pad').map(({ id }) => id)).toEqual(['PAD-20260315-1', suffixed(1), suffixed(2)])
  expect((await laptop.ok(['pad', 'list'])).readings.map((reading) => reading.P ?? reading.point.P)).toEqual([5, 2])
  const merged = [laptop.read('charts/2026-03-15-pad.svg'), laptop.read(NOTE)]
  await laptop.ok(['pad', 'chart'])
  expect([laptop.read('charts/2026-03-15-pad.svg'), laptop.read(NOTE)]).toEqual(merged)
})

slow('a later refill never beats a submission, and fills are worked out again from both sides', async () => {
  const { laptop, server } = await twoMachines()
  await predict(laptop, '2026-03-14', { B1: 4 }, '08:00')
  await sync(laptop)
  await sync(server)
  await predict(laptop, '2026-03-14', { B1: 9 }, '09:00')
  await predict(server, '2026-03-13', { B2: 2 }, '10:00')
  await sync(laptop, at('11:00'))
  await sync(server, at('11:00'))
  const { items } = server.records('g').findLast(({ date }) => date === '2026-03-14')
  expect(items.slice(0, 2).map(({ value }) => value)).toEqual([9, 2])
})

test('a clone gets a suffix that a dry run predicts; a journal made in a cloned vault gets none', async () => {
  const { remote, server } = await twoMachines()
  const stdin = { points: [selfReport('noon', 3)] }
  const before = server.snapshot()
  const rehearsed = await server.ok(['pad', 'add', '-', '--dry-run'], { stdin })
  expect(server.snapshot()).toEqual(before)
  await server.ok(['pad', 'add', '-'], { stdin })
  expect(JSON.stringify(rehearsed)).toContain(server.records('pad')[0].id)
  expect(server.records('pad')[0].id).toMatch(/-1-[a-z]{4}$/)

  const vault = joinWithClone(remote)
  for (const name of ['trace.toml', 'data']) rmSync(join(vault.root, name), { recursive: true })
  await vault.ok(['init', '--dir', vault.root, '--note-path', 'Daily/{YYYY-MM-DD}.md'])
  await vault.ok(['pad', 'add', '-'], { stdin })
  expect(vault.records('pad')[0].id).toBe('PAD-20260315-1')
})

test('offline, the commit stays and the result says so; git_sync makes every checkpoint a sync', async () => {
  const { remote, first } = await firstMachine({ toml: 'git_sync = true' })
  renameSync(remote, `${remote}-away`)
  await first.ok(['note', 'add', 'On a train'])
  const { code, json } = await first.run(['checkpoint'])
  expect([code, json.committed, json.synced]).toEqual([1, true, false])
  renameSync(`${remote}-away`, remote)
  expect(await first.ok(['checkpoint'])).toMatchObject({ committed: false, synced: true, commit: json.commit })
})

test('it tries again when another machine pushed first', async () => {
  const { remote, laptop, server } = await twoMachines()
  await server.ok(['note', 'add', 'From the server'])
  const { commit } = await server.ok(['checkpoint'])
  git(server, 'push', 'origin', 'HEAD:refs/waiting/commit')
  const branch = git(remote, 'symbolic-ref', 'HEAD')
  const race = `#!/bin/sh\nrm "$0"\nunset GIT_QUARANTINE_PATH\ngit update-ref ${branch} ${commit}\n`
  writeFileSync(join(remote, 'hooks/pre-receive'), race, { mode: 0o755 })
  await laptop.ok(['note', 'add', 'From the laptop'])
  expect(await sync(laptop)).toMatchObject({ synced: true, received: [NOTE] })
  expect(git(remote, 'show', `HEAD:${NOTE}`)).toMatch(/From the server\n.*From the laptop/)
})

test('the first sync moves the keys of one machine, and no pull can set them again', async () => {
  const remote = bareRepository()
  const toml = `outreach = "note+email"\ngit_remote = "${remote}"\n# My mail\n[credentials]\nemail = "mail.toml"\n[tasks]\ng = false\n[ai]\nprovider = "openai"\nmodel = "m"`
  const laptop = await newJournal({ toml })
  const { jobs_machine: _none, ...before } = settingsOf(laptop)
  const { machine } = await sync(laptop)
  expect(settingsOf(laptop)).toEqual({ ...before, jobs_machine: machine })
  expect(git(remote, 'show', 'HEAD:trace.toml')).not.toMatch(/outreach|git_remote|credentials|openai/)
  expect(laptop.read('trace.toml')).toContain('# My mail')

  const other = joinWithClone(remote)
  other.write(
    'trace.toml',
    `${other.read('trace.toml').replace('"."', '"elsewhere"')}[credentials]\nnotion = "x"\n[agent]\ncommand = ["true"]\n`,
  )
  other.write('trace.local.toml', '[agent]\ncommand = ["true"]\n')
  git(other, 'add', '--force', '.')
  git(other, 'commit', '-m', 'by hand')
  git(other, 'push')
  const copy = laptop.copy()
  await sync(laptop)
  expect((await sync(laptop)).warnings).toEqual([expect.stringContaining('cannot set credentials, agent')])
  expect(settingsOf(laptop)).toEqual({ ...before, jobs_machine: machine })

  git(copy, 'pull', other.root)
  expect((await copy.run(['note', 'add', 'x'])).stderr).toContain('git tracks trace.local.toml')
})

slow("a pull brings neither an agent's own settings nor a new version of its script", async () => {
  const { laptop, server } = await twoMachines()
  server.write('trace.local.toml', '[agent]\ncommand = ["sh", "./agent.sh", "AGENTS.md"]\n')
  for (const path of ['.claude/settings.json', '.mcp.json', 'AGENTS.md']) laptop.write(path, '{}')
  git(laptop, 'add', '.')
  git(laptop, 'commit', '-m', 'by hand')
  git(laptop, 'push', 'etrace', 'HEAD')
  expect((await sync(server)).received).toEqual(['AGENTS.md'])
  expect(server.exists('.claude/settings.json')).toBe(false)

  laptop.write('agent.sh', 'echo new\n')
  await sync(laptop)
  expect(laptop.exists('.claude/settings.json')).toBe(true)
  expect((await server.run(['checkpoint', '--sync'])).json.sync_error).toContain('the remote changed agent.sh')
  expect(server.exists('agent.sh')).toBe(false)
})

slow('a journal that began by itself gets a suffix by rejoining, and leaves the jobs to the other', async () => {
  const { remote, first } = await firstMachine()
  const second = await newJournal()
  await second.ok(['note', 'add', 'Begun elsewhere'])
  second.write('trace.local.toml', first.read('trace.local.toml'))
  expect((await second.run(['checkpoint', '--sync'])).json.sync_error).toContain('another journal')
  expect((await second.ok(['checkpoint', '--rejoin'])).machine).toMatch(/-[a-z]{4}$/)
  await sync(first)
  expect([first, second].map((machine) => !jobsRunElsewhere(settingsOf(machine)))).toEqual([true, false])
  expect(git(remote, 'rev-parse', 'HEAD')).toBe(git(first, 'rev-parse', 'HEAD'))
})

slow('a machine keeps its name without .etrace, and syncs past the lock of a killed fetch', async () => {
  const { remote, first } = await firstMachine()
  const server = await joinWithInit(remote)
  const { machine } = await sync(server)
  await first.ok(['note', 'add', 'News'])
  await sync(first)
  rmSync(join(server.root, '.etrace'), { recursive: true })
  server.write(`.git/refs/remotes/etrace/${git(server, 'branch', '--show-current')}.lock`, '')
  expect(await sync(server)).toMatchObject({ machine, received: [NOTE] })
})

slow("the person's own .jsonl in data/ is not a log, and keeps its repeated lines", async () => {
  const { laptop, server } = await twoMachines()
  const lines = '{"id":"steps","n":1}\n{"id":"steps","n":2}\n'
  laptop.write('data/mine.jsonl', lines)
  await sync(laptop)
  await sync(server)
  laptop.append('data/mine.jsonl', '{"id":"steps","n":3}\n')
  server.append('data/mine.jsonl', '{"id":"steps","n":4}\n')
  await sync(laptop)
  await sync(server)
  expect(server.read('data/mine.jsonl')).toBe(`${lines}{"id":"steps","n":3}\n{"id":"steps","n":4}\n`)
})

test('one machine runs the jobs, and settings merge key by key', async () => {
  const { laptop, server } = await twoMachines()
  const runsJobs = () => [laptop, server].map((machine) => jobsRunElsewhere(settingsOf(machine)) === undefined)
  expect(runsJobs()).toEqual([true, false])
  laptop.append('trace.toml', '# Late nights\nday_starts_at = "04:00"\n')
  await sync(laptop)
  await server.ok(['checkpoint', '--jobs-here'])
  await sync(laptop)
  expect(runsJobs()).toEqual([false, true])
  expect(server.read('trace.toml')).toContain('# Late nights\nday_starts_at = "04:00"\n')
})

slow('a rewritten history stops the sync, and --rejoin keeps all that either side has', async () => {
  const { remote, laptop, server } = await twoMachines()
  await laptop.ok(['note', 'add', 'Dropped from the remote'])
  await sync(laptop)
  git(remote, 'update-ref', 'HEAD', 'HEAD~')
  await server.ok(['note', 'add', 'Written after'])
  await sync(server)
  for (const _twice of [1, 2])
    expect((await laptop.run(['checkpoint', '--sync'])).json.sync_error).toMatch(/rewritten.*--rejoin/)
  await laptop.ok(['checkpoint', '--rejoin'])
  expect(git(remote, 'show', `HEAD:${NOTE}`)).toMatch(/Written after\n.*Dropped from the remote/)
})

slow('another journal on the remote, or settings that cannot be read, are not merged', async () => {
  const { remote, laptop, server } = await twoMachines()
  const stranger = await newJournal({ language: 'zh', toml: `git_remote = "${remote}"` })
  expect((await stranger.run(['checkpoint', '--sync'])).json.sync_error).toContain('another journal')
  server.append('trace.toml', 'langauge = "zh"\n')
  git(server, 'commit', '-am', 'by hand')
  git(server, 'push')
  expect((await laptop.run(['checkpoint', '--sync'])).json.sync_error).toContain("the remote's trace.toml: langauge")
  expect(laptop.read('trace.toml')).not.toContain('langauge')
})

slow.each(['--no-rebase', '--rebase'])(
  'a plain git pull %s leaves no markers in a log, and checkpoint finishes it',
  async (how) => {
    const { laptop, server } = await twoMachines()
    for (const [machine, slot] of [
      [laptop, 'morning'],
      [server, 'noon'],
    ]) {
      await machine.ok(['note', 'add', `At ${slot}`])
      await addReading(machine, selfReport(slot, 3), '13:00')
    }
    await sync(laptop)
    await server.ok(['checkpoint'])
    expect(() => git(server, 'pull', how)).toThrow()
    expect(server.records('pad')).toHaveLength(2)
    server.append(NOTE, 'Typed before noticing\n')
    if (how === '--rebase') {
      expect((await server.run(['checkpoint'])).json.error.hint).toContain('git rebase --continue')
      git(server, '-c', 'core.editor=true', 'rebase', '--continue')
    }
    await sync(server)
    expect(
      server
        .read(NOTE)
        .match(/At morning|At noon|Typed before noticing|<{7}|>{7}/g)
        .sort(),
    ).toEqual(['At morning', 'At noon', 'Typed before noticing'])
    expect(git(server, 'status', '--porcelain')).toBe('')
  },
)

slow('after a crash between the merge and its commit, the next sync doubles nothing', async () => {
  const { laptop, server } = await twoMachines()
  await laptop.ok(['note', 'add', 'One line'])
  await sync(laptop)
  await sync(server)
  for (const [machine, word] of [
    [laptop, 'morning'],
    [server, 'noon'],
  ]) {
    machine.write(NOTE, machine.read(NOTE).replace('One line', `One line at ${word}`))
    await machine.ok(['note', 'add', word])
    await addReading(machine, selfReport(word, 3), '13:00')
  }
  await sync(laptop)
  await server.ok(['checkpoint'])
  const branchLock = `.git/${git(server, 'symbolic-ref', 'HEAD')}.lock`
  server.write(branchLock, '')
  expect((await server.run(['checkpoint', '--sync'])).json.sync_error).toContain('update-ref')
  rmSync(join(server.root, branchLock))
  const merged = [server.read(NOTE), server.read('data/pad.jsonl')]
  expect(merged[0]).toMatch(/two versions.*\n.*One line at morning\n.*One line at noon\n/)
  await sync(server)
  expect([server.read(NOTE), server.read('data/pad.jsonl')]).toEqual(merged)
})

slow("a vault's other files: clashes are set aside, modes settle, and a link is never followed", async () => {
  const { laptop, server } = await twoMachines()
  const outside = tempDir()
  laptop.write('photo.png', '\0laptop')
  server.write('photo.png', '\0server')
  laptop.write('tool.sh', '')
  chmodSync(join(laptop.root, 'tool.sh'), 0o755)
  symlinkSync(outside, join(laptop.root, 'link'))
  await sync(laptop)
  await sync(server)
  expect(await sync(laptop)).toMatchObject({ pushed: false })
  expect(await sync(server)).toMatchObject({ committed: false })
  expect(
    tracked(laptop)
      .filter((path) => path.includes('photo'))
      .map(laptop.read)
      .sort(),
  ).toEqual(['\0laptop', '\0server'])
  expect(lstatSync(join(server.root, 'link')).isFile()).toBe(true)

  rmSync(join(server.root, 'link'))
  server.write('link/file', 'text')
  await sync(server)
  expect((await laptop.run(['checkpoint', '--sync'])).json.sync_error).toContain('link is a link')
  expect(readdirSync(outside)).toEqual([])
})

test('init --from finds the only branch, and a refusal leaves nothing behind', async () => {
  const { remote, first } = await firstMachine()
  git(remote, 'symbolic-ref', 'HEAD', 'refs/heads/unborn')
  expect((await joinWithInit(remote)).read(NOTE)).toBe(first.read(NOTE))

  const parent = tempDir()
  const newcomer = openJournal(join(parent, 'journal'))
  const attempt = (from, ...more) => newcomer.run(['init', '--from', from, '--dir', newcomer.root, ...more])
  expect((await attempt(bareRepository())).json.error.code).toBe('not_found')
  expect((await attempt(join(parent, 'nowhere'))).code).toBe(1)
  expect((await attempt(remote, '--language', 'zh')).code).toBe(2)
  expect((await attempt(remote, '--dry-run')).code).toBe(0)
  expect(readdirSync(parent)).toEqual([])
  mkdirSync(newcomer.root)
  expect((await attempt(remote)).code).toBe(0)
  expect((await attempt(remote)).json.error.code).toBe('conflict')
})

slow('conflict markers that were committed by hand are named by validate, and mended with nothing lost', async () => {
  const { laptop, server } = await twoMachines()
  server.write('.git/info/attributes', '*.jsonl merge=text\n')
  for (const [machine, name, time] of [
    [laptop, 'short', '10:00'],
    [server, 'plain', '11:00'],
  ]) {
    machine.write(NOTE, machine.read(NOTE).replace('<!-- trace:ai:pad -->', 'Shorter, please.\n\n$&'))
    const { pending } = await machine.ok(['feedback', 'ingest'], at(time))
    const rule_changes = [{ rule_id: name, scope: 'length', text: name, expressed_at: at(time).now }]
    await machine.ok(['decide', '-'], {
      stdin: { feedback_ids: pending, decision_text: name, value_source: 'user', rule_changes },
    })
  }
  await sync(laptop)
  await server.ok(['checkpoint'])
  expect(() => git(server, 'pull', '--no-rebase')).toThrow()
  git(server, 'commit', '--all', '--no-edit')
  const { problems } = (await server.run(['validate'])).json
  expect(problems).toContainEqual(expect.stringMatching(/^data\/decisions.jsonl: line 1: git marked.*--repair/))

  await server.copy().ok(['validate', '--repair'])
  await sync(server)
  expect(await server.ok(['validate'])).toMatchObject({ problems: [] })
  expect([server.records('feedback').length, server.records('decisions').length]).toEqual([1, 2])
  expect((await server.ok(['rules', 'list', '--scope', 'length'])).rules.map(({ id }) => id)).toEqual(['plain'])
})
