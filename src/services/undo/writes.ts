/** The history of writes, as `undo` reads and shows it. */
import { EtraceError } from '../../core/errors.ts'
import { groupBy } from '../../core/order.ts'
import { parseNote } from '../../document/note.ts'
import { ownLines } from '../../features/merge/privacy.ts'
import type { Journal } from '../../journal/journal.ts'
import { bytesOf, type FileChange, type Part, partsIn } from '../../store/history.ts'
import { HISTORY } from '../../store/layout.ts'
import { parseLine } from '../../store/log-source.ts'

export interface PastWrite {
  id: number
  undoes?: number
  /** The undo that has taken it back, and has not been taken back itself. */
  undoneBy?: number
  /** False for an undo, and true again for the undo of one. */
  isForward: boolean
  files: string[]
}

/** Oldest first. */
export function pastWrites(folder: Journal): PastWrite[] {
  const writes = new Map<number, PastWrite>()
  for (const [key, parts] of groupBy(partsIn(folder.listFiles(HISTORY)), (part) => String(part.id))) {
    const [id, undoes] = [Number(key), parts[0]?.undoes]
    const isForward = undoes === undefined || writes.get(undoes)?.isForward === false
    writes.set(id, { id, undoes, isForward, files: parts.map(({ name }) => `${HISTORY}/${name}`) })
  }
  for (const { id, undoes = 0, undoneBy } of [...writes.values()].reverse()) {
    const target = writes.get(undoes)
    if (target && undoneBy === undefined) target.undoneBy = id
  }
  return [...writes.values()]
}

export function partsOf(folder: Journal, { files }: PastWrite): Part[] {
  return files.map((path) => {
    const value = parseLine(String(folder.readFile(path)))
    if (!value)
      throw new EtraceError('damaged', `${path}: not JSON`, 'delete that file; its write can no longer be undone')
    return value as Part
  })
}

const PATHS_SHOWN = 20
const WORDS_SHOWN = 80

/** The start of what the write added to the person's text, or took from it. */
function wordsOf({ before, after, blank }: FileChange): string | undefined {
  const [was = [], is = []] = [before ?? blank, after].map((content) =>
    ownLines(parseNote(bytesOf(content) ?? Buffer.alloc(0))).map(({ text }) => text),
  )
  const line = is.find((text) => !was.includes(text)) ?? was.find((text) => !is.includes(text))
  return line && [...Buffer.from(line, 'latin1').toString()].slice(0, WORDS_SHOWN).join('')
}

export function describeWrite(folder: Journal, write: PastWrite, withWords: boolean) {
  const parts = partsOf(folder, write)
  const changes = parts.flatMap((part) => part.changes)
  const notes = changes.filter((change): change is FileChange => folder.dayOfPath(change.path) !== undefined)
  const days = [...new Set(notes.flatMap(({ path }) => folder.dayOfPath(path) ?? []))].sort()
  const [first] = notes
  const words = withWords && first && (first.blank || (first.before && first.after)) && wordsOf(first)
  return {
    id: write.id,
    command: parts[0]?.command ?? '',
    by: parts[0]?.by ?? 'person',
    at: parts[0]?.at ?? '',
    notes: days.length,
    records: changes.reduce(
      (sum, change) => sum + ('added' in change ? change.added.length + change.removed.length : 0),
      0,
    ),
    paths: [...new Set(changes.map(({ path }) => path))].slice(0, PATHS_SHOWN),
    ...(words && { words }),
    ...(write.undoes && { undoes: write.undoes }),
    undone: write.undoneBy !== undefined,
  }
}
export type WriteRow = ReturnType<typeof describeWrite>
