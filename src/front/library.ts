/** Commands as function calls, in a process that is someone else's. */
import { join } from 'node:path'
import { Readable } from 'node:stream'
import type * as z from 'zod'
import { writes } from '../commands/declaration.ts'
import { EtraceError } from '../core/errors.ts'
import type { Io } from '../core/io.ts'
import { type Declarations, loadCommand } from '../engine/catalogue.ts'
import { engine } from '../engine/engine.ts'
import { execute } from '../engine/execute.ts'
import { Context } from '../services/context.ts'
import { asEtraceError } from '../services/failures.ts'
import { followLinks } from '../store/disk.ts'
import { LOCK } from '../store/layout.ts'
import { acquireWhenFree } from '../store/lock.ts'

export type CommandName = keyof Declarations
export type Input<Name extends CommandName> = z.input<Declarations[Name]['input']>
export type Result<Name extends CommandName> = Awaited<ReturnType<Declarations[Name]['run']>> & {
  store_revision?: string
  warnings?: string[]
  withheld?: number
  dry_run?: true
  changes?: { path: string; action: string; diff?: string }[]
}

export interface OpenOptions {
  /** The journal's folder, or its trace.toml. */
  path: string
  /** An agent is given nothing private, and cannot write as the person. */
  audience: 'owner' | 'agent'
}

export interface WriteOptions {
  dryRun?: boolean
  expectRevision?: string
}

type Arguments<Name extends CommandName> =
  Record<string, never> extends Input<Name>
    ? [input?: Input<Name>, options?: WriteOptions]
    : [input: Input<Name>, options?: WriteOptions]

export interface OpenedJournal {
  readonly root: string
  /** Resolves to the object that the command line prints, or rejects with an `EtraceError`. */
  call<Name extends CommandName>(name: Name, ...rest: Arguments<Name>): Promise<Result<Name>>
}

function silentIo(): Io {
  const nowhere = { isTerminal: false, write() {} }
  const stdin = { isTerminal: false, stream: () => Readable.from([]), chunks: () => [] }
  return { argv: [], env: { ...process.env }, cwd: process.cwd(), stdin, stdout: nowhere, stderr: nowhere }
}

/** The lock is a process's, so it cannot part two calls of one process. They take turns, in the order made. */
const turns = new Map<string, Promise<unknown>>()

function inTurn<T>(root: string, work: () => Promise<T>): Promise<T> {
  const done = (turns.get(root) ?? Promise.resolve()).then(work)
  turns.set(
    root,
    Promise.allSettled([done]).then(() => undefined),
  )
  return done
}

async function run(context: Context, name: string, input: unknown): Promise<unknown> {
  const command = await loadCommand(name)
  const needsLock = writes(command) && !context.dryRun
  const release = needsLock ? await acquireWhenFree(join(context.settings.data_dir, LOCK)) : undefined
  // A transaction is synchronous, so it is over when `execute` first waits. No network is waited for under the lock.
  const running = execute(command, input, context)
  release?.()
  return JSON.parse(JSON.stringify((await running).result))
}

const refuse = (error: unknown) => Promise.reject(asEtraceError(error))

async function open({ path, audience }: OpenOptions): Promise<OpenedJournal> {
  if (typeof path !== 'string' || path === '') throw new EtraceError('usage', "path: must name a journal's folder")
  if (audience !== 'owner' && audience !== 'agent') throw new EtraceError('usage', 'audience: must be owner or agent')
  const who = { audience, caller: audience, showPrivate: audience === 'owner' }
  const { file: config, data_dir: root } = new Context(silentIo(), engine, { config: path, ...who }).settings
  const realRoot = followLinks(root)
  return {
    root,
    call(name, ...[input = {}, { dryRun, expectRevision } = {}]) {
      const context = new Context(silentIo(), engine, { config, ...who, dryRun, expectRevision })
      return inTurn(realRoot, () => run(context, name, input)).catch(refuse) as Promise<Result<typeof name>>
    },
  }
}

export const openJournal = (options: OpenOptions): Promise<OpenedJournal> => open(options).catch(refuse)
