/** The file that an export goes to. It is never one of the journal's own. */
import { closeSync, existsSync, fsyncSync, openSync, readSync, realpathSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { EtraceError } from '../../core/errors.ts'
import { PART_BYTES } from '../../features/exports/archive.ts'
import type { Journal } from '../../journal/journal.ts'
import { resolvePath } from '../../store/settings/locate.ts'
import type { Context } from '../context.ts'

const OURS = /^(?:(?:data|presets|audits|charts|recovered|attachments|\.?etrace|\.git)\/|trace(?:\.local)?\.toml$)/i

/** The last part is the first that is not full, and may be empty. */
export function* fileParts(path: string): Generator<Buffer> {
  const file = openSync(path, 'r')
  try {
    for (let length = PART_BYTES; length === PART_BYTES; ) {
      const part = Buffer.allocUnsafe(PART_BYTES)
      length = readSync(file, part)
      yield part.subarray(0, length)
    }
  } finally {
    closeSync(file)
  }
}

/** The real paths of the file and of the journal folder. */
export function outputPath(context: Context, folder: Journal, out: string): { path: string; root: string } {
  const refuse = (cause: string, hint: string) => new EtraceError('invalid_input', `out: ${out} ${cause}`, hint)
  if (out === '-') throw refuse('is not a file', 'name one: standard output carries the result')
  const given = resolvePath(out, context.cwd, context.env)
  const present = statSync(given, { throwIfNoEntry: false })
  if (present && !present.isFile()) throw refuse('is not a file', `name one, such as ${join(out, 'journal.json')}`)
  if (!existsSync(dirname(given))) throw refuse('is in a folder that does not exist', 'make that folder first')
  const path = present ? realpathSync(given) : join(realpathSync(dirname(given)), basename(given))
  const root = realpathSync(folder.root)
  const inside = relative(root, path).replaceAll(sep, '/')
  if (OURS.test(inside) || folder.dayOfPath(inside))
    throw refuse('is a place that the journal itself uses', 'write it somewhere outside the journal folder')
  return { path, root }
}

export function writePieces(
  path: string,
  pieces: Iterable<string>,
  encode = (text: string): Buffer => Buffer.from(text),
): void {
  const file = openSync(path, 'wx', 0o600)
  try {
    let waiting = ''
    for (const piece of pieces) {
      waiting += piece
      if (waiting.length < 65_536) continue
      writeFileSync(file, encode(waiting))
      waiting = ''
    }
    writeFileSync(file, encode(waiting))
    fsyncSync(file)
  } finally {
    closeSync(file)
  }
}
