/** The local half of git: what changed, and committing it. Plumbing only, so that no setting of the person's can stall it. */
import { copyFileSync, existsSync, rmSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { Git } from './git.ts'

export interface Status {
  head: string | null
  /** Null when HEAD is detached. */
  branch: string | null
  /** The files that differ from the index, new ones included. */
  unstaged: string[]
  staged: string[]
  /** The files that a merge by git itself left in conflict, with the blob of each stage that they have. */
  unmerged: { path: string; stages: (string | undefined)[] }[]
}

/** Where git has no name or address for the person, a commit uses these. */
const FALLBACK_IDENTITY = { name: 'existence-trace', email: 'etrace@localhost' }

export const fields = (output: string): string[] => output.split('\0').filter(Boolean)
export const asInput = (items: string[]): string => items.map((item) => `${item}\0`).join('')
export const unlessZero = (id: string | undefined): string | undefined => (id && /[^0]/.test(id) ? id : undefined)

/** The folder's own git directory. A repository further up does not count. */
export async function gitDirectory(git: Git): Promise<string | undefined> {
  const path = join(git.root, '.git')
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return git.text(['rev-parse', '--absolute-git-dir'])
  return existsSync(join(path, 'HEAD')) ? path : undefined
}

export async function readStatus(git: Git, { touchIndex = true } = {}): Promise<Status> {
  const args = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames']
  const env = { GIT_OPTIONAL_LOCKS: touchIndex ? '1' : '0' }
  const { out } = await git.run([...args, '--untracked-files=all', '--ignore-submodules=all'], { env })
  const status: Status = { head: null, branch: null, unstaged: [], staged: [], unmerged: [] }
  for (const line of fields(out)) {
    const words = line.split(' ')
    const [kind, state = '', value = ''] = words
    if (state === 'branch.oid' && kind === '#' && value !== '(initial)') status.head = value
    if (state === 'branch.head' && kind === '#' && value !== '(detached)') status.branch = value
    if (kind === '?') status.unstaged.push(line.slice(2))
    if (kind === '1' && state[0] !== '.') status.staged.push(words.slice(8).join(' '))
    if (kind === '1' && state[1] !== '.') status.unstaged.push(words.slice(8).join(' '))
    if (kind === 'u')
      status.unmerged.push({ path: words.slice(10).join(' '), stages: words.slice(7, 10).map(unlessZero) })
  }
  return status
}

export const trackedFiles = async (git: Git): Promise<string[]> => fields((await git.run(['ls-files', '-z'])).out)

/** For each of these paths that git ignores, where the rule stands. The file is relative if it lies in the folder. */
export async function ignoreRules(git: Git, paths: string[]): Promise<Map<string, { file: string; line: string }>> {
  const rules = new Map<string, { file: string; line: string }>()
  if (paths.length === 0) return rules
  const input = asInput(paths.map((path) => `./${path}`))
  const items = (await git.run(['check-ignore', '--verbose', '-z', '--stdin'], { input, allow: [1] })).out.split('\0')
  for (let at = 0; at + 3 < items.length; at += 4) {
    const [file = '', line = '', pattern = '', path = ''] = items.slice(at, at + 4)
    if (!pattern.startsWith('!')) rules.set(path.slice(2), { file, line })
  }
  return rules
}

/** The few settings of git's that we act on. */
export async function readGitConfig(git: Git): Promise<Map<string, string>> {
  const pattern = '^(user\\.(name|email)|remote\\.(etrace|origin)\\.url)$'
  const { out } = await git.run(['config', '-z', '--get-regexp', pattern], { allow: [1] })
  return new Map(fields(out).map((entry) => entry.split('\n', 2) as [string, string]))
}

/** Makes the index hold these files as they are on disk. */
export async function stage(git: Git, paths: string[]): Promise<void> {
  if (paths.length === 0) return
  await git.run(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { input: asInput(paths) })
}

/** Takes files out of the index, and leaves them on disk. */
export async function untrack(git: Git, paths: string[]): Promise<void> {
  if (paths.length > 0) await git.run(['update-index', '--force-remove', '-z', '--stdin'], { input: asInput(paths) })
}

export function identityFor(config: Map<string, string>, env: NodeJS.ProcessEnv): Record<string, string> {
  const identity: Record<string, string> = {}
  for (const role of ['AUTHOR', 'COMMITTER']) {
    for (const [field, fallback] of Object.entries(FALLBACK_IDENTITY)) {
      const variable = `GIT_${role}_${field.toUpperCase()}`
      if (!env[variable] && !config.get(`user.${field}`)) identity[variable] = fallback
    }
  }
  return identity
}

export interface NewCommit {
  /** Where HEAD is now. The commit fails if something else has moved it. */
  head: string | null
  parents: string[]
  message: string
  identity: Record<string, string>
  /** Files that the person has staged for a commit of their own. They stay staged, and out of this one. */
  except?: string[]
}

async function writeTree(git: Git, head: string | null, except: string[]): Promise<string> {
  if (except.length === 0) return git.text(['write-tree'])
  const index = resolve(git.root, await git.text(['rev-parse', '--git-path', 'index']))
  const env = { GIT_INDEX_FILE: `${index}-etrace`, GIT_LITERAL_PATHSPECS: '1' }
  copyFileSync(index, env.GIT_INDEX_FILE)
  const unstage = head
    ? ['reset', '--quiet', head, '--pathspec-from-file=-', '--pathspec-file-nul']
    : ['update-index', '--force-remove', '-z', '--stdin']
  await git.run(unstage, { input: asInput(except), env })
  const tree = await git.text(['write-tree'], { env })
  rmSync(env.GIT_INDEX_FILE)
  return tree
}

/** Commits the index and returns the new HEAD. With one parent whose files are just these, that parent is the new HEAD. */
export async function commitIndex(
  git: Git,
  { head, parents, message, identity, except = [] }: NewCommit,
): Promise<string> {
  const only = parents.length === 1 ? parents[0] : undefined
  const [tree, parentTree] = await Promise.all([
    writeTree(git, head, except),
    only && git.text(['rev-parse', `${only}^{tree}`]),
  ])
  const args = ['commit-tree', '--no-gpg-sign', ...parents.flatMap((parent) => ['-p', parent]), tree]
  const commit = only && tree === parentTree ? only : await git.text(args, { input: `${message}\n`, env: identity })
  if (commit !== head) await git.run(['update-ref', '-m', 'commit: etrace checkpoint', 'HEAD', commit, head ?? ''])
  return commit
}
