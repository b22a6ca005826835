/** What `validate` reports of one note. */

import { proseOf } from '../../document/markdown.ts'
import { type Note, parseNote, withLf } from '../../document/note.ts'
import { GIT_MARKER, TWO_VERSIONS_PREFIX } from '../../features/merge/marks.ts'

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

export function noteProblems(path: string, bytes: Buffer | undefined): string[] {
  if (!bytes) return []
  const note = parseNote(bytes)
  return [
    ...note.problems.map(({ line, message }) => `${path}: line ${line}: ${message}`),
    ...mergeProblems(path, note),
  ]
}
