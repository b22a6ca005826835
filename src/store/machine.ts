/** Which machine this copy of a journal is on. Nothing here is committed, so no pull can change it. */
import { existsSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import * as z from 'zod'
import { sha256 } from '../core/hash.ts'
import type { Settings } from '../journal/settings.ts'
import { followLinks, readIfAny, readIfEver, readRange, replaceFile, statIfAny, unless } from './disk.ts'
import { LOG_ATTRIBUTES, PRIVATE, RULES } from './layout.ts'
import { readState, writeState } from './state.ts'

const Machine = z.object({
  /** What `jobs_machine` calls it. */
  name: z.string(),
  /** Like `-kqzw` on a machine that joined, and empty on the one that made the journal. */
  suffix: z.string().regex(/^(?:-[a-z]{4})?$/),
  /** Whether other machines can have written this folder's tracked files. */
  shared: z.boolean(),
})
export type Machine = z.infer<typeof Machine>

/** No vowels, so that a suffix never spells a word. */
const LETTERS = 'bcdfghjkmnpqrstvwxz'
const FIRST_COMMIT = /^0+ [^\t]*\tcommit/
const FIRST_PULL = /^0+ [^\t]*\t(?:clone|initial pull|pull|merge|checkout|reset)/

function stored(root: string): Machine | undefined {
  const state = readState(root, 'machine')
  return state === undefined ? undefined : Machine.safeParse(state, { jitless: true }).data
}

function firstReflogEntry(root: string): string {
  const start = unless(['ENOENT', 'ENOTDIR'], () => readRange(join(root, '.git/logs/HEAD'), 0, 512))
  return start?.toString('latin1').split('\n', 1)[0] ?? ''
}

/** Whether a checkpoint made the repository. */
export const isOwnRepository = (root: string): boolean =>
  /\t(?:commit: etrace checkpoint|clone: by etrace)/.test(firstReflogEntry(root))

/** Where the repository was at the last checkpoint. It lies inside, so that a copy takes it along. The state `home` says the same for a copy without `.git`. */
const HOME = '.git/etrace-home'
const whereabouts = (root: string, marker: string) => [
  hostname(),
  followLinks(root),
  String(statIfAny(join(root, marker))?.ino),
]

export const hasCheckpointed = (root: string): boolean => existsSync(join(root, HOME)) || isShared(root)

/** One difference is a renamed host, a moved folder or a restored backup. Two are a copy. */
function isCopy(root: string): boolean {
  const differs = (home: unknown, marker: string) =>
    typeof home === 'string' && whereabouts(root, marker).filter((fact, at) => fact !== home.split('\0')[at]).length > 1
  const home = readIfEver(join(root, HOME))?.toString()
  return home === undefined ? differs(readState(root, 'home'), PRIVATE) : differs(home, '.git')
}

function isClone(root: string): boolean {
  // Only a sync writes these attributes, so without a repository the files were copied from one that syncs.
  if (!existsSync(join(root, '.git'))) return existsSync(join(root, LOG_ATTRIBUTES))
  // Settings kept in a clone of something else, such as a repository of dotfiles, are not a journal that joined.
  if (!existsSync(join(root, RULES))) return false
  const entry = firstReflogEntry(root)
  if (FIRST_COMMIT.test(entry)) return false
  // Git drops old reflog entries in time. What then remains of a clone is its origin's HEAD.
  return FIRST_PULL.test(entry) || existsSync(join(root, '.git/refs/remotes/origin/HEAD'))
}

/** Computed rather than drawn, so that a dry run predicts the first real write, and deleting `.etrace/` renames nobody. */
function newSuffix(root: string): string {
  const facts = [hostname(), (statIfAny(join(root, '.git')) ?? statIfAny(root))?.ino, firstReflogEntry(root)]
  const digest = Buffer.from(sha256(facts.join('\n')), 'hex')
  return `-${[...digest.subarray(0, 4)].map((byte) => LETTERS[byte % LETTERS.length]).join('')}`
}

function named(suffix: string, shared: boolean): Machine {
  const host = hostname()
    .toLowerCase()
    .replace(/\..*|[^\w-]/g, '')
  return { name: `${host || 'machine'}${suffix}`, suffix, shared }
}

export const isShared = (root: string): boolean =>
  stored(root)?.shared ?? (isClone(root) || existsSync(join(root, LOG_ATTRIBUTES)))

export function thisMachine(root: string): Machine {
  const machine = stored(root) ?? named(isClone(root) ? newSuffix(root) : '', isShared(root))
  return isCopy(root) ? named(newSuffix(root), machine.shared) : machine
}

/** Gives a copied folder its own name for good, and notes where the repository is. */
export function settleMachine(root: string, warn: (message: string) => void): void {
  if (isCopy(root)) {
    const machine = thisMachine(root)
    writeState(root, 'machine', machine)
    warn(
      `this folder is a copy, so it is now the machine ${machine.name}, with ids of its own; if it replaces the original, run "etrace checkpoint --jobs-here"`,
    )
  }
  const [home, ownHome] = [whereabouts(root, '.git').join('\0'), whereabouts(root, PRIVATE).join('\0')]
  if (readState(root, 'home') !== ownHome) writeState(root, 'home', ownHome)
  if (statIfAny(join(root, '.git'))?.isDirectory() && readIfAny(join(root, HOME))?.toString() !== home)
    replaceFile(join(root, HOME), home)
}

/** Fixes the machine's name and suffix for good, and marks the folder as shared. `joined` makes sure of a suffix. */
export function enrolMachine(root: string, joined = false): void {
  if (!joined && stored(root)?.shared) return
  writeState(root, 'machine', joined ? named(newSuffix(root), true) : { ...thisMachine(root), shared: true })
}

/** For a new journal, which is on its first machine even if it is made in a vault that was cloned. */
export function claimAsFirstMachine(root: string): void {
  if (isClone(root)) writeState(root, 'machine', named('', false))
}

/** What this machine appends to the ids that it counts. `persist` keeps a clone's suffix, and is for calls that write. */
export function idSuffix(root: string, persist: boolean): string {
  const { suffix } = thisMachine(root)
  if (suffix && persist && !isCopy(root) && !stored(root)) enrolMachine(root)
  return suffix
}

/** Why the scheduled jobs are not this machine's to run; undefined if they are. */
export function jobsRunElsewhere({ data_dir, jobs_machine }: Settings): string | undefined {
  const { name, suffix } = thisMachine(data_dir)
  if (jobs_machine === undefined ? suffix === '' : jobs_machine.trim().toLowerCase() === name) return undefined
  const owner = jobs_machine ?? 'the machine that made the journal'
  return `the jobs run on ${owner}, and this is ${name}; to move them here, run "etrace checkpoint --jobs-here"`
}
