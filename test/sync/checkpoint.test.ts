import { chmodSync, chownSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { newJournal, tempDir } from '../support/journal.ts'
import { bareRepository, git, NOTE, tracked } from './machines.ts'

test('the first checkpoint makes the repository, and one with nothing new keeps the hash', async () => {
  const j = await newJournal()
  const first = await j.ok(['checkpoint', '-m', 'first'])
  expect(first).toMatchObject({
    committed: true,
    initialized: true,
    pushed: false,
    commit: git(j, 'rev-parse', 'HEAD'),
  })
  expect(await j.ok(['checkpoint'])).toMatchObject({ committed: false, initialized: false, commit: first.commit })
  await j.ok(['note', 'add', 'A line'])
  await j.ok(['checkpoint'])
  expect(git(j, 'log', '--format=%s by %an %ae')).toBe(
    'Checkpoint 2026-03-15 20:00 by existence-trace etrace@localhost\nfirst by existence-trace etrace@localhost',
  )
  expect(git(j, 'status', '--porcelain')).toBe('')
})

test('a dry run changes no byte, and a blank message is refused', async () => {
  const j = await newJournal()
  expect((await j.run(['checkpoint', ' '])).code).toBe(2)
  expect(await j.ok(['checkpoint', '--dry-run'])).toMatchObject({ committed: true, initialized: true })
  expect(j.exists('.git')).toBe(false)
  await j.ok(['checkpoint'])
  j.append(NOTE, 'More\n')
  const before = j.snapshot()
  expect(await j.ok(['checkpoint', '--dry-run'])).toMatchObject({ committed: true, initialized: false })
  expect(j.snapshot()).toEqual(before)
})

test('secrets stay out whatever .gitignore says, and one that was committed before is untracked', async () => {
  const j = await newJournal({
    toml: '[credentials]\nemail = "keys/my [mail].toml"\nnotion = "link.toml"\n[ai]\nkey_file = "ai.key"',
  })
  const secrets = [
    'trace.local.toml',
    'trace.local.toml~',
    'keys/my [mail].toml',
    'keys/my [mail].toml.bak',
    'notion.toml',
    'ai.key',
  ]
  for (const path of secrets) j.write(path, '# secret\n')
  symlinkSync('notion.toml', join(j.root, 'link.toml'))
  j.write('.gitignore', '!*\n')
  git(j, 'init')
  git(j, 'add', 'ai.key')
  git(j, 'commit', '-m', 'by hand')
  expect((await j.ok(['checkpoint'])).warnings).toEqual([expect.stringContaining('ai.key is no longer tracked')])
  j.write('trace.toml', 'data_dir = "."\ntimezone = "UTC"\n')
  await j.ok(['checkpoint'])
  expect(tracked(j).filter((path) => secrets.includes(path) || /\.etrace|link/.test(path))).toEqual([])
  expect(j.read('ai.key')).toBe('# secret\n')
})

test('it ignores an outer repository, GIT_DIR, hooks and signing, and leaves core.autocrlf alone', async () => {
  const j = await newJournal()
  const outer = dirname(j.root)
  git(outer, 'init')
  mkdirSync(join(j.home, 'hooks'))
  writeFileSync(join(j.home, 'hooks/reference-transaction'), '#!/bin/sh\nexit 1\n', { mode: 0o755 })
  const config = `[user]\nname = Ada\nemail = ada@example.com\n[commit]\ngpgSign = true\n[core]\nautocrlf = input\nhooksPath = ${j.home}/hooks\n`
  writeFileSync(join(j.home, '.gitconfig'), config)
  j.write('journal/2026-03-01.md', 'one\r\ntwo\r\n')
  await j.ok(['checkpoint'], { env: { GIT_DIR: join(outer, '.git'), GIT_INDEX_FILE: join(outer, 'index') } })
  expect(git(j, 'show', 'HEAD:journal/2026-03-01.md')).toBe('one\ntwo')
  expect(j.read('journal/2026-03-01.md')).toBe('one\r\ntwo\r\n')
  expect(git(j, 'log', '--format=%an')).toBe('Ada')
  expect(git(outer, 'rev-list', '--all')).toBe('')
})

test('a push is never forced; when it fails, the commit stays and the exit is 1', async () => {
  const remote = bareRepository()
  const [one, other] = [
    await newJournal({ toml: `git_remote = "${remote}"` }),
    await newJournal({ language: 'zh', toml: `git_remote = "${remote}"` }),
  ]
  const pushed = await one.ok(['checkpoint'])
  expect(pushed.pushed).toBe(true)
  const { code, json } = await other.run(['checkpoint'])
  expect([code, json.committed, json.pushed]).toEqual([1, true, false])
  expect(json.push_error).toContain('etrace checkpoint --sync')
  expect(git(remote, 'rev-parse', 'HEAD')).toBe(pushed.commit)
})

test('a remote that hangs is given up, and the folder is not locked meanwhile', async () => {
  const remote = bareRepository()
  const j = await newJournal({ toml: `git_remote = "${remote}"` })
  const seen = join(tempDir(), 'lock')
  writeFileSync(join(remote, 'hooks/pre-receive'), `#!/bin/sh\nls -a "${j.root}/data" > "${seen}"\nsleep 3\nexit 1\n`)
  chmodSync(join(remote, 'hooks/pre-receive'), 0o755)
  const { code, json } = await j.run(['checkpoint'], { env: { ETRACE_GIT_TIMEOUT: '1' } })
  expect([code, json.committed]).toEqual([1, true])
  expect(json.push_error).toContain('time limit')
  expect(readFileSync(seen, 'utf8')).toBe('.\n..\nrules.json\n')
})

test('without git, the error says to install it', async () => {
  const { code, json } = await (await newJournal()).run(['checkpoint'], { env: { PATH: tempDir() } })
  expect([code, json.error.hint]).toEqual([1, 'install git, and try again'])
})

test("git's locks are cleared after a checkpoint was killed, and only then", async () => {
  const j = await newJournal()
  await j.ok(['checkpoint'])
  j.append(NOTE, 'More\n')
  j.write('.git/index.lock', '')
  expect((await j.run(['checkpoint'])).stderr).toContain('index.lock')
  j.write('.git/etrace-running', '')
  expect((await j.ok(['checkpoint'])).committed).toBe(true)
})

test("it fails when a vault's .gitignore leaves the records out", async () => {
  const j = await newJournal()
  j.write('.gitignore', 'data/\n')
  const { code, json, stderr } = await j.run(['checkpoint'])
  expect([code, json.left_out]).toEqual([1, ['data/rules.json']])
  expect(stderr).toContain('.gitignore line 1 ignores it')
})

// Only root can give a folder away.
test.runIf(process.getuid?.() === 0)("git's advice on a repository that another user owns is passed on", async () => {
  const j = await newJournal()
  await j.ok(['checkpoint'])
  chownSync(join(j.root, '.git'), 54_321, 54_321)
  const { code, json } = await j.run(['checkpoint'], { env: { GIT_CONFIG_NOSYSTEM: '1' } })
  expect([code, json.error.hint]).toEqual([1, expect.stringContaining(`--add safe.directory ${j.root}`)])
})
