/** A file of the person's, copied into the journal for a line to link to. */
import { readFileSync } from 'node:fs'
import { basename, posix } from 'node:path'
import type { Day } from '../core/days.ts'
import { EtraceError } from '../core/errors.ts'
import { sha256 } from '../core/hash.ts'
import type { Transaction } from '../journal/journal.ts'
import { statIfAny } from '../store/disk.ts'

/** The copy is part of the line's transaction, which holds it in memory. */
const LIMIT = 50_000_000

/** A name that needs no quoting in a link, and that every file system takes. */
export function attachmentPath(day: Day, name: string, suffix = ''): string {
  const plain = (part: string, length: number) =>
    [...part.normalize('NFC').replace(/[^\p{L}\p{N}_-]+/gu, '-')].slice(0, length).join('')
  const { name: stem, ext } = posix.parse(name)
  return `attachments/${day.slice(0, 4)}/${day.slice(5, 7)}/${plain(stem, 48) || 'file'}${suffix}${ext && `.${plain(ext.slice(1), 10)}`}`
}

/** Stages the copy, and gives its path in the folder and the Markdown that links to it from the day's note. */
export function attach(tx: Transaction, day: Day, file: string): { path: string; link: string } {
  const stat = statIfAny(file)
  if (!stat?.isFile()) throw new EtraceError('not_found', `attach: ${file} is no file`, 'check its path')
  if (stat.size > LIMIT)
    throw new EtraceError('invalid_input', `attach: ${file} is over the limit of 50 MB`, 'link to it instead')
  const [bytes, name] = [readFileSync(file), basename(file)]
  const isTaken = tx.readFile(attachmentPath(day, name))?.equals(bytes) === false
  const path = attachmentPath(day, name, isTaken ? `-${sha256(bytes).slice(0, 8)}` : '')
  if (!tx.readFile(path)) tx.writeFile(path, bytes)
  const isPicture = /\.(avif|gif|heic|jpe?g|png|svg|webp)$/i.test(path)
  const target = posix.relative(posix.dirname(`/${tx.notePath(day)}`), `/${path}`)
  return { path, link: `${isPicture ? '!' : ''}[${posix.basename(path)}](${target})` }
}
