/** Cuts a JSON object into its members, and its lists into their items, as it streams past: any size fits in memory. */

import { getManyValues, isMany, none } from 'stream-chain/defs.js'
import { Assembler } from 'stream-json/core/assembler.js'
import { jsoncParser } from 'stream-json/core/jsonc/parser.js'
import type { Token } from 'stream-json/core/parser.js'
import { messageOf } from '../../core/errors.ts'
import { LIMITS, sizeText } from './limits.ts'
import { Unreadable } from './source.ts'

export interface JsonItem {
  /** The member that it is, or that it is listed in. */
  key: string
  /** Its place in the list, from 1; 0 for a member that is no list. */
  number: number
  value: unknown
}

const LONGEST_TEXT = 4 * LIMITS.entryBytes

/** With `only`, it gives the items of that member, and stops after them. */
export async function* jsonItems(
  chunks: AsyncIterable<string> | Iterable<string>,
  only?: string,
): AsyncGenerator<JsonItem> {
  // A file that was edited by hand may have comments and trailing commas.
  const parse = jsoncParser({
    streamValues: false,
    streamWhitespace: false,
    streamComments: false,
    packComments: false,
    maxPackedLength: LONGEST_TEXT,
  })
  const item = new Assembler()
  let [key, number, inObject, inList] = ['', 0, false, false]

  function tokensOf(chunk: string | typeof none): Token[] {
    try {
      const tokens = parse(chunk as string)
      return isMany(tokens) ? (getManyValues(tokens) as Token[]) : []
    } catch (error) {
      const where = number > 0 ? ` after item ${number} of "${key}"` : ''
      if (messageOf(error).includes('maxPackedLength'))
        throw new Unreadable(`holds a text of more than ${sizeText(LONGEST_TEXT)}${where}; split it`)
      throw new Unreadable(`its JSON is broken or cut short${where}; export it again`)
    }
  }

  /** The parser drops all that it has read of a piece with a fault, which must not cost the items above the fault. */
  function* tokensIn(chunk: string): Generator<Token> {
    for (let start = 0, end = 0; start < chunk.length; start = end) {
      end = chunk.indexOf('},', start) + 1 || chunk.length
      yield* tokensOf(chunk.slice(start, end))
    }
  }

  for await (const chunk of chunks) {
    for (const token of tokensIn(chunk)) {
      const between = item.depth === 0
      if (!inObject) {
        if (token.name !== 'startObject') throw new Unreadable('not a JSON object, which begins with {')
        inObject = true
      } else if (between && token.name === 'keyValue') {
        if (key === only) return
        ;[key, number] = [token.value, 0]
      } else if (between && token.name === (inList ? 'endArray' : 'startArray')) inList = !inList
      else if (!(between && token.name === 'endObject') && item.consume(token).done) {
        if (inList) number += 1
        if ((only ?? key) === key) yield { key, number, value: item.current }
      }
    }
  }
  tokensOf(none)
}
