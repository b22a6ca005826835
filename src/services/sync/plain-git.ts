/** Clears up after a `git pull` or merge that the person ran by hand. The lock is held. */
import { join } from 'node:path'
import { fields, type Status } from '../../adapters/git/repository.ts'
import { extract, type TreeEntry } from '../../adapters/git/trees.ts'
import { EtraceError } from '../../core/errors.ts'
import { mendAfterPlainMerge } from '../../features/merge/check.ts'
import { splitGitConflicts } from '../../features/merge/marks.ts'
import { RULES_PATH } from '../../features/rules/rules.ts'
import { readIfAny } from '../../store/disk.ts'
import { thisMachine } from '../../store/machine.ts'
import { foldLogCopies } from './copies.ts'
import { eraseAfterPlainGit } from './erasures.ts'
import { type FileMerge, mergeFiles } from './merge-files.ts'
import { mendSettings } from './settings.ts'
import { syncState, type Workspace, withSpareDirectory } from './workspace.ts'

const STAGES = ['base', 'ours', 'theirs'] as const

function resolveConflicts({ context, git, isPrivate }: Workspace, unmerged: Status['unmerged']): Promise<void> {
  return withSpareDirectory(context, async (directory) => {
    for (const [at, name] of STAGES.entries()) {
      const entries = unmerged.flatMap(({ path, stages }): [string, TreeEntry][] =>
        stages[at] ? [[path, { mode: '100644', blob: stages[at] }]] : [],
      )
      await extract(git, entries, join(directory, name))
    }
    for (const { path } of unmerged.filter((file) => !isPrivate(file.path))) {
      const [ours, theirs] = ['ours', 'theirs'].map((name) => readIfAny(join(directory, name, path)))
      const present = readIfAny(join(git.root, path))
      // Where git cannot mark a conflict, it leaves our side in the file.
      if (ours && theirs && (!present || present.equals(ours) || ours.includes(0) || theirs.includes(0)))
        throw new EtraceError(
          'failed',
          `your own git merge has a conflict in ${path}, where only you can choose, so nothing was committed`,
          'keep the version that you want, "git add" it, and run this command again',
        )
    }
    context.mutate((tx) => {
      const merges = unmerged.flatMap(({ path }): FileMerge[] => {
        // The sides come from the file, which holds whatever was written since. Without markers, it has been settled.
        const marked = isPrivate(path) ? undefined : splitGitConflicts(tx.readFile(path)?.toString('latin1') ?? '')
        if (!marked) return []
        const [base, ours, theirs] = STAGES.map((name) => readIfAny(join(directory, name, path)))
        if (path === RULES_PATH) return [{ path, sides: () => ({ base, ours, theirs }) }]
        const bytes = (text: string) => Buffer.from(text, 'latin1')
        return [{ path, sides: () => ({ base, ours: bytes(marked.ours), theirs: bytes(marked.theirs) }) }]
      })
      // Git has merged the logs, so any drawing in conflict is out of date.
      const paths = [...merges.map(({ path }) => path), ...tx.listFiles('data').map((name) => `data/${name}`)]
      mergeFiles(tx, merges, { ours: paths, theirs: paths }, context.scratchFile)
      for (const { path } of merges) tx.warn(`${path}: the conflict that git left is resolved, and both sides are kept`)
    }, 'rewrites')
  })
}

/** Says whether it may have changed anything. */
export async function mendAfterGit(workspace: Workspace, { head, staged, unmerged }: Status): Promise<boolean> {
  const { context, git } = workspace
  if (unmerged.length > 0) await resolveConflicts(workspace, unmerged)
  const settled = context.mutate((tx) => [
    ...mendSettings(tx),
    ...foldLogCopies(tx).map(({ copy, into }) => `${copy} is folded into ${into}`),
  ])
  for (const message of settled) context.warn(message)
  const known = syncState(context).head
  if (!head || !thisMachine(git.root).shared || (known === head && staged.length + unmerged.length === 0))
    return unmerged.length + settled.length > 0
  await eraseAfterPlainGit(workspace, known)
  // Git merges logs line by line, which stores twice a record that both machines made from the same content.
  const since =
    known && (await git.run(['diff-index', '--cached', '--name-only', '-z', known, 'data'], { allow: [128] }))
  const touched = since && since.code === 0 ? fields(since.out) : undefined
  const mended = context.mutate((tx) => mendAfterPlainMerge(tx, touched), 'rewrites')
  for (const message of mended) context.warn(message)
  return true
}
