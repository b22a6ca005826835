/** Cuts a feedback block into entries. Their ids must be the Python etrace's, or old feedback would be stored again. */
import type { Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'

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
