/** Fetches, merges and pushes. Only the merge holds the lock. */
import type { Git } from '../../adapters/git/git.ts'
import { fetchBranches, knownBranches, push } from '../../adapters/git/remote.ts'
import { hasFile, mergeBase } from '../../adapters/git/trees.ts'
import { EtraceError, messageOf } from '../../core/errors.ts'
import { sha256 } from '../../core/hash.ts'
import { enrolMachine, thisMachine } from '../../store/machine.ts'
import { CONFIG_NAME } from '../../store/settings/locate.ts'
import { journalBranch } from './branch.ts'
import { commitFolder } from './commit.ts'
import { adoptErasures } from './erasures.ts'
import { mergeCommit } from './merge.ts'
import { clearDeadLocks, rememberSync, syncState, type Workspace, withRepository } from './workspace.ts'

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
  /** False to push only. */
  merge: boolean
}

const REJOIN = 'to keep all that either side has, run "etrace checkpoint --rejoin"'
const START_AFRESH = 'to keep only what the remote has, run "etrace init --from REMOTE --dir NEW_FOLDER"'
const cannotMerge = (why: string) =>
  new EtraceError('failed', `${why}, so nothing was merged or pushed`, `${REJOIN}; ${START_AFRESH}`)

const stillHolds = async (git: Git, tip: string | undefined, commit: string) =>
  tip === commit || (tip !== undefined && (await mergeBase(git, commit, tip)) === commit)

/** Fetches hold no lock of ours, so two on one machine can meet, and one that was killed can leave git's lock behind. */
async function fetchInTurn({ git, gitDirectory }: Workspace, remote: string) {
  try {
    return await fetchBranches(git, remote)
  } catch (error) {
    if (!/cannot lock ref|unable to update local ref/.test(messageOf(error))) throw error
    await clearDeadLocks(gitDirectory, [`refs/remotes/${remote}`])
    return fetchBranches(git, remote)
  }
}

async function takeIn(workspace: Workspace, theirs: string, request: SyncRequest, progress: SyncProgress) {
  const { context, git } = workspace
  const commitAll = async () => {
    progress.commit = (await commitFolder(workspace, request.message)).head ?? progress.commit
  }
  await commitAll()
  const base = await mergeBase(git, progress.commit, theirs)
  if (base === theirs) return
  if (!base && (await hasFile(git, theirs, CONFIG_NAME))) {
    if (!request.rejoin) throw cannotMerge('the remote holds another journal')
    // Both journals began with no suffix. From here on, this machine is one that joined.
    if (!syncState(context).seen && !thisMachine(git.root).suffix) enrolMachine(git.root, true)
  }
  if (await adoptErasures(workspace, theirs)) await commitAll()
  const { commit, received } = await mergeCommit(workspace, { head: progress.commit, theirs, base })
  progress.commit = commit
  for (const path of received) progress.received.add(path)
}

export async function sync(workspace: Workspace, request: SyncRequest, progress: SyncProgress): Promise<void> {
  const { context, git } = workspace
  const { name, address } = request.remote
  const remote = sha256(address).slice(0, 16)
  const state = syncState(context).seen
  let seen = state?.remote === remote ? state : undefined
  const see = (commit: string | undefined, branch: string) => {
    seen = commit ? { remote, commit, branch } : undefined
    if (seen) rememberSync(context, { seen })
  }
  const branchAmong = (branches: Map<string, string>) =>
    journalBranch(git, { remote: name, branches, ours: request.branch, seen })
  if (!state) {
    const cloned = await knownBranches(git, name)
    const branch = await branchAmong(cloned)
    const tip = cloned.get(branch)
    if (tip && (await mergeBase(git, progress.commit, tip))) see(tip, branch)
  }

  let refused: { tip: string | undefined; error: unknown } | undefined
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    context.progress('Fetching')
    const branches = await fetchInTurn(workspace, name)
    const branch = await branchAmong(branches)
    const theirs = branches.get(branch)
    // A push is worth repeating only if another machine got in first.
    if (refused && refused.tip === theirs) break
    if (seen && !request.rejoin && !(await stillHolds(git, theirs, seen.commit)))
      throw cannotMerge("the remote's history was rewritten since the last sync")
    if (theirs && theirs !== progress.commit) {
      if (request.merge) await withRepository(workspace, () => takeIn(workspace, theirs, request, progress))
      else if (!(await stillHolds(git, progress.commit, theirs)))
        throw new EtraceError('failed', 'the remote has commits from elsewhere', 'run "etrace checkpoint --sync"')
    }
    if (theirs === progress.commit) return see(theirs, branch)
    try {
      context.progress('Pushing')
      await push(git, name, progress.commit, branch)
      progress.pushed = true
      return see(progress.commit, branch)
    } catch (error) {
      refused = { tip: theirs, error }
      see(theirs, branch)
    }
  }
  throw refused?.error
}
