/** Commits the folder as it is. The lock is held. */
import { existsSync } from 'node:fs'
import { dirname, isAbsolute, join } from 'node:path'
import {
  commitIndex,
  ignoreRules,
  readStatus,
  type Status,
  stage,
  trackedFiles,
  untrack,
} from '../../adapters/git/repository.ts'
import { EtraceError } from '../../core/errors.ts'
import { readIfAny } from '../../store/disk.ts'
import { ofTheJournal } from './adopted.ts'
import { barrierOn, essentialFiles, isEvicted, ownFiles } from './carried.ts'
import { mendAfterGit } from './plain-git.ts'
import { rememberSync, type Workspace } from './workspace.ts'

export interface Committed {
  head: string | null
  branch: string | null
  committed: boolean
  /** The notes, logs and settings that were there. */
  essential: string[]
}

/**
 * The changes to commit. Git lists a repository inside the folder as a directory, whose files are its own business. A
 * file that was evicted, or now lies behind a link, is absent to git but was not deleted.
 */
export function committable(
  paths: string[],
  { git, isPrivate }: Pick<Workspace, 'git' | 'isPrivate'>,
  essential: string[],
) {
  const isEssential = (path: string) => essential.some((file) => file === path || file.startsWith(`${path}/`))
  const isOutOfSight = (path: string) =>
    isEvicted(git.root, path) ||
    (barrierOn(git.root, path) && (isEssential(path) || barrierOn(git.root, dirname(path))))
  return paths.filter((path) => !path.endsWith('/') && !isPrivate(path) && !isOutOfSight(path))
}

/** An ignore file for all of the person's repositories was not written with this journal in mind. The folder's own was. */
async function ignoredEverywhere({ git }: Workspace, paths: string[]): Promise<string[]> {
  const rules = await ignoreRules(
    git,
    paths.filter((path) => !barrierOn(git.root, path)),
  )
  return [...rules].flatMap(([path, { file }]) => (isAbsolute(file) && !file.endsWith('/info/exclude') ? path : []))
}

export function stagedByPerson({ context }: Workspace, { staged }: Status): string[] {
  const ours = new Set(context.read((folder) => ofTheJournal(folder, staged)))
  return staged.filter((path) => !ours.has(path))
}

export async function commitFolder(workspace: Workspace, message: string): Promise<Committed> {
  const { context, git, gitDirectory, identity, isPrivate } = workspace
  const [found, tracked] = await Promise.all([readStatus(git), trackedFiles(git)])
  const status = (await mendAfterGit(workspace, found)) ? await readStatus(git) : found
  const { head, branch } = status

  const ours = (paths: string[]) => context.read((folder) => ofTheJournal(folder, paths))
  // In a repository of the person's own, what they track is their business.
  const isOursToDrop = (path: string) => !context.settings.sidecar || /trace\.local|\.etrace\b/i.test(path)
  const leaked = [...new Set(tracked.filter((path) => isPrivate(path) && isOursToDrop(path)))]
  const [essential, own] = context.read((folder) => [essentialFiles(folder), ownFiles(folder)])
  const seen = [...status.unstaged, ...status.unmerged.map(({ path }) => path)]
  const listed = new Set([...tracked, ...seen])
  const unlisted = [...essential, ...own].filter((path) => !listed.has(path))
  const wanted = ours([...status.unstaged, ...(await ignoredEverywhere(workspace, unlisted))])
  const changed = committable([...wanted, ...status.unmerged.map(({ path }) => path)], workspace, essential)
  await untrack(git, leaked)
  await stage(git, changed)
  for (const path of leaked.filter((file) => !/\.etrace|\.tmp-|\.icloud$/.test(file)))
    context.warn(`${path} is no longer tracked, but earlier commits may hold it: change any password or key in it`)
  if (['rebase-merge', 'rebase-apply'].some((name) => existsSync(join(gitDirectory, name)))) {
    const hint = 'its conflicts are resolved: run "git rebase --continue" in the folder, and then this command again'
    throw new EtraceError('failed', 'git is in the middle of a rebase, so nothing was committed', hint)
  }

  const merging = readIfAny(join(gitDirectory, 'MERGE_HEAD'))?.toString().trim().split('\n') ?? []
  const except = merging.length > 0 ? [] : stagedByPerson(workspace, status)
  const files = changed.length + status.staged.length - except.length + leaked.length
  const parents = [...(head ? [head] : []), ...merging]
  const commit =
    files + merging.length > 0 ? await commitIndex(git, { head, parents, message, identity, except }) : head
  if (merging.length > 0) await git.run(['merge', '--quit'])
  rememberSync(context, { head: commit ?? undefined })
  return { head: commit, branch, committed: commit !== head, essential }
}
