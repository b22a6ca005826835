/** The FILE argument: a path, or `-` for stdin. */
import { createReadStream, statSync } from 'node:fs'
import { EtraceError } from '../core/errors.ts'
import { isObject } from '../core/fields.ts'
import type { Io } from '../core/io.ts'
import { parseJson } from '../core/json.ts'
import { resolvePath } from '../store/settings/locate.ts'
import { decodeText, INPUT_LIMIT, readText, tooLarge } from '../store/settings/text-file.ts'

async function readStream(stream: Iterable<Buffer> | AsyncIterable<Buffer>, name: string): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of stream) {
    size += chunk.length
    if (size > INPUT_LIMIT) throw tooLarge('file', name)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** A terminal's backspace can leave half a character, which is no reason to lose the entry. */
export const readTyped = async (io: Io): Promise<string> =>
  new TextDecoder().decode(await readStream(io.stdin.chunks(), 'stdin'))

export async function readInput(argument: string, io: Io): Promise<string> {
  if (argument === '-' || argument === '/dev/stdin')
    return decodeText(await readStream(io.stdin.chunks(), 'stdin'), 'file', 'stdin')
  const path = resolvePath(argument, io.cwd, io.env)
  const stat = statSync(path, { throwIfNoEntry: false })
  // A pipe or a device has no size to check beforehand.
  if (!stat?.isFIFO() && !stat?.isCharacterDevice()) return readText(path, 'file')
  return decodeText(await readStream(createReadStream(path), path), 'file', path)
}

/** A bare list stands for the field `list`. */
export function jsonInput(text: string, list?: string): Record<string, unknown> {
  const json = parseJson(text)
  if (json.problem !== undefined) throw new EtraceError('invalid_input', `json: ${json.problem}`)
  if (list && Array.isArray(json.value)) return { [list]: json.value }
  if (isObject(json.value)) return json.value
  throw new EtraceError('invalid_input', 'input: must be a JSON object')
}
