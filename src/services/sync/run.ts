/** A checkpoint from start to end: commit, and then push or sync. */
import { join } from 'node:path'
import { type Git, openGit } from '../../adapters/git/git.ts'
import { pointRemote, push, REMOTE } from '../../adapters/git/remote.ts'
import { gitDirectory, identityFor, readGitConfig, readStatus } from '../../adapters/git/repository.ts'
import { EtraceError } from '../../core/errors.ts'
import { makeDirectory } from '../../store/disk.ts'
import { GITIGNORE } from '../../store/layout.ts'
import { thisMachine } from '../../store/machine.ts'
import type { Context } from '../context.ts'
import { commitFolder, committable } from './commit.ts'
import { privateFiles } from './private-files.ts'
import { prepareSharing, requireSettingsInFolder } from './share.ts'
import { type Remote, sync } from './sync.ts'
import { type Workspace, withRepository } from './workspace.ts'

export interface CheckpointRequest {
  message?: string
  /** Overrides `git_sync`. */
  sync?: boolean
  rejoin?: boolean
  jobs_here?: boolean
}

export interface CheckpointResult {
  committed: boolean
  commit: string | null
  initialized: boolean
  pushed: boolean
  push_error?: string
  /** These four are there when a sync was asked for. */
  synced?: boolean
  sync_error?: string
  received?: string[]
  machine?: string
}

function prepare(context: Context, syncing: boolean, jobsHere = false): void {
  context.mutate((tx) => tx.readFile('.gitignore') ?? tx.writeFile('.gitignore', GITIGNORE))
  if (syncing) prepareSharing(context, { jobsHere })
}

async function rehearse(context: Context, git: Git, directory: string | undefined): Promise<CheckpointResult> {
  if (!directory) return { committed: true, commit: null, initialized: true, pushed: false }
  const { head, staged, unstaged, unmerged } = await readStatus(git, { touchIndex: false })
  const changed = committable([...staged, ...unstaged], privateFiles(context.settings, directory, false))
  return { committed: changed.length + unmerged.length > 0, commit: head, initialized: false, pushed: false }
}

/** `git_remote`, or for a sync without it, the repository's `origin`. */
function remoteOf({ settings }: Context, config: Map<string, string>, syncing: boolean): Remote | undefined {
  if (settings.git_remote !== undefined) return { name: REMOTE, address: settings.git_remote }
  if (!syncing) return undefined
  const address = config.get('remote.origin.url')
  return address ? { name: 'origin', address } : undefined
}

const noRemote = ({ settings }: Context) =>
  new EtraceError(
    'config',
    'git_remote: not set, so there is nothing to sync with',
    `add git_remote = "ADDRESS" to ${settings.localFile}`,
  )

function explained(error: unknown): string {
  if (!(error instanceof EtraceError)) throw error
  const behind = /\((?:fetch first|non-fast-forward)\)/.test(error.message)
  const hint = behind ? 'the remote has commits from elsewhere: run "etrace checkpoint --sync"' : error.hint
  return hint ? `${error.message}; ${hint}` : error.message
}

/** Throws if the commit fails. What fails after that is in the result. Do not call it with the lock held. */
export async function checkpoint(context: Context, request: CheckpointRequest): Promise<CheckpointResult> {
  const { settings, clock, env } = context
  const asked = request.sync || request.rejoin || request.jobs_here
  const syncing = asked || (request.sync ?? settings.git_sync)
  const message = request.message ?? `Checkpoint ${clock.today} ${clock.time}`
  if (syncing) requireSettingsInFolder(context)
  if (!context.dryRun) makeDirectory(settings.data_dir)
  const git = openGit(settings.data_dir, env)
  const found = await gitDirectory(git)
  const config = await readGitConfig(git)
  const remote = remoteOf(context, config, syncing)
  if (asked && !remote) throw noRemote(context)
  if (context.dryRun) {
    prepare(context, syncing && !!remote, request.jobs_here)
    return { ...(await rehearse(context, git, found)), ...(syncing && { synced: false }) }
  }

  if (!found) await context.locked(() => git.run(['init', '--quiet']))
  const directory = found ?? join(git.root, '.git')
  const isPrivate = privateFiles(settings, directory, true)
  const workspace: Workspace = { context, git, gitDirectory: directory, identity: identityFor(config, env), isPrivate }
  const { head, branch, committed } = await withRepository(workspace, () => {
    prepare(context, syncing && !!remote, request.jobs_here)
    return commitFolder(workspace, message)
  })

  const progress = { commit: head ?? '', pushed: false, received: new Set<string>() }
  let failure: string | undefined
  try {
    if (syncing && !remote) throw noRemote(context)
    if (remote && head) {
      if (!branch) throw new EtraceError('failed', 'HEAD is detached', 'put it on a branch with "git switch"')
      if (remote.name === REMOTE) await pointRemote(git, remote.address, config.get(`remote.${REMOTE}.url`))
      if (syncing) await sync(workspace, { remote, branch, message, rejoin: request.rejoin ?? false }, progress)
      else await push(git, remote.name, head, branch)
      progress.pushed ||= !syncing
    }
  } catch (error) {
    failure = explained(error)
  }
  if (committed) await git.run(['gc', '--auto', '--quiet'], { allow: [1, 128] })
  return {
    committed,
    commit: progress.commit || null,
    initialized: !found,
    pushed: progress.pushed,
    ...(failure && { push_error: failure }),
    ...(syncing && {
      synced: !failure,
      ...(failure && { sync_error: failure }),
      received: [...progress.received],
      machine: thisMachine(git.root).name,
    }),
  }
}
