/** A checkpoint from start to end: commit, and then push or sync. */
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { type Git, openGit } from '../../adapters/git/git.ts'
import { pointRemote, REMOTE } from '../../adapters/git/remote.ts'
import { gitDirectory, identityFor, readGitConfig, readStatus } from '../../adapters/git/repository.ts'
import { EtraceError } from '../../core/errors.ts'
import { makeDirectory } from '../../store/disk.ts'
import { GITIGNORE } from '../../store/layout.ts'
import { hasCheckpointed, isOwnRepository, settleMachine, thisMachine } from '../../store/machine.ts'
import type { Context } from '../context.ts'
import { ofTheJournal } from './adopted.ts'
import { whatIsLeftOut } from './carried.ts'
import { commitFolder, committable } from './commit.ts'
import { privateFiles } from './private-files.ts'
import { prepareSharing, requireSettingsInFolder } from './share.ts'
import { type Remote, sync } from './sync.ts'
import { rememberSync, syncState, type Workspace, withRepository } from './workspace.ts'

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
  /** The notes and logs that the commit lacks, and why. */
  left_out?: string[]
  left_out_error?: string
  /** These four are there when a sync was asked for. */
  synced?: boolean
  sync_error?: string
  received?: string[]
  machine?: string
}

function prepare(context: Context, syncing: boolean, jobsHere = false): void {
  // An adopted folder gains no file of git's: the repository's own exclude file has the same lines.
  if (!context.settings.sidecar)
    context.mutate((tx) => tx.readFile('.gitignore') ?? tx.writeFile('.gitignore', GITIGNORE))
  if (syncing) prepareSharing(context, { jobsHere })
}

async function rehearse(context: Context, git: Git, directory: string | undefined): Promise<CheckpointResult> {
  if (!directory) return { committed: true, commit: null, initialized: true, pushed: false }
  const { head, staged, unstaged, unmerged } = await readStatus(git, { touchIndex: false })
  const isPrivate = privateFiles(context.settings, directory, false)
  const changed = committable(
    context.read((folder) => ofTheJournal(folder, [...staged, ...unstaged])),
    { git, isPrivate },
    [],
  )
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
  return error.hint ? `${error.message}; ${error.hint}` : error.message
}

/** Git's objects are readable by all, so the directory must keep others out before there are any. */
async function makeRepository(context: Context, git: Git): Promise<void> {
  makeDirectory(join(git.root, '.git'))
  await git.run(['init', '--quiet'])
  // The commits that the last sync saw went with the old repository.
  if (syncState(context).seen) rememberSync(context, { head: undefined, seen: { remote: '', commit: '' } })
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
  // In an adopted folder, git is the person's to begin with.
  if (settings.sidecar && context.write.by !== 'person' && !(found && hasCheckpointed(git.root)))
    return { committed: false, commit: null, initialized: false, pushed: false }
  const config = await readGitConfig(git)
  const remote = remoteOf(context, config, syncing)
  if (asked && !remote) throw noRemote(context)
  if (context.dryRun) {
    prepare(context, syncing && !!remote, request.jobs_here)
    return { ...(await rehearse(context, git, found)), ...(syncing && { synced: false }) }
  }

  if (!found) await context.locked(() => makeRepository(context, git))
  else if (isOwnRepository(git.root)) chmodSync(found, 0o700)
  const directory = found ?? join(git.root, '.git')
  const isPrivate = privateFiles(settings, directory, true)
  const workspace: Workspace = { context, git, gitDirectory: directory, identity: identityFor(config, env), isPrivate }
  const { head, branch, committed, essential } = await withRepository(workspace, () => {
    settleMachine(git.root, context.warn)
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
      await sync(workspace, { remote, branch, message, rejoin: request.rejoin ?? false, merge: syncing }, progress)
      progress.pushed ||= !syncing
    }
  } catch (error) {
    failure = explained(error)
  }
  // After a sync, this commit is the remote's tip.
  const leftOut = await whatIsLeftOut(workspace, essential, progress.commit || null)
  const unsynced = failure ?? leftOut?.why
  if (committed) await git.run(['gc', '--auto', '--quiet'], { allow: [1, 128] })
  return {
    committed,
    commit: progress.commit || null,
    initialized: !found,
    pushed: progress.pushed,
    ...(failure && { push_error: failure }),
    ...(leftOut && { left_out: leftOut.files, left_out_error: leftOut.why }),
    ...(syncing && {
      synced: !unsynced,
      ...(unsynced && { sync_error: unsynced }),
      received: [...progress.received],
      machine: thisMachine(git.root).name,
    }),
  }
}
