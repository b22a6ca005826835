/** Machines are folders, and their remote is a bare repository beside them. */
import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { baseEnv, newJournal, openJournal, tempDir } from '../support/journal.ts'

export const NOTE = 'journal/2026-03-15.md'

/** Git as the person runs it. */
export const git = (folder, ...args) =>
  execFileSync('git', ['-c', 'user.name=Someone', '-c', 'user.email=someone@example.com', ...args], {
    cwd: folder.root ?? folder,
    env: baseEnv(),
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim()

export function bareRepository() {
  const remote = tempDir()
  git(remote, 'init', '--bare')
  return remote
}

export const sync = (machine, options?) => machine.ok(['checkpoint', '--sync'], options)
export const tracked = (folder) => git(folder, 'ls-tree', '-r', '--name-only', 'HEAD').split('\n')
export const at = (time) => ({ now: `2026-03-15T${time}:00Z` })

export async function firstMachine(options = {}) {
  const remote = bareRepository()
  const first = await newJournal(options)
  first.write('trace.local.toml', `git_remote = ${JSON.stringify(remote)}\n`)
  await sync(first)
  return { remote, first }
}

export async function joinWithInit(remote) {
  const machine = openJournal(join(tempDir(), 'journal'))
  await machine.ok(['init', '--from', remote, '--dir', machine.root])
  return machine
}

export function joinWithClone(remote) {
  const root = join(tempDir(), 'journal')
  git(remote, 'clone', remote, root)
  return openJournal(root)
}

export async function twoMachines(options = {}) {
  const { remote, first } = await firstMachine(options)
  return { remote, laptop: first, server: joinWithClone(remote) }
}

export const estimate = (slot, P) => ({
  date: '2026-03-15',
  slot,
  P,
  A: 3,
  D: 3,
  provenance: 'model_inference',
  source: 'journal',
  confidence: 'low',
})
export const selfReport = (slot, P) => ({ date: '2026-03-15', slot, P, A: 3, D: 3, provenance: 'self_report' })
