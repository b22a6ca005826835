/** Reading commits: how two relate, what differs between them, and the bytes of their files. */

import { join } from 'node:path'
import { gitObjectId } from '../../core/hash.ts'
import type { Git } from './git.ts'
import { asInput, fields, unlessZero } from './repository.ts'

export interface TreeEntry {
  mode: string
  blob: string
}

/** A file in two commits. A side that lacks it is undefined. */
export interface Difference {
  before?: TreeEntry
  after?: TreeEntry
}

export const NESTED_REPOSITORY = '160000'

/** The last commit that both have in their history, if there is one and git knows them both. */
export const mergeBase = async (git: Git, a: string, b: string): Promise<string | undefined> =>
  (await git.text(['merge-base', a, b], { allow: [1, 128] })) || undefined

export const hasFile = async (git: Git, commit: string, path: string): Promise<boolean> =>
  (await git.text(['ls-tree', commit, path])) !== ''

/** A text file of a commit; empty if it has none. */
export const textAt = async (git: Git, commit: string, path: string): Promise<string> => {
  const { code, out } = await git.run(['cat-file', 'blob', `${commit}:${path}`], { allow: [128] })
  return code === 0 ? out : ''
}

/** The files of a commit, without its links and nested repositories. */
export async function plainFiles(git: Git, commit: string): Promise<Set<string>> {
  const entries = fields((await git.run(['ls-tree', '-r', '-z', commit])).out)
  return new Set(entries.flatMap((entry) => (entry.startsWith('100') ? entry.slice(entry.indexOf('\t') + 1) : [])))
}

/** With no `from`, every file of `to` is new. */
export async function differences(git: Git, from: string | undefined, to: string): Promise<Map<string, Difference>> {
  const { out } = await git.run([
    'diff-tree',
    '-r',
    '-z',
    '--no-renames',
    from ?? gitObjectId('tree', Buffer.alloc(0), to),
    to,
  ])
  const items = fields(out)
  const found = new Map<string, Difference>()
  for (let at = 0; at < items.length; at += 2) {
    const [oldMode = '', newMode = '', oldBlob, newBlob] = (items[at] ?? '').slice(1).split(' ')
    const entry = (mode: string, blob: string | undefined) => (blob ? { mode, blob } : undefined)
    found.set(items[at + 1] ?? '', {
      before: entry(oldMode, unlessZero(oldBlob)),
      after: entry(newMode, unlessZero(newBlob)),
    })
  }
  return found
}

export async function setEntries(
  git: Git,
  entries: [string, TreeEntry][],
  env?: Record<string, string>,
): Promise<void> {
  if (entries.length === 0) return
  const input = asInput(entries.map(([path, { mode, blob }]) => `${mode} ${blob}\t${path}`))
  await git.run(['update-index', '-z', '--index-info'], { input, env })
}

/** Writes files below `directory` as a checkout would, through the person's filters. A link becomes a plain file. */
export async function extract(git: Git, entries: [string, TreeEntry][], directory: string): Promise<void> {
  if (entries.length === 0) return
  const env = { GIT_INDEX_FILE: `${directory}.index` }
  await setEntries(git, entries, env)
  await git.run(['checkout-index', '--all', '--force', `--prefix=${join(directory, '/')}`], { env })
}
