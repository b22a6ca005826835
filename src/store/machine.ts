/** Which machine this copy of a journal is on. Nothing here is committed, so no pull can change it. */
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { systemCode } from '../domain/errors.ts'
import { sha256 } from '../domain/hash.ts'
import type { Settings } from '../domain/settings.ts'

export interface Machine {
  /** What `jobs_machine` calls it. */
  name: string
  /** Like `-kqzw` on a machine that joined, and empty on the one that made the journal. */
  suffix: string
  /** Whether other machines can have written this folder's tracked files. */
  shared: boolean
}

/** No vowels, so that a suffix never spells a word. */
const LETTERS = 'bcdfghjkmnpqrstvwxz'
const FIRST_COMMIT = /^0+ [^\t]*\tcommit/
const FIRST_PULL = /^0+ [^\t]*\t(?:clone|initial pull|pull|merge|checkout|reset)/

const stateFile = (root: string) => join(root, '.etrace', 'state', 'machine.json')

function stored(root: string): Machine | undefined {
  if (!existsSync(stateFile(root))) return undefined
  const [, name, suffix] =
    /"name": "([\w-]+)",\s+"suffix": "(-[a-z]{4}|)"/.exec(readFileSync(stateFile(root), 'utf8')) ?? []
  return name === undefined || suffix === undefined ? undefined : { name, suffix, shared: true }
}

function firstReflogEntry(root: string): string {
  try {
    const file = openSync(join(root, '.git', 'logs', 'HEAD'), 'r')
    const head = Buffer.alloc(512)
    const length = readSync(file, head)
    closeSync(file)
    return head.toString('latin1', 0, length).split('\n', 1)[0] ?? ''
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return ''
    throw error
  }
}

/** Computed rather than drawn, so that a dry run predicts the ids of the first real write. */
function suffixOfClone(root: string): string {
  if (!existsSync(join(root, '.git'))) return ''
  const entry = firstReflogEntry(root)
  // Git drops old reflog entries in time. What then remains of a clone is its origin's HEAD.
  const cloned =
    FIRST_PULL.test(entry) || (!FIRST_COMMIT.test(entry) && existsSync(join(root, '.git/refs/remotes/origin/HEAD')))
  return cloned ? newSuffix(root) : ''
}

function newSuffix(root: string): string {
  const { ino, dev } = statSync(join(root, '.git'))
  const digest = Buffer.from(sha256([hostname(), dev, ino, firstReflogEntry(root)].join('\n')), 'hex')
  return `-${[...digest.subarray(0, 4)].map((byte) => LETTERS[byte % LETTERS.length]).join('')}`
}

function named(suffix: string, shared: boolean): Machine {
  const host = hostname()
    .split('.', 1)[0]
    ?.toLowerCase()
    .replace(/[^\w-]/g, '')
  return { name: `${host || 'machine'}${suffix}`, suffix, shared }
}

export function thisMachine(root: string): Machine {
  const known = stored(root)
  if (known) return known
  const suffix = suffixOfClone(root)
  return named(suffix, suffix !== '')
}

/** Fixes the machine's name and suffix for good, and marks the folder as shared. `joined` makes sure of a suffix. */
export function enrolMachine(root: string, joined = false): Machine {
  const known = stored(root)
  if (known && (known.suffix || !joined)) return known
  const machine = named(joined ? newSuffix(root) : suffixOfClone(root), true)
  const ignore = join(root, '.etrace', '.gitignore')
  const draft = `${stateFile(root)}.${process.pid}`
  mkdirSync(join(root, '.etrace', 'state'), { recursive: true, mode: 0o700 })
  if (!existsSync(ignore)) writeFileSync(ignore, '*\n')
  writeFileSync(draft, `${JSON.stringify({ name: machine.name, suffix: machine.suffix }, null, 2)}\n`, { flush: true })
  renameSync(draft, stateFile(root))
  return machine
}

/** What this machine appends to the ids that it counts. `persist` keeps a clone's suffix, and is for calls that write. */
export function idSuffix(root: string, persist: boolean): string {
  const { suffix } = thisMachine(root)
  return suffix && persist ? enrolMachine(root).suffix : suffix
}

/** Why the scheduled jobs are not this machine's to run; undefined if they are. */
export function jobsRunElsewhere({ data_dir, jobs_machine }: Settings): string | undefined {
  const { name, suffix } = thisMachine(data_dir)
  if (jobs_machine === undefined ? suffix === '' : jobs_machine.toLowerCase() === name) return undefined
  const owner = jobs_machine ?? 'the machine that made the journal'
  return `the jobs run on ${owner}, and this is ${name}; to move them here, run "etrace checkpoint --sync --jobs-here"`
}
