/** The files of one day, read as one note. The result is only ever read: an edit goes to the file that holds its block. */
import { lineAt, markerOf, type Note, PREAMBLE, parseNote } from './note.ts'

/** Opens the unmarked text of a further file. */
const FILE_KEY = 'user:more-file'

/** Whether a block is the top of a file, where front matter and a title may stand. */
export const opensFile = (key: string): boolean => key === PREAMBLE || key.startsWith(FILE_KEY)

/** A block that two files have is numbered the second time. This is its key without the number. */
export const baseKey = (key: string): string => key.replace(/-again-\d+$/, '')

export function joinNotes(notes: Note[]): Note | undefined {
  if (notes.length < 2) return notes[0]
  const taken = new Set<string>()
  const unique = (key: string) => {
    let free = key
    for (let number = 2; taken.has(free); number++) free = `${key}-again-${number}`
    taken.add(free)
    return free
  }
  const templateKeys: string[] = []
  const pieces = notes.flatMap(({ bytes, blocks, onlyTemplate }, at) => [
    ...blocks.flatMap(({ key, start, bodyStart, end }) => {
      const own = unique(key === PREAMBLE && at > 0 ? FILE_KEY : key)
      if (onlyTemplate?.includes(key)) templateKeys.push(own)
      if (own === key) return bytes.subarray(start, end)
      const marker = markerOf(own.replace(/^verbatim/, 'user:verbatim'))
      return [Buffer.from(`${marker}\n`), bytes.subarray(bodyStart, end)]
    }),
    Buffer.from(at < notes.length - 1 && lacksLineEnd(bytes) ? '\n' : ''),
  ])
  return { ...parseNote(Buffer.concat(pieces)), onlyTemplate: templateKeys }
}

/** Takes a joined note apart where its sidecar starts. Undefined if it does not end with one. */
export function splitSidecar({ bytes, blocks }: Note): { own: Buffer; sidecar: Buffer } | undefined {
  const last = blocks.findLastIndex(({ key }) => opensFile(key) || /^(user:journal|user:more|verbatim)/.test(key))
  const [top, first] = [blocks[last], blocks[last + 1]]
  if (!first || (top && !(opensFile(top.key) && top.bodyStart === top.end))) return undefined
  return { own: bytes.subarray(0, top?.start ?? 0), sidecar: bytes.subarray(first.start) }
}

const lacksLineEnd = (bytes: Buffer) => bytes.length > 0 && bytes.at(-1) !== 10

/** Which of the files a line of the joined note is in, and its number there. */
export function lineInFiles(notes: Note[], line: number): { file: number; line: number } {
  let [file, rest] = [0, line]
  for (const note of notes.slice(0, -1)) {
    const length = lineAt(note, note.bytes.length) - Number(!lacksLineEnd(note.bytes))
    if (rest <= length) break
    // The next file starts below the marker that opens it.
    rest -= length + 1
    file += 1
  }
  return { file, line: Math.max(1, rest) }
}
