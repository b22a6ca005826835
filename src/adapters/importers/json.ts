/** Tells the JSON of Day One, jrnl and etrace apart by what it holds. */
import { isObject } from '../../core/fields.ts'
import { archiveReader } from './archive.ts'
import { readDayOneEntry } from './dayone.ts'
import type { Harvest } from './harvest.ts'
import { readJrnlEntry } from './jrnl.ts'
import { jsonItems } from './json-items.ts'
import { type SourceFile, type Tree, textChunks, Unreadable } from './source.ts'

export async function readJson(file: SourceFile, tree: Tree, harvest: Harvest): Promise<void> {
  const archive = archiveReader(file, harvest)
  let entries = 0
  for await (const item of jsonItems(textChunks(file))) {
    const { key, number, value } = item
    if (key !== 'entries' || number === 0) {
      archive.take(item)
      continue
    }
    entries = number
    if (!isObject(value)) harvest.skip(file.label, 'not an entry', `entry ${number}`)
    else if ('creationDate' in value || 'text' in value) readDayOneEntry(value, number, file, tree, harvest)
    else readJrnlEntry(value, number, file, harvest)
  }
  if (!archive.finish() && entries === 0)
    throw new Unreadable('holds no "entries" of Day One or jrnl, and is no export of etrace')
}

/** A backup in the age format. It is decrypted anew for each reading, so that no plain copy is ever on disk. */
export async function readEncrypted(file: SourceFile, tree: Tree, harvest: Harvest): Promise<void> {
  const { decrypted } = await import('../age.ts')
  const stream = await decrypted(file.label, file.stream, harvest.options.keys ?? {})
  await readJson({ ...file, encoding: undefined, stream }, tree, harvest)
}
