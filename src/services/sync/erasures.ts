/**
 * Carries erasures between machines. Each is applied to the side that has not seen it, before the two are merged. So
 * no merge brings the words back, and the person can still write them again afterwards.
 */
import { textAt } from '../../adapters/git/trees.ts'
import { eraserOf } from '../../features/forget/eraser.ts'
import { type Erasure, FORGOTTEN_PATH, forgottenLog } from '../../features/forget/log.ts'
import type { Journal } from '../../journal/journal.ts'
import { parseLine } from '../../store/log-source.ts'
import { eraseEverywhere } from '../forget/erase.ts'
import { eraseIn, isErasable } from '../forget/files.ts'
import type { Workspace } from './workspace.ts'

const ours = ({ context }: Workspace): Erasure[] => context.read((folder) => [...folder.scan(forgottenLog)])

/** Erases here what was forgotten on the other side. Says whether there was anything new. */
export async function adoptErasures(workspace: Workspace, theirs: string): Promise<boolean> {
  const known = new Set(ours(workspace).map(({ id }) => id))
  const lines = (await textAt(workspace.git, theirs, FORGOTTEN_PATH)).split('\n')
  const records = lines
    .map((line) => parseLine(line))
    .filter((value): value is Erasure => forgottenLog.schema().safeParse(value).success)
  const fresh = records.filter(({ id }) => !known.has(id) && known.add(id))
  if (fresh.length === 0) return false
  workspace.context.mutate((tx) => {
    eraseEverywhere(tx, fresh)
    for (const erasure of fresh) tx.append(forgottenLog, erasure)
  }, 'erases')
  return true
}

async function unknownTo(workspace: Workspace, commit: string | undefined): Promise<Erasure[]> {
  const erasures = ours(workspace)
  const text = commit && erasures.length > 0 ? await textAt(workspace.git, commit, FORGOTTEN_PATH) : ''
  return erasures.filter(({ id }) => !text.includes(`"${id}"`))
}

/** Gives a file of that commit as it would be if the commit had seen every erasure. */
export async function erasingFor(workspace: Workspace, commit: string | undefined) {
  const unseen = await unknownTo(workspace, commit)
  const eraser = eraserOf(unseen)
  return (folder: Journal, path: string, bytes: Buffer | undefined): Buffer | undefined =>
    bytes && unseen.length > 0 && isErasable(path) ? eraseIn(folder, path, bytes, eraser) : bytes
}

/** After a pull by hand, the sides are mixed already. So whatever any of the commits that came in lacked is erased now. */
export async function eraseAfterPlainGit(workspace: Workspace, known: string | undefined): Promise<void> {
  if (!known || ours(workspace).length === 0) return
  const range = ['--ignore-missing', 'HEAD', 'MERGE_HEAD', `^${known}`]
  const listed = await workspace.git.text(['rev-list', ...range], { allow: [128] })
  const unseen = new Map<string, Erasure>()
  for (const commit of listed === '' ? [] : [known, ...listed.split('\n')])
    for (const erasure of await unknownTo(workspace, commit)) unseen.set(erasure.id, erasure)
  if (unseen.size > 0) workspace.context.mutate((tx) => eraseEverywhere(tx, [...unseen.values()]), 'erases')
}
