/** What `--dry-run` reports. */

import { structuredPatch } from 'diff'
import { LOGS } from '../features/logs.ts'
import { formatRules, parseRules, RULES_PATH, shownBook } from '../features/rules/rules.ts'
import type { Audience } from '../journal/journal.ts'
import { readIfAny, statIfAny } from './disk.ts'
import { logPath } from './layout.ts'
import { changedNotes } from './staged.ts'
import type { FolderTransaction } from './transaction.ts'

export interface Change {
  path: string
  action: 'create' | 'edit' | 'append' | 'remove'
  /** A unified diff, for notes and small text files. */
  diff?: string
  /** The records that a log gains. */
  records?: unknown[]
  /** The size of a file that has no diff. */
  bytes?: number
}

const SHOWN_TYPES = /\.(md|json|txt)$|^trace\.toml$/
const LARGEST_SHOWN = 200_000
/** An import may change a lifetime of notes, whose diffs nobody reads. */
const MOST_NOTE_DIFFS = 500

function unifiedDiff(before: string, after: string): string | undefined {
  const patch = structuredPatch('', '', before, after, '', '', { context: 1, maxEditLength: 2000 })
  return patch?.hunks
    .flatMap((hunk) => [`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`, ...hunk.lines])
    .join('\n')
}

export function describeChanges(tx: FolderTransaction, audience: Audience): Change[] {
  const [shown, forAgent] = [tx.seenBy(audience), audience !== 'owner']
  const notes = changedNotes(tx.staged).map(([path, { before, after }], at): Change => {
    const action = before ? 'edit' : 'create'
    if (at >= MOST_NOTE_DIFFS) return { path, action, bytes: after.bytes.length }
    const day = tx.dayOfPath(path) ?? tx.clock.today
    const [was, is] = [before, after].map((note) => shown.shownNote(day, note)?.bytes.toString())
    return { path, action, diff: unifiedDiff(was ?? '', is ?? '') }
  })
  const appends = [...tx.staged.appends].map(([path, lines]): Change => {
    const log = LOGS.find(({ name }) => logPath(name) === path)
    const records = lines.map((line) => {
      const record = JSON.parse(line)
      if (!forAgent) return record
      // A record may hold the person's words, so only their own script gets more than the ids.
      return tx.caller === 'owner' && log && !log.visibleTo ? shown.shown(log, record) : { id: record.id }
    })
    return { path, action: 'append', records }
  })
  const files = [...tx.staged.files].map(([path, file]): Change => {
    if ('removed' in file) return { path, action: 'remove' }
    const action = statIfAny(tx.absolute(path)) ? 'edit' : 'create'
    if ('scratch' in file) return { path, action, bytes: statIfAny(file.scratch)?.size }
    const isShown =
      SHOWN_TYPES.test(path) && !/^(presets|recovered|\.etrace)\//.test(path) && file.bytes.length <= LARGEST_SHOWN
    // An audit quotes receipts, which may hold words that were marked private since.
    if (!isShown || (forAgent && path !== RULES_PATH && !(path === 'trace.toml' && tx.caller === 'owner')))
      return { path, action, bytes: file.bytes.length }
    const textOf = (bytes: Buffer) =>
      forAgent && path === RULES_PATH ? formatRules(shownBook(shown, parseRules(bytes))) : bytes.toString()
    const [was = '', is = ''] = [readIfAny(tx.absolute(path)), file.bytes].map((bytes) => bytes && textOf(bytes))
    return { path, action, diff: unifiedDiff(was, is) }
  })
  return [...notes, ...appends, ...files]
}
