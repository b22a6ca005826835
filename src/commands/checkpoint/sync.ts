/** Fetches, merges and pushes. Only the merge holds the lock. */
import { fetchBranches, knownBranches, push } from '../../adapters/git/remote.ts'
import { hasFile, mergeBase } from '../../adapters/git/trees.ts'
import { EtraceError } from '../../domain/errors.ts'
import { sha256 } from '../../domain/hash.ts'
import { commitFolder } from './commit.ts'
import { mergeCommit } from './merge.ts'
import { rememberSync, syncState, type Workspace, withRepository } from './workspace.ts'

const MOST_TRIES = 8

export interface Remote {
  name: string
  address: string
}

/** Filled in as the sync goes, so that it is true however far that got. */
export interface SyncProgress {
  commit: string
  pushed: boolean
  received: Set<string>
}

export interface SyncRequest {
  remote: Remote
  branch: string
  message: string
  rejoin: boolean
}

const REJOIN = 'to keep all that either side has, run "etrace checkpoint --rejoin"'
const START_AFRESH = 'to keep only what the remote has, run "etrace init --from REMOTE --dir NEW_FOLDER"'

/** Machines may differ in git's name for a first branch, so a remote's only branch is the journal's whatever its name. */
const branchAmong = (branches: Map<string, string>, ours: string) =>
  branches.size === 1 ? ([...branches.keys()][0] ?? ours) : ours

async function takeIn(workspace: Workspace, theirs: string, request: SyncRequest, progress: SyncProgress) {
  const { git } = workspace
  const head = (await commitFolder(workspace, request.message)).head ?? progress.commit
  progress.commit = head
  const base = await mergeBase(git, head, theirs)
  if (base === theirs) return
  if (!base && !request.rejoin && (await hasFile(git, theirs, 'trace.toml')))
    throw new EtraceError(
      'failed',
      'the remote holds another journal, so nothing was merged',
      `${REJOIN}; ${START_AFRESH}`,
    )
  const { commit, received } = await mergeCommit(workspace, { head, theirs, base })
  progress.commit = commit
  for (const path of received) progress.received.add(path)
}

export async function sync(workspace: Workspace, request: SyncRequest, progress: SyncProgress): Promise<void> {
  const { context, git } = workspace
  const { name, address } = request.remote
  const remote = sha256(address).slice(0, 16)
  const state = syncState(context).seen
  let seen = state?.remote === remote ? state.commit : undefined
  const see = (commit: string | undefined) => {
    seen = commit
    if (commit) rememberSync(context, { seen: { remote, commit } })
  }
  if (!state) {
    const cloned = await knownBranches(git, name)
    see(cloned.get(branchAmong(cloned, request.branch)))
  }

  let refused: { tip: string | undefined; error: unknown } | undefined
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    context.progress('Fetching')
    const branches = await fetchBranches(git, name)
    const branch = branchAmong(branches, request.branch)
    const theirs = branches.get(branch)
    // A push is worth repeating only if another machine got in first.
    if (refused && refused.tip === theirs) break
    if (theirs && seen && theirs !== seen && !request.rejoin && (await mergeBase(git, seen, theirs)) !== seen) {
      const problem = "the remote's history was rewritten since the last sync, so nothing was merged or pushed"
      throw new EtraceError('failed', problem, `${REJOIN}; ${START_AFRESH}`)
    }
    if (theirs && theirs !== progress.commit)
      await withRepository(workspace, () => takeIn(workspace, theirs, request, progress))
    if (theirs === progress.commit) return see(theirs)
    try {
      context.progress('Pushing')
      await push(git, name, progress.commit, branch)
      progress.pushed = true
      return see(progress.commit)
    } catch (error) {
      refused = { tip: theirs, error }
      see(theirs)
    }
  }
  throw refused?.error
}
