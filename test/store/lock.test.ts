import { spawnSync } from 'node:child_process'
import { utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tryLock } from '../../src/store/lock.ts'
import { ownerText } from '../../src/store/owner.ts'
import { newJournal, tempDir } from '../support/journal.ts'

const deadPid = spawnSync(process.execPath, ['-e', '0']).pid

function lockHeldBy(text, ageSeconds = 0) {
  const path = join(tempDir(), 'lock')
  writeFileSync(path, text)
  utimesSync(path, Date.now() / 1000 - ageSeconds, Date.now() / 1000 - ageSeconds)
  return path
}

test.each([
  ['a dead Python etrace', `pid=${deadPid} at=1\n`, 0, true],
  ['a live Python etrace', `pid=${process.pid} at=1\n`, 0, false],
  ['another machine', `pid=${deadPid} at=1\nhost=elsewhere\n`, 200, false],
  ['another machine, long ago', `pid=${deadPid} at=1\nhost=elsewhere\n`, 400, true],
  ['a writer that has not yet named itself', '', 0, false],
])('the lock of %s', (_, text, age, isTaken) => {
  expect(tryLock(lockHeldBy(text, age))).toBe(isTaken)
})

test.runIf(process.platform === 'linux')('a live owner keeps the lock at any age, but a reused pid does not', () => {
  expect(tryLock(lockHeldBy(ownerText(), 4000))).toBe(false)
  expect(tryLock(lockHeldBy(ownerText().replace(/start=\d+/, 'start=1')))).toBe(true)
  expect(tryLock(lockHeldBy(ownerText().replace(/boot=\S+/, 'boot=earlier')))).toBe(true)
})

test('a takeover that was itself killed is taken over', async () => {
  const journal = await newJournal()
  for (const name of ['.etrace.lock', '.etrace.lock.takeover']) journal.write(`data/${name}`, `pid=${deadPid} at=1\n`)
  await journal.ok(['note', 'add', 'Still works'])
  expect(Object.keys(journal.snapshot()).filter((path) => path.includes('lock'))).toEqual([])
})
