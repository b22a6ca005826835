/** Holds drafts compressed between reading and writing, so that memory does not grow with a diary's text. */
import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { Content, Draft } from '../../features/imports/entry.ts'

const MOST_LOOSE_CHARACTERS = 4_000_000

export function createShelf() {
  const packed = new Map<string, Buffer[]>()
  const loose = new Map<string, string[]>()
  /** An attachment's content is a way to read it, which no JSON can hold. */
  const contents: Content[] = []
  let looseCharacters = 0

  function pack(): void {
    for (const [box, lines] of loose) packed.get(box)?.push(Buffer.from(deflateRawSync(lines.join('\n'), { level: 1 })))
    loose.clear()
    looseCharacters = 0
  }

  function put(box: string, draft: Draft): void {
    const attachments = draft.attachments?.map((each) => ({
      ...each,
      content: each.content && contents.push(each.content) - 1,
    }))
    const line = JSON.stringify({ ...draft, attachments })
    if (!packed.has(box)) packed.set(box, [])
    if (!loose.get(box)?.push(line)) loose.set(box, [line])
    looseCharacters += line.length
    if (looseCharacters > MOST_LOOSE_CHARACTERS) pack()
  }

  /** Empties a box, in the order in which it was filled. */
  function* take(box: string): Generator<Draft> {
    const [parts = [], last = []] = [packed.get(box), loose.get(box)]
    packed.delete(box)
    loose.delete(box)
    for (const part of [...parts, last]) {
      for (const line of Array.isArray(part) ? part : inflateRawSync(part).toString().split('\n')) {
        const draft = JSON.parse(line)
        for (const attachment of draft.attachments ?? []) attachment.content = contents[attachment.content]
        yield draft
      }
    }
  }

  return { put, take, contents, boxes: () => [...packed.keys()].sort() }
}
