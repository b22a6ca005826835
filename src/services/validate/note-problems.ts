/** What `validate` reports of one note. */

import { proseOf } from '../../document/markdown.ts'
import { type Note, parseNote, withLf } from '../../document/note.ts'
import { GIT_MARKER, TWO_VERSIONS_PREFIX } from '../../features/merge/marks.ts'
import type { Journal } from '../../journal/journal.ts'
import { unmarkedIn } from './unmarked.ts'

/** The places in one note where two machines' versions wait for the person to choose. */
function mergeProblems(path: string, note: Note): string[] {
  if (!note.bytes.includes(TWO_VERSIONS_PREFIX) && !note.bytes.includes(GIT_MARKER)) return []
  const text = withLf(note.bytes.toString())
  const outsideCode = proseOf(text, ['code']).split('\n')
  return text.split('\n').flatMap((line, at) => {
    const place = `${path}: line ${at + 1}`
    if (line.startsWith(TWO_VERSIONS_PREFIX))
      return `${place}: two machines changed the same line; keep the version you want, and delete the remark`
    return outsideCode[at]?.startsWith(GIT_MARKER)
      ? `${place}: git marked a conflict; run "etrace checkpoint", or if it stays, keep what you want and delete the marks`
      : []
  })
}

export const noteProblems = (path: string, note: Note): string[] => [
  ...note.problems.map(({ line, message }) => `${path}: line ${line}: ${message}`),
  ...mergeProblems(path, note),
]

/** With what the logs tell of it. */
export function fileProblems(folder: Journal, path: string): string[] {
  const [bytes, day] = [folder.readFile(path), folder.dayOfPath(path)]
  if (!bytes || !day) return []
  const note = parseNote(bytes)
  return noteProblems(path, { ...note, problems: [...note.problems, ...unmarkedIn(folder, day, note)] })
}
