/**
 * Merges a fetched commit into the folder. The lock is held. The files change in one transaction, and the merge commit
 * follows. A crash between the two leaves ordinary uncommitted changes, and merging those again changes nothing.
 */
import { lstatSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { commitIndex, readStatus, stage } from '../../adapters/git/repository.ts'
import {
  type Difference,
  differences,
  extract,
  NESTED_REPOSITORY,
  setEntries,
  type TreeEntry,
} from '../../adapters/git/trees.ts'
import { EtraceError } from '../../core/errors.ts'
import { sha256, withLfBytes } from '../../core/hash.ts'
import { isLogPath } from '../../features/merge/check.ts'
import type { Transaction } from '../../journal/journal.ts'
import { followLinks, makeDirectory, readIfAny, unless } from '../../store/disk.ts'
import { STATE } from '../../store/layout.ts'
import { CONFIG_NAME, resolvePath } from '../../store/settings/locate.ts'
import { requireSoundSettings } from '../../store/settings/sharing.ts'
import type { Context } from '../context.ts'
import { ofTheJournal } from './adopted.ts'
import { essentialFiles, isEvicted } from './carried.ts'
import { committable, stagedByPerson } from './commit.ts'
import { erasingFor } from './erasures.ts'
import { type FileMerge, mergeFiles } from './merge-files.ts'
import { rememberSync, type Workspace, withSpareDirectory } from './workspace.ts'

const entriesOf = (changes: [string, Difference][], side: keyof Difference) =>
  changes.flatMap(([path, change]): [string, TreeEntry][] => (change[side] ? [[path, change[side]]] : []))

const kindAt = (root: string, path: string) => unless(['ENOENT', 'ENOTDIR'], () => lstatSync(join(root, path)))

/** A write follows links, so through one a pull could reach any file of the person's. */
function requireClearWay(root: string, path: string, { after }: Difference): void {
  if (isEvicted(root, path)) {
    const problem = `the remote changed ${path}, which iCloud has moved off this disk`
    throw new EtraceError('failed', problem, 'download it, and sync again')
  }
  const here = kindAt(root, path)
  let obstacle = after && here && !here.isFile() ? path : undefined
  for (let parent = dirname(path); parent !== '.'; parent = dirname(parent))
    if (kindAt(root, parent)?.isDirectory() === false) obstacle = parent
  if (!obstacle) return
  const problem = `the remote changed ${path}, but here ${obstacle} is a link or another kind of file`
  throw new EtraceError('failed', problem, `move ${obstacle} out of the folder, and sync again`)
}

/** A script in the folder that `[agent] command` names would be run as the remote sent it. Prose is only read. */
function requireAgentUntouched({ settings, env }: Context, changed: string[]): void {
  const { agent, data_dir } = settings
  const words = (agent.command ?? []).map((word) => resolvePath(word.replace(/^--[\w-]+=/, ''), data_dir, env))
  const named = [data_dir, followLinks(data_dir)].flatMap((root) => words.map((word) => relative(root, word)))
  const script = changed.find((path) => named.includes(path) && path !== CONFIG_NAME && !/\.(?:md|txt)$/i.test(path))
  if (!script) return
  const problem = `the remote changed ${script}, which [agent] command runs here, so nothing was merged`
  const hint = `keep a copy of it outside the journal folder, name that in ${settings.localFile}, and sync again`
  throw new EtraceError('failed', problem, hint)
}

/** A file that git ignores here must not reach the remote by being merged. */
function keepIgnored(tx: Transaction, path: string, bytes: Buffer): void {
  const kept = `${STATE}/displaced/${sha256(bytes).slice(0, 8)}-${basename(path)}`
  tx.writeFile(kept, bytes)
  tx.warn(`${path} came from the remote; the ignored file that was there is kept in ${kept}`)
}

export interface MergeOf {
  head: string
  theirs: string
  base: string | undefined
}

/** Returns the new HEAD, and the files that came in. */
export async function mergeCommit(workspace: Workspace, { head, theirs, base }: MergeOf) {
  const { context, git, identity, isPrivate } = workspace
  const [remote, local] = await Promise.all([
    differences(git, base, theirs),
    base === head ? new Map<string, Difference>() : differences(git, base, head),
  ])
  const committed = (path: string) => (local.has(path) ? local.get(path)?.after : remote.get(path)?.before)?.blob
  for (const [path, { after }] of remote)
    if (after && isPrivate(path))
      context.warn(`${path} is on the remote, but belongs to one machine, and was not taken`)
  const changes = [...remote].filter(([path, { after }]) => !isPrivate(path) && committed(path) !== after?.blob)
  const isNested = ([, { before, after }]: [string, Difference]) => (after ?? before)?.mode === NESTED_REPOSITORY
  const files = changes.filter((change) => !isNested(change))
  // Logs are large, and nothing writes one without the lock, so one that we left alone need not come out of git.
  const isOwnBase = (path: string) => isLogPath(path) && !local.has(path) && committed(path) !== undefined
  for (const [path, change] of files) requireClearWay(git.root, path, change)
  const received = changes.map(([path]) => path)
  requireAgentUntouched(context, received)

  const [eraseBase, eraseTheirs] = [await erasingFor(workspace, base), await erasingFor(workspace, theirs)]
  await withSpareDirectory(context, async (directory) => {
    const [was, is] = [join(directory, 'base'), join(directory, 'theirs')]
    const based = files.filter(([path]) => !isOwnBase(path))
    await Promise.all([extract(git, entriesOf(based, 'before'), was), extract(git, entriesOf(files, 'after'), is)])
    if (files.some(([path]) => path === CONFIG_NAME)) requireSoundSettings(readIfAny(join(is, CONFIG_NAME)))
    context.mutate((tx) => {
      const merge = (path: string): FileMerge => ({
        path,
        committed: committed(path),
        sides() {
          const sides = {
            base: eraseBase(tx, path, readIfAny(join(was, path))),
            ours: tx.readFile(path),
            theirs: eraseTheirs(tx, path, readIfAny(join(is, path))),
          }
          if (isOwnBase(path)) return { ...sides, base: sides.ours }
          // With `core.autocrlf`, a file that we did not change can differ from a checkout of it.
          if (!local.has(path) && sides.ours && sides.base && withLfBytes(sides.ours).equals(withLfBytes(sides.base)))
            return { ...sides, base: sides.ours }
          if (kindAt(git.root, path)?.isSymbolicLink() && !local.has(path)) return { ...sides, ours: sides.base }
          if (!sides.ours || !sides.theirs || committed(path) || tx.dayOfPath(path) || isLogPath(path)) return sides
          if (!sides.ours.equals(sides.theirs)) keepIgnored(tx, path, sides.ours)
          return { ...sides, ours: sides.base }
        },
      })
      mergeFiles(
        tx,
        files.map(([path]) => merge(path)),
        { ours: [...local.keys()], theirs: [...remote.keys()] },
        context.scratchFile,
      )
    }, 'rewrites')
  })

  // Their entries carry the modes. Git keeps a nested repository's entry for as long as its directory is there.
  for (const [path] of entriesOf(changes.filter(isNested), 'after')) makeDirectory(join(git.root, path))
  const isReceived = new Set(received)
  const except = stagedByPerson(workspace, await readStatus(git)).filter((path) => !isReceived.has(path))
  await setEntries(git, entriesOf(changes, 'after'))
  const { unstaged } = await readStatus(git)
  // Of an adopted folder's other files, only those that this merge changed on top of a commit of ours are in it.
  const isMerged = (path: string) => isReceived.has(path) && (local.has(path) || !remote.get(path)?.after)
  const [ours, essential] = context.read((folder) => [ofTheJournal(folder, unstaged), essentialFiles(folder)])
  await stage(git, committable([...new Set([...ours, ...unstaged.filter(isMerged)])], workspace, essential))
  const parents = base === head ? [theirs] : [head, theirs]
  const message = 'Merge the changes of another machine'
  const commit = await commitIndex(git, { head, parents, message, identity, except })
  rememberSync(context, { head: commit })
  return { commit, received }
}
