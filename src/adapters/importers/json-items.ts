/**
 * Cuts a JSON object into its members, and its lists into their items, as it streams past. JSON.parse reads each piece,
 * so a file of any size fits in memory, and a broken item costs only itself.
 */
import { isUtf8 } from 'node:buffer'
import { LIMITS, sizeText } from './limits.ts'
import { NOT_UTF8, Unreadable } from './source.ts'

export interface JsonItem {
  /** The member that it is, or that it is listed in. */
  key: string
  /** Its place in the list, from 1; 0 for a member that is no list. */
  number: number
  value?: unknown
  problem?: string
}

type Piece = Pick<JsonItem, 'value' | 'problem'>

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN, CLOSE] = Buffer.from('"\\,:[]{}')
const MAX_ITEM = 4 * LIMITS.entryBytes

function parsed(bytes: Buffer): Piece | undefined {
  if (!isUtf8(bytes)) return { problem: NOT_UTF8 }
  const text = bytes.toString()
  try {
    return text.trim() === '' ? undefined : { value: JSON.parse(text) }
  } catch {
    return { problem: 'not valid JSON' }
  }
}

/** Returns a function that takes the next chunk and gives the items that end in it. */
function splitter(only?: string) {
  const state = { depth: 0, inString: false, escaped: false, inList: false, ended: false, key: '', number: 0 }
  let held: Buffer[] = []
  let heldBytes = 0

  function feed(chunk: Buffer): JsonItem[] {
    const items: JsonItem[] = []
    let start = 0
    const take = (end: number): Piece | undefined => {
      const tooLarge = heldBytes > MAX_ITEM && { problem: `larger than ${sizeText(MAX_ITEM)}` }
      const unwanted = state.inList && only !== undefined && state.key !== only
      const piece = unwanted ? undefined : tooLarge || parsed(Buffer.concat([...held, chunk.subarray(start, end)]))
      held = []
      heldBytes = 0
      start = end + 1
      return piece
    }
    const emit = (end: number) => {
      const piece = take(end)
      if (piece && (only ?? state.key) === state.key)
        items.push({ key: state.key, number: state.inList ? ++state.number : 0, ...piece })
    }
    let { inString, escaped } = state
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] ?? 0
      if (inString) {
        if (escaped) escaped = false
        else if (byte === BACKSLASH) escaped = true
        else if (byte === QUOTE) inString = false
      } else if (state.depth === 0) {
        start = at + 1
        if (byte === OPEN && !state.ended) state.depth = 1
        else if (byte === 0 || byte >= 0xfe) throw new Unreadable(NOT_UTF8)
        else if (byte > 0x20 && byte < 0x80)
          throw new Unreadable(
            state.ended
              ? 'has more text after the end of its JSON'
              : 'not a JSON object, which begins with {; remove what stands before it',
          )
      } else if (byte === QUOTE) inString = true
      else if (byte === COLON && state.depth === 1) state.key = String(take(at)?.value)
      else if (byte === COMMA && state.depth === (state.inList ? 2 : 1)) emit(at)
      else if (byte === OPEN || byte === OPEN_LIST) {
        if (++state.depth > 2 || byte === OPEN) continue
        take(at)
        Object.assign(state, { inList: true, number: 0 })
      } else if ((byte === CLOSE || byte === CLOSE_LIST) && --state.depth === (state.inList ? 1 : 0)) {
        emit(at)
        Object.assign(state, { inList: false, ended: state.depth === 0 })
      }
    }
    Object.assign(state, { inString, escaped })
    heldBytes += chunk.length - start
    if (heldBytes <= MAX_ITEM) held.push(chunk.subarray(start))
    return items
  }
  return { state, feed }
}

/** With `only`, it gives the items of that member, and spares itself the parsing of other lists. */
export async function* jsonItems(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  only?: string,
): AsyncGenerator<JsonItem> {
  const { state, feed } = splitter(only)
  for await (const chunk of chunks) yield* feed(chunk)
  if (state.ended) return
  const where = state.number > 0 ? ` after item ${state.number} of "${state.key}"` : ''
  throw new Unreadable(state.depth === 0 ? 'empty' : `its JSON is broken or cut short${where}; export it again`)
}
