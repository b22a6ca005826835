/** Which of the remote's branches is the journal. Machines differ in git's name for a first branch, so names decide last. */
import type { Git } from '../../adapters/git/git.ts'
import { defaultBranch } from '../../adapters/git/remote.ts'
import { hasFile, mergeBase } from '../../adapters/git/trees.ts'
import { EtraceError } from '../../core/errors.ts'
import { CONFIG_NAME } from '../../store/settings/locate.ts'

export interface BranchFacts {
  remote: string
  branches: Map<string, string>
  /** The local branch. */
  ours: string
  /** The branch of the last sync, and its tip then. */
  seen?: { branch?: string; commit: string }
}

async function namesWhere(branches: Map<string, string>, test: (tip: string) => Promise<boolean>): Promise<string[]> {
  const names: string[] = []
  for (const [name, tip] of branches) if (await test(tip)) names.push(name)
  return names
}

export async function journalBranch(git: Git, { remote, branches, ours, seen }: BranchFacts): Promise<string> {
  if (seen?.branch && branches.has(seen.branch)) return seen.branch
  if (branches.size <= 1) return [...branches.keys()][0] ?? seen?.branch ?? ours
  const continuing = seen
    ? await namesWhere(branches, async (tip) => (await mergeBase(git, seen.commit, tip)) === seen.commit)
    : []
  const journals =
    continuing.length > 0 ? continuing : await namesWhere(branches, (tip) => hasFile(git, tip, CONFIG_NAME))
  if (journals.length === 1 && journals[0]) return journals[0]
  const candidates = journals.length > 0 ? journals : [...branches.keys()]
  // In this order, every machine comes to the same branch.
  const chosen = [await defaultBranch(git, remote), 'main', 'master', ours].find((name) => candidates.includes(name))
  if (chosen || journals.length === 0) return chosen ?? ours
  throw new EtraceError(
    'failed',
    `the remote has a journal on each of the branches ${journals.join(', ')}`,
    "make one of them the remote's default branch, and sync again",
  )
}
