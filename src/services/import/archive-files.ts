/** Restores the files of an etrace export: rules, presets, audits, charts and attachments. */
import { posix } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { type FilePart, fileParts } from '../../adapters/importers/archive.ts'
import type { Archive } from '../../adapters/importers/harvest.ts'
import { Unreadable } from '../../adapters/importers/source.ts'
import { messageOf } from '../../core/errors.ts'
import { sha256 } from '../../core/hash.ts'
import type { Skip } from '../../features/imports/entry.ts'
import { isUnused } from '../../features/imports/restore.ts'
import { parseRules, RULES_PATH } from '../../features/rules/rules.ts'
import type { Transaction } from '../../journal/journal.ts'
import { readIfAny } from '../../store/disk.ts'
import type { Context } from '../context.ts'
import { isErasable } from '../forget/files.ts'
import { BATCH_ENTRIES } from './batches.ts'
import type { Erase } from './erasures.ts'
import { createStaging, hashOfFile, type StagedFile } from './staging.ts'

const recoveredPath = (path: string, hash: string) => `recovered/${hash.slice(0, 8)}-${posix.basename(path).slice(-60)}`

/** A file's bytes, from its first part and as many more as it has. */
async function* contentOf(first: FilePart, rest: AsyncIterator<FilePart>): AsyncGenerator<Buffer> {
  for (let part: FilePart | undefined = first, number = 1; ; part = (await rest.next()).value, number++) {
    if (part?.path !== first.path || part.part !== number)
      throw new Unreadable('a part of it is missing; export it again')
    yield part.bytes
    if (!part.more) return
  }
}

/** These take the place of an unused folder's own, and a folder does not work without sound ones. */
const isSetUp = (path: string) => path === RULES_PATH || (path.startsWith('presets/') && path.endsWith('.json'))

async function* checkedSetUp(path: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const parts: Buffer[] = []
  for await (const chunk of chunks) parts.push(chunk)
  const bytes = Buffer.concat(parts)
  try {
    if (path === RULES_PATH) parseRules(bytes)
    else JSON.parse(new TextDecoder().decode(bytes))
  } catch (error) {
    throw new Unreadable(messageOf(error))
  }
  yield bytes
}

async function* erased(path: string, chunks: AsyncIterable<Buffer>, erase: Erase): AsyncGenerator<Buffer> {
  yield erase(path, await buffer(chunks))
}

/** Returns how many files it added. */
export async function restoreFiles(
  context: Context,
  archive: Archive,
  skipped: Skip[],
  erase?: Erase,
): Promise<number> {
  const { root, unused } = context.read((folder) => ({ root: folder.root, unused: isUnused(folder) }))
  const staging = createStaging(context)
  const parts = fileParts(archive)
  const skip = (path: string, reason: string) => skipped.push({ path: `${archive.file.label} (${path})`, reason })

  /** Where the file goes; undefined if it is there already. */
  async function placeOf(path: string, { hash }: StagedFile): Promise<string | undefined> {
    const present = await hashOfFile(`${root}/${path}`)
    if (present === undefined || (present !== hash && unused && isSetUp(path))) return path
    // A chart is drawn from the folder's own readings.
    if (present === hash || path.startsWith('charts/')) return undefined
    const recovered = recoveredPath(path, hash)
    skip(path, `this folder has another file of that name, so it is kept as ${recovered}`)
    return (await hashOfFile(`${root}/${recovered}`)) ? undefined : recovered
  }

  function adopt(tx: Transaction, path: string, scratch: string): void {
    const present = path.startsWith('presets/') && tx.readFile(path)
    const edited = present && !readIfAny(context.asset(path))?.equals(present) && present
    if (edited) tx.writeFile(recoveredPath(path, sha256(edited)), edited)
    tx.adoptFile(path, scratch)
  }

  let added = 0
  for (let more = true; more; ) {
    await staging.tidily(async () => {
      const batch = new Map<string, string>()
      for (let count = 0; count < BATCH_ENTRIES; count++) {
        const { value: first } = await parts.next()
        more = first !== undefined
        if (!first) break
        try {
          const stored = contentOf(first, parts)
          const content = erase && isErasable(first.path) ? erased(first.path, stored, erase) : stored
          const file = await staging.stage(isSetUp(first.path) ? checkedSetUp(first.path, content) : content)
          const path = await placeOf(first.path, file)
          if (path) batch.set(path, file.scratch)
        } catch (error) {
          if (!(error instanceof Unreadable)) throw error
          skip(first.path, error.message)
        }
      }
      await context.mutateWhenFree((tx) => {
        for (const [path, scratch] of batch) adopt(tx, path, scratch)
      })
      added += batch.size
    })
  }
  return added
}
