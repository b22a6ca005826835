/** Cuts a feedback block into entries. Their ids must be the Python etrace's, or old feedback would be stored again. */
import type { Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { wordingOf } from '../../document/wording.ts'

export interface Entry {
  id: string
  text: string
  content_hash: string
  question_id: string | null
  entry_index: number
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: Python ends lines at these
const LINE_END = /\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/
// biome-ignore lint/suspicious/noControlCharactersInRegex: Python takes U+001F for white space, and not U+FEFF
const WRITTEN = /[^\s\x1f]|\ufeff/

/** `[Q-20260302-1]`, also as people type it: in lower case, after a bullet, escaped or in Chinese brackets. */
export const QUESTION_TAG = /^\s*(?:[-*+] +)?\\?[[【［] ?[Qq](-[\w.:-]+) ?\\?[\]】］]/

export function questionIdIn(text: string): string | null {
  const rest = QUESTION_TAG.exec(text)?.[1]
  return rest ? `Q${rest}` : null
}

function withoutHints(body: string): string {
  const end = /-->[ \t]*(?:\r?\n)?/g
  let kept = ''
  let from = 0
  for (let start = body.indexOf('<!-- hint:'); start >= 0; start = body.indexOf('<!-- hint:', from)) {
    end.lastIndex = start
    if (!end.test(body)) break
    kept += body.slice(from, start)
    from = end.lastIndex
  }
  return kept + body.slice(from)
}

/** Each run of lines that are not blank is an entry, with its spaces kept. `body` is the text below the heading. */
export function entriesIn(day: Day, body: string): Entry[] {
  const runs: string[][] = [[]]
  for (const line of withoutHints(body).split(LINE_END)) {
    if (WRITTEN.test(line)) runs.at(-1)?.push(line)
    else if (runs.at(-1)?.length) runs.push([])
  }
  return runs
    .filter((lines) => lines.length > 0)
    .map((lines, entry_index) => {
      const text = lines.join('\n')
      const content_hash = sha256(text)
      const id = `${day}:feedback:${content_hash.slice(0, 12)}`
      return { id, text, content_hash, question_id: questionIdIn(text), entry_index }
    })
}

const squeezed = ({ text }: { text: string }) => wordingOf(text).replaceAll(' ', '')

/** How many from the start of each list say the same together. A formatter may split an entry, or join two. */
function sameOpening(entries: string[], records: string[]): [number, number] | undefined {
  let [ours, theirs, taken, matched] = [entries[0] ?? '', records[0] ?? '', 1, 1]
  while (ours !== theirs) {
    if (theirs.startsWith(ours) && taken < entries.length) ours += entries[taken++]
    else if (ours.startsWith(theirs) && matched < records.length) theirs += records[matched++]
    else return undefined
  }
  return [taken, matched]
}

/** The entries, with the ids of the records that are `gone` from the note in place of those that only a formatter changed. */
export function asStored(
  entries: Entry[],
  gone: { id: string; text: string }[],
  isKnown: (id: string) => boolean,
): Entry[] {
  if (gone.length === 0) return entries
  const said = entries.map(squeezed)
  const left = gone.map((record) => ({ id: record.id, said: squeezed(record) }))
  const result: Entry[] = []
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at] as Entry
    const ids = [entry.id]
    // A blank line above an answer is the person's doing, and makes it an entry of its own.
    const stop = entries.findIndex((next, index) => index > at && next.question_id !== null)
    for (const [start, record] of isKnown(entry.id) ? [] : left.entries()) {
      if (!record.said.startsWith(said[at] ?? '') && !said[at]?.startsWith(record.said)) continue
      const counts = sameOpening(
        said.slice(at, stop < 0 ? undefined : stop),
        left.slice(start).map((each) => each.said),
      )
      if (!counts) continue
      ids.splice(0, 1, ...left.splice(start, counts[1]).map(({ id }) => id))
      at += counts[0] - 1
      break
    }
    result.push(...ids.map((id) => ({ ...entry, id })))
  }
  return result
}
