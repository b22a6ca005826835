/** etrace's own JSON export. Notes and records are read at once; files, which may be large, in a second pass. */
import { isDay } from '../../domain/days.ts'
import { ARCHIVE_VERSION, isArchivedFile } from '../../domain/exports/archive.ts'
import type { StoredRecord } from '../../domain/folder.ts'
import type { ArchivedNote, ArchivedRecord } from '../../domain/imports/restore.ts'
import { LOGS } from '../../domain/logs.ts'
import { type Fields, fieldsIn, textIn } from './fields.ts'
import type { Harvest } from './harvest.ts'
import { type JsonItem, jsonItems } from './json-items.ts'
import { type SourceFile, Unreadable } from './source.ts'

export interface Archive {
  file: SourceFile
  settings: Fields
  notes: ArchivedNote[]
  records: ArchivedRecord[]
}

export interface FilePart {
  path: string
  /** From 1. */
  part: number
  more: boolean
  bytes: Buffer
}

function bytesIn({ text, base64 }: Fields): Buffer | undefined {
  return typeof text === 'string'
    ? Buffer.from(text)
    : typeof base64 === 'string'
      ? Buffer.from(base64, 'base64')
      : undefined
}

function filePart(value: unknown): FilePart | undefined {
  const item = fieldsIn(value)
  const [path, bytes] = [textIn(item.path), bytesIn(item)]
  return bytes && isArchivedFile(path)
    ? { path, part: Number(item.part ?? 1), more: item.more === true, bytes }
    : undefined
}

export async function* fileParts({ file }: Archive): AsyncGenerator<FilePart> {
  for await (const { key, value } of jsonItems(file.stream())) {
    const part = key === 'files' && filePart(value)
    if (part) yield part
  }
}

/** Takes a JSON file's items, in whatever order its members are. Only `finish` can tell whether it was an export. */
export function archiveReader(file: SourceFile, harvest: Harvest) {
  const archive: Archive = { file, settings: {}, notes: [], records: [] }
  const head = new Map<string, unknown>()
  const faults: [reason: string, where: string][] = []

  /** Returns what is wrong with the item, if anything. */
  function listed(key: string, item: Fields): string | undefined {
    if (key === 'files')
      return filePart(item) ? undefined : `${JSON.stringify(textIn(item.path))} is no file of a journal`
    if (key === 'notes') {
      const [date, bytes] = [textIn(item.date), bytesIn(item)]
      if (!isDay(date) || !bytes) return 'a note needs a "date" as YYYY-MM-DD and its "text"'
      harvest.tally(file.label, bytes.length)
      archive.notes.push({ date, bytes })
      return undefined
    }
    const log = LOGS.find(({ name }) => name === item.log)
    if (!log) return `this etrace has no log named ${JSON.stringify(textIn(item.log))}; update it`
    if (!log.schema.safeParse(item.record).success) return `not a readable record of data/${log.name}.jsonl`
    archive.records.push({ log, record: item.record as StoredRecord })
    return undefined
  }

  function take({ key, number, value, problem }: JsonItem): void {
    if (['format', 'version', 'settings'].includes(key)) head.set(key, value)
    if (number === 0 || !['notes', 'records', 'files'].includes(key)) return
    const fault = problem ?? listed(key, fieldsIn(value))
    if (fault) faults.push([fault, `item ${number} of ${key}`])
  }

  function finish(): boolean {
    if (head.get('format') !== 'etrace') return false
    if (Number(head.get('version')) > ARCHIVE_VERSION)
      throw new Unreadable('written by a newer etrace; update this one')
    for (const [reason, where] of faults) harvest.skip(file.label, reason, where)
    harvest.archives.push({ ...archive, settings: fieldsIn(head.get('settings')) })
    return true
  }

  return { take, finish }
}
