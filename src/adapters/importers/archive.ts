/** etrace's own JSON export. It is checked in a first pass, and read again as it is restored, so none of it is held. */
import { isDay } from '../../core/days.ts'
import { ARCHIVE_VERSION, isArchivedFile } from '../../features/exports/archive.ts'
import { type Erasure, forgottenLog } from '../../features/forget/log.ts'
import type { ArchivedNote } from '../../features/imports/restore.ts'
import type { ArchivedRecord } from '../../features/imports/restore-records.ts'
import { LOGS } from '../../features/logs.ts'
import type { StoredRecord } from '../../journal/journal.ts'
import { type Fields, fieldsIn, textIn } from './fields.ts'
import type { Archive, Harvest } from './harvest.ts'
import { type JsonItem, jsonItems } from './json-items.ts'
import { type SourceFile, textChunks, Unreadable } from './source.ts'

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

// Each of these gives the item, or says what is wrong with it.

function noteIn(item: Fields): ArchivedNote | string {
  const [date, bytes] = [textIn(item.date), bytesIn(item)]
  return isDay(date) && bytes ? { date, bytes } : 'a note needs a "date" as YYYY-MM-DD and its "text"'
}

function recordIn(item: Fields): ArchivedRecord | string {
  const log = LOGS.find(({ name }) => name === item.log)
  if (!log) return `this etrace has no log named ${JSON.stringify(textIn(item.log))}; update it`
  if (!log.schema().safeParse(item.record).success) return `not a readable record of data/${log.name}.jsonl`
  return { log, record: item.record as StoredRecord }
}

function filePartIn(item: Fields): FilePart | string {
  const [path, bytes] = [textIn(item.path), bytesIn(item)]
  return bytes && isArchivedFile(path)
    ? { path, part: Number(item.part ?? 1), more: item.more === true, bytes }
    : `${JSON.stringify(path)} is no file of a journal`
}

const READERS = { notes: noteIn, records: recordIn, files: filePartIn }

async function* itemsOf<T>({ file }: Archive, list: string, read: (item: Fields) => T | string): AsyncGenerator<T> {
  for await (const { value } of jsonItems(textChunks(file), list)) {
    const item = read(fieldsIn(value))
    if (typeof item !== 'string') yield item
  }
}

export const archivedNotes = (archive: Archive) => itemsOf(archive, 'notes', noteIn)
export const archivedRecords = (archive: Archive) => itemsOf(archive, 'records', recordIn)
export const fileParts = (archive: Archive) => itemsOf(archive, 'files', filePartIn)

/** Takes a JSON file's items, in whatever order its members are. Only `finish` can tell whether it was an export. */
export function archiveReader(file: SourceFile, harvest: Harvest) {
  let size = 0
  const erasures: Erasure[] = []
  const head = new Map<string, unknown>()
  const faults: [reason: string, where: string][] = []

  function take({ key, number, value }: JsonItem): void {
    if (['format', 'version', 'settings'].includes(key)) head.set(key, value)
    if (number === 0 || (key !== 'notes' && key !== 'records' && key !== 'files')) return
    const item = READERS[key](fieldsIn(value))
    if (typeof item === 'string') faults.push([item, `item ${number} of ${key}`])
    else if (key !== 'files') size += 1
    if (typeof item !== 'string' && 'log' in item && item.log === forgottenLog) erasures.push(item.record as Erasure)
    if (key === 'notes' && typeof item !== 'string') harvest.tally(file.label)
  }

  function finish(): boolean {
    if (head.get('format') !== 'etrace') return false
    if (Number(head.get('version')) > ARCHIVE_VERSION)
      throw new Unreadable('written by a newer etrace; update this one')
    for (const [reason, where] of faults) harvest.skip(file.label, reason, where)
    harvest.archives.push({ file, size, erasures, settings: fieldsIn(head.get('settings')) })
    return true
  }

  return { take, finish }
}
