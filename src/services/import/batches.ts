/** An import is many commits, so that other writers get their turn and an interruption loses little. */
import { setTimeout } from 'node:timers/promises'
import type { TextPolicy } from '../../document/guard.ts'
import type { Transaction } from '../../journal/journal.ts'
import type { Change } from '../../store/changes.ts'
import type { Context } from '../context.ts'

const BATCH_BYTES = 128 * 2 ** 20
export const BATCH_ENTRIES = 300

/** Cuts a list into runs of about `most` by count, and fewer where they are large. */
export async function* batchesOf<T>(
  items: Iterable<T> | AsyncIterable<T>,
  most: number,
  measure: (item: T) => { count: number; bytes: number },
): AsyncGenerator<T[]> {
  let batch = { items: [] as T[], count: 0, bytes: 0 }
  for await (const item of items) {
    const { count, bytes } = measure(item)
    batch.items.push(item)
    batch.count += count
    batch.bytes += bytes
    if (batch.count < most && batch.bytes < BATCH_BYTES) continue
    yield batch.items
    batch = { items: [], count: 0, bytes: 0 }
  }
  if (batch.items.length > 0) yield batch.items
}

/** A writer that waits for the lock tries it every few hundredths of a second, and must find it free once. */
export async function reportAndYield(context: Context, progress: { done: number; total: number; label: string }) {
  context.progress(progress)
  if (!context.dryRun && progress.done > 0 && progress.done < progress.total) await setTimeout(30)
}

const REHEARSED_TOGETHER = 1000

/** A dry run holds all that it stages. So past the first days, each batch is staged by itself, and only named. */
export function createRehearsal(context: Context) {
  const later = new Map<string, Change>()
  let days = 0

  async function mutate<T>(changing: (tx: Transaction) => T, policy: TextPolicy, count: number): Promise<T> {
    const isApart = context.dryRun && days >= REHEARSED_TOGETHER
    days += count
    if (!isApart) return context.mutateWhenFree(changing, policy)
    const apart = context.fork()
    const result = apart.mutate(changing, policy)
    for (const { path, action } of await apart.changes()) later.set(path, { path, action })
    for (const warning of apart.warnings) context.warn(warning)
    return result
  }

  /** Undefined if the call's own changes are all. */
  async function changes(): Promise<Change[] | undefined> {
    if (later.size === 0) return undefined
    const first = await context.changes()
    for (const { path } of first) later.delete(path)
    return [...first, ...later.values()]
  }

  return { mutate, changes }
}
