/** A backup and a journal meet as two machines do: each side loses what the other has forgotten since. */
import type { Archive } from '../../adapters/importers/harvest.ts'
import { eraserOf } from '../../features/forget/eraser.ts'
import { forgottenLog } from '../../features/forget/log.ts'
import { LEFT_OUT } from '../../features/imports/forgotten.ts'
import type { Context } from '../context.ts'
import { eraseEverywhere } from '../forget/erase.ts'
import { eraseIn } from '../forget/files.ts'

export type Erase = (path: string, bytes: Buffer) => Buffer

/** Erases here what only the backup has forgotten. Returns what erases the rest from its files, if there is any. */
export async function exchangeErasures(context: Context, { erasures: theirs }: Archive): Promise<Erase | undefined> {
  const { ours, dayOfPath } = context.read((folder) => ({
    ours: [...folder.scan(forgottenLog)],
    dayOfPath: folder.dayOfPath,
  }))
  const fresh = theirs.filter(({ id }) => !ours.some((own) => own.id === id))
  if (fresh.length > 0) await context.mutateWhenFree((tx) => eraseEverywhere(tx, fresh), 'erases')
  const unseen = ours.filter(({ id }) => !theirs.some((their) => their.id === id))
  if (unseen.length === 0) return undefined
  const eraser = eraserOf(unseen)
  return (path, bytes) => {
    const erased = eraseIn({ dayOfPath }, path, bytes, eraser)
    if (!erased.equals(bytes)) context.warn(LEFT_OUT)
    return erased
  }
}
