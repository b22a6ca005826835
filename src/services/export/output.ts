/** The file that an export goes to. It appears whole or not at all, and never in place of something that matters. */
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { EtraceError } from '../../core/errors.ts'
import { PART_BYTES } from '../../features/exports/archive.ts'
import { BOOK_START } from '../../features/exports/book.ts'
import { CSV_START } from '../../features/exports/csv.ts'
import type { Journal } from '../../journal/journal.ts'
import { notePaths } from '../../journal/paths.ts'
import { resolvePath } from '../../store/settings/locate.ts'
import type { Context } from '../context.ts'

const OURS = /^(?:(?:data|presets|audits|charts|recovered|attachments|\.etrace|\.git)\/|trace(?:\.local)?\.toml$)/i

/** The last part is the first that is not full, and may be empty. */
export function* fileParts(path: string, size = PART_BYTES): Generator<Buffer> {
  const file = openSync(path, 'r')
  try {
    for (let length = size; length === size; ) {
      const part = Buffer.allocUnsafe(size)
      length = readSync(file, part)
      yield part.subarray(0, length)
    }
  } finally {
    closeSync(file)
  }
}

function isReplaceable(path: string): boolean {
  const [head] = fileParts(path, 100)
  const text = head?.toString() ?? ''
  return text === '' || text.startsWith('{"format":"etrace"') || text.startsWith(CSV_START) || BOOK_START.test(text)
}

/** The real paths of the file and of the journal folder. */
export function outputPath(
  context: Context,
  folder: Journal,
  out: string,
  force = false,
): { path: string; root: string } {
  const refuse = (cause: string, hint: string) => new EtraceError('invalid_input', `out: ${out} ${cause}`, hint)
  if (out === '-') throw refuse('is not a file', 'name one: standard output carries the result')
  const given = resolvePath(out, context.cwd, context.env)
  const present = statSync(given, { throwIfNoEntry: false })
  if (present && !present.isFile()) throw refuse('is not a file', `name one, such as ${join(out, 'journal.json')}`)
  if (!existsSync(dirname(given))) throw refuse('is in a folder that does not exist', 'make that folder first')
  const path = present ? realpathSync(given) : join(realpathSync(dirname(given)), basename(given))
  const root = realpathSync(folder.root)
  const inside = relative(root, path).replaceAll(sep, '/')
  if (OURS.test(inside) || notePaths(folder.settings.note_path).dayOf(inside))
    throw refuse('is a place that the journal itself uses', 'write it somewhere outside the journal folder')
  if (present && !force && !isReplaceable(path))
    throw refuse('exists, and is not an earlier export', 'choose another name, or replace it with --force')
  return { path, root }
}

/** Returns the number of bytes. */
export function writeWhole(path: string, pieces: Iterable<string>): number {
  const temp = join(dirname(path), `.tmp-etrace-${process.pid}-export`)
  const file = openSync(temp, 'wx', 0o600)
  try {
    let waiting = ''
    for (const piece of pieces) {
      waiting += piece
      if (waiting.length < 65_536) continue
      writeFileSync(file, waiting)
      waiting = ''
    }
    writeFileSync(file, waiting)
    fsyncSync(file)
    renameSync(temp, path)
    return statSync(path).size
  } finally {
    closeSync(file)
    rmSync(temp, { force: true })
  }
}
