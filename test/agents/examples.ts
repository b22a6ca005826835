/** Finds the examples in a Markdown text, and runs them as a reader would. */
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'shell-quote'
import { tempDir } from '../support/journal.ts'

/** An example gives a value of an earlier result by one of these words. */
const STAND_INS = { REVISION: 'store_revision', EDIT_ID: 'edit_id' }

export const fencesIn = (markdown) =>
  Array.from(markdown.matchAll(/^```(.*)\n([\s\S]*?)^```$/gm), ([, info, body]) => ({ info, body }))

/** The words of a command line, up to a comment or a redirection. */
export function wordsOf(line) {
  const tokens = parse(line).map((token) => (token.op === 'glob' ? token.pattern : token))
  const end = tokens.findIndex((token) => typeof token !== 'string')
  return end < 0 ? tokens : tokens.slice(0, end)
}

/** Runs each `etrace` line of the `sh` fences in order, after saving each `json NAME` fence. Returns the lines. */
export async function runExamples(journal, markdown) {
  const cwd = tempDir()
  const known = {}
  const lines = []
  for (const { info, body } of fencesIn(markdown)) {
    const file = /^\w+ (\S+\.\w+)$/.exec(info)?.[1]
    if (file) writeFileSync(join(cwd, file), body)
    if (info !== 'sh') continue
    const commands = body.replaceAll('\\\n', '').matchAll(/^etrace\b(.*?)(?: <<'(\w+)'\n([\s\S]*?)\n\2)?$/gm)
    for (const [, line, , stdin] of commands) {
      const argv = wordsOf(line).map((word) => known[STAND_INS[word]] ?? word)
      Object.assign(
        known,
        await journal.ok(argv, { cwd, stdin }).then((result) => (typeof result === 'object' ? result : {})),
      )
      lines.push(line.trim())
    }
  }
  return lines
}
