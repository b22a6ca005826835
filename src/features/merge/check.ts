/** What merging can leave behind: the checks for `validate`, and the mending of logs after a merge by git itself. */

import { lineAt } from '../../document/note.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { keepInRecovered } from '../../journal/write.ts'
import { gLog } from '../g/g.ts'
import { LOGS } from '../logs.ts'
import { formatRules, parseRules, RULES_PATH } from '../rules/rules.ts'
import { mergeLog } from './log.ts'
import { GIT_MARKER, splitGitConflicts } from './marks.ts'
import { reconcileG, reconcileXp } from './reconcile.ts'
import { mergeRules } from './rules.ts'
import { renumberTwins } from './twins.ts'

/** Only etrace's own: in another program's file, two lines with one id may be two records. */
export const isLogPath = (path: string): boolean => LOGS.some((log) => path === `data/${log.name}.jsonl`)

const NOTHING = Buffer.alloc(0)

/** The line of the first conflict that git marked in a file. */
function gitConflictLine(bytes: Buffer | undefined): number | undefined {
  if (!bytes) return undefined
  const at = bytes.subarray(0, GIT_MARKER.length).includes(GIT_MARKER) ? 0 : bytes.indexOf(`\n${GIT_MARKER}`) + 1 || -1
  return at < 0 ? undefined : lineAt({ bytes }, at)
}

/** Git's conflict markers in the logs and rules.json. A log is searched only if it has lines that are not records. */
export function dataMergeProblems(folder: Journal): string[] {
  const suspects = LOGS.filter((log) => folder.badLines(log).length > 0).map((log) => `data/${log.name}.jsonl`)
  return [...suspects, RULES_PATH].flatMap((path) => {
    const line = gitConflictLine(folder.readFile(path))
    return line ? `${path}: line ${line}: git marked a conflict; "etrace validate --repair" keeps both sides` : []
  })
}

/** Keeps the records that lost to another of the same id. */
export function keepDisplaced(tx: Transaction, path: string, lines: string[]): void {
  if (lines.length === 0) return
  const kept = keepInRecovered(
    tx,
    path.slice('data/'.length, -'.jsonl'.length),
    Buffer.from(`${lines.join('\n')}\n`, 'latin1'),
  )
  tx.warn(`${path}: two machines stored one record differently; the earlier stays, and the other is kept in ${kept}`)
}

function mendRules(tx: Transaction): string[] {
  const marked = splitGitConflicts(String(tx.readFile(RULES_PATH) ?? ''))
  if (!marked) return []
  const [ours, theirs] = [parseRules(Buffer.from(marked.ours)), parseRules(Buffer.from(marked.theirs))]
  tx.writeFile(RULES_PATH, formatRules(mergeRules({ base: { version: 0, rules: [] }, ours, theirs })))
  return [`${RULES_PATH}: the conflict that git left is resolved, and the rules of both sides are kept`]
}

const lineCount = (bytes: Buffer) => bytes.toString('latin1').match(/^[ \t]*\S/gm)?.length ?? 0

/** Takes git's markers and doubled records out of the logs and rules.json, or of those among `only`. Says what it did. */
export function mendAfterPlainMerge(tx: Transaction, only?: string[]): string[] {
  const paths = only ?? tx.listFiles('data').map((name) => `data/${name}`)
  const logs = paths.filter(isLogPath).flatMap((path) => {
    const ours = tx.readFile(path) ?? NOTHING
    const { bytes, displaced } = mergeLog({ base: NOTHING, ours, theirs: NOTHING })
    if (lineCount(bytes) === lineCount(ours)) return []
    tx.writeFile(path, bytes)
    keepDisplaced(tx, path, displaced)
    return `${path}: the markers or doubled lines that git left are gone, and every record is there once`
  })
  const mended = [...logs, ...(paths.includes(RULES_PATH) ? mendRules(tx) : [])]
  if (!paths.some(isLogPath)) return mended
  const renumbered = renumberTwins(tx)
  reconcileXp(tx)
  reconcileG(tx, [...new Set(Array.from(tx.scan(gLog), ({ date }) => date))])
  return [...mended, ...renumbered]
}
