/** A long result reaches a model in parts. It is kept whole meanwhile, since a write cannot be run again for the rest. */
import { EtraceError } from '../../core/errors.ts'
import { sha256 } from '../../core/hash.ts'

/** In UTF-8 bytes, which follow a model's tokens more closely than characters do. */
const PAGE_BYTES = 24_000
/** What a part's other fields take at most. */
const WRAPPER_BYTES = 250
const RESULTS_KEPT = 8

const kept = new Map<string, string[]>()

/** A part is sent as a JSON string, where each quote and backslash takes two bytes. */
function partsOf(text: string): string[] {
  const parts = ['']
  let bytes = WRAPPER_BYTES
  for (const character of text) {
    const size = character === '"' || character === '\\' ? 2 : Buffer.byteLength(character)
    if (bytes + size > PAGE_BYTES) {
      parts.push('')
      bytes = WRAPPER_BYTES
    }
    parts[parts.length - 1] += character
    bytes += size
  }
  return parts
}

export function readPart(cursor: string): object {
  const [key = '', number] = cursor.split(':')
  const [parts, part] = [kept.get(key), Number(number)]
  const text = parts?.[part - 1]
  if (!parts || text === undefined) {
    throw new EtraceError('not_found', 'cursor: no such part is kept', 'give a next_cursor as it came, or read again')
  }
  const next_cursor = part < parts.length ? `${key}:${part + 1}` : null
  const remark = next_cursor ? 'One part of a long JSON result. Give next_cursor to read_more for the next.' : undefined
  return { part, parts: parts.length, next_cursor, remark, text }
}

/** The result itself, or its first part if it is too long. */
export function paged(result: object): object {
  const text = JSON.stringify(result)
  if (Buffer.byteLength(text) <= PAGE_BYTES) return result
  const key = sha256(text).slice(0, 12)
  kept.delete(key)
  kept.set(key, partsOf(text))
  for (const old of [...kept.keys()].slice(0, -RESULTS_KEPT)) kept.delete(old)
  return readPart(`${key}:1`)
}
