/** What the steps of one checkpoint share, and the lock that they take to touch the repository. */
import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import * as z from 'zod'
import type { Git } from '../../adapters/git/git.ts'
import { makeDirectory, namesIn } from '../../store/disk.ts'
import type { Context } from '../context.ts'

export interface Workspace {
  context: Context
  git: Git
  gitDirectory: string
  identity: Record<string, string>
  isPrivate(path: string): boolean
}

const SyncState = z.object({
  /** HEAD as the last checkpoint left it. Any other means that git was used by hand. */
  head: z.string().optional(),
  /** The remote's tip as it was last merged or pushed, its branch, and a hash of where that was. */
  seen: z.object({ remote: z.string(), commit: z.string(), branch: z.string().optional() }).optional(),
})
type SyncState = z.infer<typeof SyncState>

export const syncState = (context: Context): SyncState => SyncState.safeParse(context.readState('sync')).data ?? {}

export function rememberSync(context: Context, change: SyncState): void {
  const state = syncState(context)
  const next = { ...state, ...change }
  if (JSON.stringify(next) !== JSON.stringify(state)) context.writeState('sync', next)
}

/** Git's locks outlive a killed git. Waits for those in the directories to go, and removes any that stay. */
export async function clearDeadLocks(gitDirectory: string, directories: string[]): Promise<void> {
  const inside = (directory: string) =>
    namesIn(join(gitDirectory, directory)).map((name) => join(gitDirectory, directory, name))
  const locks = () => directories.flatMap(inside).filter((path) => path.endsWith('.lock'))
  for (let waited = 0; waited < 2000 && locks().length > 0; waited += 50) await setTimeout(50)
  for (const lock of locks()) rmSync(lock, { force: true })
}

/** Holds the folder's lock, so that git never sees half a transaction. Nothing inside may wait on a network. */
export function withRepository<T>({ context, gitDirectory }: Workspace, work: () => Promise<T>): Promise<T> {
  const running = join(gitDirectory, 'etrace-running')
  return context.locked(async () => {
    // The index's lock may be the person's, unless a checkpoint died while it was using git.
    if (existsSync(running)) await clearDeadLocks(gitDirectory, ['', 'refs/heads'])
    writeFileSync(running, '')
    try {
      return await work()
    } finally {
      rmSync(running, { force: true })
    }
  })
}

/** Lends an empty directory for files out of git. The lock is held, so one name will do, and a crash leaves only one. */
export async function withSpareDirectory<T>(context: Context, work: (directory: string) => Promise<T>): Promise<T> {
  const directory = context.statePath('merge')
  const clear = () => rmSync(directory, { recursive: true, force: true })
  clear()
  makeDirectory(directory)
  try {
    return await work(directory)
  } finally {
    clear()
  }
}
