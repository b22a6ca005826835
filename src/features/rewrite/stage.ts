/** Works out a rewrite of AI blocks across notes, and changes none of them. */

import type { Day } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { sha256 } from '../../core/hash.ts'
import { applyEdit } from '../../document/edit.ts'
import { AI_BLOCKS, type AiKey, blockText, holdsMarker, type Note, normalText } from '../../document/note.ts'
import { UNCLOSED_HINT, unclosedIn, unclosedProblem } from '../../document/unclosed.ts'
import { personsPassages } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { describeBreach, testRules } from '../loop/enforce.ts'
import { findMatches, mayMatch } from '../patterns/match.ts'
import type { Pattern } from '../patterns/pattern.ts'
import { type Replacement, replaceMatches } from '../patterns/replace.ts'
import type { Edit } from './edits.ts'

export interface Rewrite {
  pattern: Pattern
  replacement: Replacement
  keys: readonly AiKey[]
  from?: Day
  to?: Day
}

export interface PlannedNote {
  date: Day
  count: number
  before: Note
  after: Note
  blocks: Edit[number]['blocks']
}

const MOST_PROBLEMS = 10
/** Ten years of them. An edit is one transaction, which holds all of its notes in memory. */
const MOST_NOTES = 3660

const figuresIn = (breach: string) => Number(/^it has (\d+)/.exec(breach)?.[1] ?? 0)
const kindOf = (breach: string) => breach.replace(/^it has \d+/, '')

/**
 * Refuses texts that break an active check. A text from before a rule may break it already; that stops a rewrite only
 * if the rewrite makes it worse, or one old note would stand in the way of every rewrite.
 */
export function requireRulesKept(folder: Journal, notes: Pick<PlannedNote, 'date' | 'before' | 'blocks'>[]): void {
  const problems = notes.flatMap(({ date, before, blocks }) =>
    blocks.flatMap(({ key, text }) => {
      const old = testRules(folder, key.slice(3), blockText(before, key))
      return testRules(folder, key.slice(3), text).flatMap(({ rule, breaches }, at) => {
        const isNew = (breach: string) =>
          !old[at]?.breaches.some((was) => kindOf(was) === kindOf(breach) && figuresIn(was) >= figuresIn(breach))
        const added = breaches.filter(isNew)
        return added.length > 0
          ? `with: the ${key.slice(3)} of ${date} ${describeBreach(folder, { rule, breaches: added })}`
          : []
      })
    }),
  )
  if (problems.length === 0) return
  const more = problems.length > MOST_PROBLEMS ? [`with: and ${problems.length - MOST_PROBLEMS} more`] : []
  const hint = 'choose another replacement, or leave those blocks out with --block, --from or --to'
  throw new EtraceError('rule_broken', [...problems.slice(0, MOST_PROBLEMS), ...more], hint)
}

export function planRewrite(folder: Journal, { pattern, replacement, keys, from, to }: Rewrite) {
  const notes: PlannedNote[] = []
  const left = { persons_text: 0, other_blocks: 0, withheld_notes: 0 }
  for (const date of folder.noteDays(from, to)) {
    const [before, seen] = [folder.whole.note(date), folder.note(date)]
    if (!before || !seen) continue
    if (seen !== before) left.withheld_notes += 1
    if (!mayMatch(pattern, seen.bytes.toString())) continue
    for (const { text } of personsPassages(seen)) left.persons_text += findMatches(pattern, text).length
    const planned: PlannedNote = { date, count: 0, before, after: before, blocks: [] }
    for (const key of AI_BLOCKS) {
      const old = blockText(seen, key)
      const { text, count } = replaceMatches(pattern, replacement, old)
      if (count === 0) continue
      if (!keys.includes(key) || old !== blockText(before, key)) {
        left.other_blocks += count
        continue
      }
      if (holdsMarker(text)) throw new EtraceError('invalid_input', 'with: would put a "<!-- trace:" marker in a block')
      if (!unclosedIn(old)) refuseIfAny(unclosedProblem(`with: on ${date}`, text), UNCLOSED_HINT)
      planned.count += count
      planned.blocks.push({ key, text: normalText(text) })
      planned.after = applyEdit(planned.after, { op: 'set', key, heading: '', text })
    }
    const [problem] = before.problems
    if (planned.count > 0 && problem) {
      folder.warn(`${folder.notePath(date)} is left out: line ${problem.line}: ${problem.message}`)
    } else if (planned.count > 0) notes.push(planned)
    if (notes.length > MOST_NOTES) {
      const hint = `rewrite in parts: first with --to ${notes.at(-2)?.date}, then with --from ${date}`
      throw new EtraceError('invalid_input', `pattern: one edit may change ${MOST_NOTES} notes, and this is more`, hint)
    }
  }
  requireRulesKept(folder, notes)
  return { notes, left }
}

export const editOf = (notes: PlannedNote[]): Edit =>
  notes.map(({ date, before, blocks }) => ({ date, file_hash: sha256(before.bytes), blocks }))
