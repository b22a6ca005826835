/** Other systems' behaviour, put into the built command from outside. */
import { spawn, spawnSync } from 'node:child_process'
import { rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { setAgent } from '../schedule/agent.ts'
import { BIN, newJournal, tempDir } from '../support/journal.ts'

const MACOS = `Object.defineProperty(process, 'platform', { value: 'darwin' })`
const failing = (name, code, when) =>
  `const fs = require('fs'), real = fs.${name}; let calls = 0
  fs.${name} = (...args) => { if (${when}) throw Object.assign(new Error('${code}'), { code: '${code}', errno: -1 }); return real(...args) }`

function runWith(journal, patch, words, env = {}) {
  const preload = join(tempDir(), 'system.cjs')
  writeFileSync(preload, patch)
  return spawnSync(process.execPath, ['-r', preload, BIN, ...words], {
    env: { ...journal.env(), ...env },
    encoding: 'utf8',
  })
}

function programs(scripts) {
  const folder = tempDir()
  for (const [name, text] of Object.entries(scripts)) writeFileSync(join(folder, name), text, { mode: 0o755 })
  return { PATH: `${folder}:${process.env.PATH}` }
}

test.each([
  ['Android refuses every link', failing('linkSync', 'EACCES', 'true')],
  ['Windows refuses a rename for a while', failing('renameSync', 'EBUSY', '++calls % 4')],
])('lines are stored when %s', async (_, patch) => {
  const j = await newJournal()
  for (const line of ['one', 'two']) expect(runWith(j, patch, ['note', 'add', line]).stderr).toBe('')
  expect(j.read('journal/2026-03-15.md')).toMatch(/one\n.*two\n/)
})

test('a note that could not be read once is not remembered as having nothing private', async () => {
  const j = await newJournal()
  const secret = 'I told the doctor about the panic attacks'
  await j.ok(['note', 'write', 'today', 'narrative', '-'], { stdin: `You once wrote: ${secret}.` })
  j.write('journal/2025-05-05.md', `${secret}. #private\n`)
  await setTimeout(40)
  const unreadable = failing('readFileSync', 'EIO', `String(args[0]).endsWith('2025-05-05.md')`)
  expect(runWith(j, unreadable, ['note', 'show']).status).toBe(0)
  expect(JSON.parse(runWith(j, '', ['note', 'show']).stdout).ai.narrative).toBe('[withheld]')
})

test('a reading that saves its first cache on the way is not taken for a commit, and done again', async () => {
  const j = await newJournal()
  for (let year = 2016; year < 2026; year++) j.write(`journal/${year}-05-05.md`, `${'word '.repeat(200_000)}\n`)
  const listing = `const fs = require('fs'), real = fs.readdirSync
    fs.readdirSync = (...args) => { if (/journal.journal.?$/.test(args[0])) console.error('listed'); return real(...args) }`
  rmSync(join(j.root, '.etrace/cache'), { recursive: true, force: true })
  const [cold, warm] = [1, 2].map(() => runWith(j, listing, ['note', 'search', '--tag', 'run']).stderr)
  expect(warm).toContain('listed')
  expect(cold).toBe(warm)
})

test.each([
  ['has only inherited the pid', -60, false],
  ['made the lock, however long ago that seems', 0, true],
])('without /proc, a process that %s', async (_, seconds, busy) => {
  const j = await newJournal()
  const other = spawn('sleep', ['60'])
  onTestFinished(() => other.kill())
  j.write('.etrace/state/jobs.lock', `pid=${other.pid} at=${Date.now() / 1000 + seconds}\n`)
  if (busy) utimesSync(join(j.root, '.etrace/state/jobs.lock'), 0, 0)
  const later = 'const now = Date.now; Date.now = () => now() + 5000'
  expect(JSON.parse(runWith(j, `${MACOS}; ${later}`, ['schedule', 'tick']).stdout).busy).toBe(busy)
})

test('on macOS the editor is waited for', async () => {
  const j = await newJournal()
  runWith(j, MACOS, ['note', '-e'], programs({ open: '#!/bin/sh\nfor note; do :; done\necho "opened $1" >>"$note"\n' }))
  expect(j.read('journal/2026-03-15.md')).toContain('opened -W')
})

const launchctl = (denied) => `#!${process.execPath}
const fs = require('fs')
if (process.argv[2] === 'bootstrap') import('${import.meta.resolve('plist')}').then(({ parse }) => {
  const job = parse(fs.readFileSync(process.argv[4], 'utf8'))
  if (${denied}) return fs.writeFileSync(job.StandardErrorPath, 'EPERM: operation not permitted')
  const stdio = ['ignore', fs.openSync(job.StandardOutPath, 'w'), fs.openSync(job.StandardErrorPath, 'w')]
  require('child_process').spawnSync(job.ProgramArguments[0], job.ProgramArguments.slice(1), { env: job.EnvironmentVariables, stdio })
})`

test('on macOS the check runs under launchd, and says how to grant what that is denied', async () => {
  const j = await newJournal()
  setAgent(j, ['sh', '-c', 'sed -n "/^etrace/,/^JSON/p" | sh'])
  const check = (denied) =>
    JSON.parse(runWith(j, MACOS, ['schedule', 'check'], programs({ launchctl: launchctl(denied) })).stdout)
  expect(check(false)).toMatchObject({ ok: true })
  expect(check(true).problems.join()).toContain('Full Disk Access')
})
