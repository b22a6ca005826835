/** Commits the folder as it is. The lock is held. */
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { commitIndex, readStatus, stage, trackedFiles, untrack } from '../../adapters/git/repository.ts'
import { EtraceError } from '../../core/errors.ts'
import { RULES_PATH } from '../../features/rules/rules.ts'
import { readIfAny } from '../../store/disk.ts'
import { CONFIG_NAME } from '../../store/settings/locate.ts'
import { mendAfterGit } from './plain-git.ts'
import { rememberSync, type Workspace } from './workspace.ts'

export interface Committed {
  head: string | null
  branch: string | null
  committed: boolean
}

/** Git lists a repository inside the folder as a directory. Its files are its own business. */
export const committable = (paths: string[], isPrivate: Workspace['isPrivate']): string[] =>
  paths.filter((path) => !path.endsWith('/') && !isPrivate(path))

export async function commitFolder(workspace: Workspace, message: string): Promise<Committed> {
  const { context, git, gitDirectory, identity, isPrivate } = workspace
  const [found, tracked] = await Promise.all([readStatus(git), trackedFiles(git)])
  const status = (await mendAfterGit(workspace, found)) ? await readStatus(git) : found
  const { head, branch } = status

  const leaked = [...new Set(tracked.filter(isPrivate))]
  const changed = committable([...status.unstaged, ...status.unmerged.map(({ path }) => path)], isPrivate)
  await untrack(git, leaked)
  await stage(git, changed)
  for (const path of leaked.filter((file) => !/\.etrace|\.tmp-/.test(file)))
    context.warn(`${path} is no longer tracked, but earlier commits may hold it: change any password or key in it`)
  const listed = new Set([...tracked, ...changed])
  for (const path of [CONFIG_NAME, RULES_PATH].filter((file) => !listed.has(file) && existsSync(join(git.root, file))))
    context.warn(
      `git leaves out ${path}, so checkpoints are incomplete; look for it in .gitignore, or for a linked folder`,
    )
  if (['rebase-merge', 'rebase-apply'].some((name) => existsSync(join(gitDirectory, name)))) {
    const hint = 'its conflicts are resolved: run "git rebase --continue" in the folder, and then this command again'
    throw new EtraceError('failed', 'git is in the middle of a rebase, so nothing was committed', hint)
  }

  const merging = readIfAny(join(gitDirectory, 'MERGE_HEAD'))?.toString().trim().split('\n') ?? []
  const files = changed.length + status.staged.length + leaked.length
  const parents = [...(head ? [head] : []), ...merging]
  const commit = files + merging.length > 0 ? await commitIndex(git, { head, parents, message, identity }) : head
  if (merging.length > 0) await git.run(['merge', '--quit'])
  rememberSync(context, { head: commit ?? undefined })
  return { head: commit, branch, committed: commit !== head }
}
