/**
 * `.etrace/undo/`: what each of this machine's recent writes changed. A write is one call, and has a file for each of its
 * transactions, stored in that very commit: `12-1.json`, or `13-1-undoes-12.json`.
 */
import { isUtf8 } from 'node:buffer'
import { relative } from 'node:path'
import { readIfAny, statIfAny } from './disk.ts'
import { HISTORY, NOTE_PATHS, PRIVATE } from './layout.ts'
import { changedNotes } from './staged.ts'
import type { FolderTransaction } from './transaction.ts'

export type Writer = 'person' | 'agent' | 'job'

/** One call. Its transactions share the object, and the first gives it its id. */
export interface Write {
  command: string
  by: Writer
  id?: number
  undoes?: number
}

/** A file that came in whole, such as a photo, is known by its `size` while in place, and is `kept` here while undone. */
export type Content = string | { base64: string } | { size: number } | { kept: string }

export interface FileChange {
  path: string
  before?: Content
  after?: Content
  /** The template that a new note was made from. */
  blank?: string
}

export interface LogChange {
  path: string
  added: string[]
  removed: string[]
}

export interface Part {
  command: string
  by: Writer
  at: string
  changes: (FileChange | LogChange)[]
}

/** An undo is never dropped, since it holds the words that it took back. */
const WRITES_KEPT = 100
/** Their work cannot be taken back, or is undone by other means. */
const UNRECORDED = ['', 'init', 'checkpoint', 'validate']
const LOG = /^data\/[^/]+\.jsonl$/

/** A record of what has left the folder stays true, whatever is undone. */
const isLasting = (path: string, line: string) =>
  ['data/notion.jsonl', 'data/undone.jsonl'].includes(path) ||
  (path === 'data/notifications.jsonl' && /"channel": ?"email"/.test(line))

export const contentOf = (bytes: Buffer): Content =>
  isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString('base64') }

export function bytesOf(content: Content | undefined): Buffer | undefined {
  if (typeof content === 'string') return Buffer.from(content)
  return content && 'base64' in content ? Buffer.from(content.base64, 'base64') : undefined
}

export function partsIn(names: string[]): { name: string; id: number; part: number; undoes?: number }[] {
  const parts = names.flatMap((name) => {
    const [, id, part, undoes] = /^(\d+)-(\d+)(?:-undoes-(\d+))?\.json$/.exec(name) ?? []
    return id ? { name, id: Number(id), part: Number(part), undoes: undoes ? Number(undoes) : undefined } : []
  })
  return parts.sort((a, b) => a.id - b.id || a.part - b.part)
}

function logChange(tx: FolderTransaction, path: string): LogChange[] {
  const linesOf = (bytes: Buffer | undefined) => new Set(bytes?.toString().split(/\r?\n/).filter(Boolean))
  const [was, is] = tx.staged.files.has(path)
    ? [linesOf(readIfAny(tx.absolute(path))), linesOf(tx.readFile(path))]
    : [new Set<string>(), new Set(tx.staged.appends.get(path))]
  const added = [...is].filter((line) => !was.has(line) && !isLasting(path, line))
  const removed = [...was].filter((line) => !is.has(line))
  return added.length + removed.length > 0 ? [{ path, added, removed }] : []
}

function fileChanges(tx: FolderTransaction): FileChange[] {
  return [...tx.staged.files].flatMap(([path, file]): FileChange | [] => {
    const source = 'scratch' in file ? relative(tx.root, file.scratch) : ''
    if (path.startsWith(`${HISTORY}/`) && source) return { path: source, before: { kept: path } }
    if (LOG.test(path) || path.startsWith(`${PRIVATE}/`) || path.startsWith(NOTE_PATHS)) return []
    const was = readIfAny(tx.absolute(path))
    const before = was && contentOf(was)
    if ('scratch' in file && !was) return { path, after: { size: statIfAny(file.scratch)?.size ?? 0 } }
    const is = tx.readFile(path)
    return { path, before, after: is && contentOf(is) }
  })
}

function changesOf(tx: FolderTransaction): Part['changes'] {
  const notes = changedNotes(tx.staged).map(([path, { before, after, edits }]): FileChange => {
    const [first, second] = edits
    const blank = !before && second && first?.op === 'create' ? first.text : undefined
    return { path, before: before && contentOf(before.bytes), after: contentOf(after.bytes), blank }
  })
  const logs = new Set([...tx.staged.appends.keys(), ...tx.staged.files.keys()].filter((path) => LOG.test(path)))
  return [...notes, ...[...logs].flatMap((path) => logChange(tx, path)), ...fileChanges(tx)]
}

/** Stages the record of what the transaction has staged. */
export function recordWrite(tx: FolderTransaction, write: Write): void {
  if (UNRECORDED.includes(write.command)) return
  const changes = changesOf(tx)
  if (changes.length === 0 && write.undoes === undefined) return
  const parts = partsIn(tx.listFiles(HISTORY))
  write.id ??= (parts.at(-1)?.id ?? 0) + 1
  const { id, command, by, undoes } = write
  const number = parts.filter((part) => part.id === id).length + 1
  const part: Part = { command, by, at: tx.clock.timestamp, changes }
  tx.writeFile(`${HISTORY}/${id}-${number}${undoes ? `-undoes-${undoes}` : ''}.json`, JSON.stringify(part))
  for (const old of parts) if (old.id <= id - WRITES_KEPT && !old.undoes) tx.removeFile(`${HISTORY}/${old.name}`)
}
