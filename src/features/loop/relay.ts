/** Passing on what the person said in a chat, and taking it back. It never enters their notes. */
import { EtraceError } from '../../core/errors.ts'
import { sha256 } from '../../core/hash.ts'
import { normalText } from '../../document/note.ts'
import { nextId } from '../../journal/ids.ts'
import type { Transaction } from '../../journal/journal.ts'
import { retireRule } from '../rules/lookup.ts'
import { activeRules } from '../rules/rules.ts'
import { feedbackBetween, feedbackLog, feedbackStates, findFeedback, setFeedbackState } from './feedback.ts'
import { isRelayedId, RELAYED } from './relayed.ts'

export function relayFeedback(tx: Transaction, words: string) {
  const { today, timestamp } = tx.clock
  const text = normalText(words)
  const content_hash = sha256(text)
  const twin = feedbackBetween(tx, today, today).find(
    (other) => isRelayedId(other.id) && other.content_hash === content_hash,
  )
  if (twin && feedbackStates(tx).get(twin.id) === 'withdrawn')
    throw new EtraceError('conflict', `text: the person withdrew these words (${twin.id})`, 'do not relay them again')
  const feedback = twin ?? {
    id: nextId(tx, feedbackLog, RELAYED, today),
    source: 'relayed',
    refers_to_date: today,
    observed_at: timestamp,
    text,
    content_hash,
    question_id: null,
    supersedes: null,
    version: 1,
  }
  if (!twin) tx.append(feedbackLog, feedback)
  return { added: !twin, feedback }
}

const WITHDRAWN = 'the person withdrew the feedback that it was made from'

/** The rules that were made from it end with it: the person may never have asked for them. */
export function withdrawFeedback(tx: Transaction, id: string) {
  const record = findFeedback(tx, id.trim()) ?? findFeedback(tx, id.trim().toUpperCase())
  if (!record) throw new EtraceError('not_found', `id: there is no feedback ${id}`, 'run "etrace feedback list"')
  // Only the person knows whether a note that is absent was deleted.
  if (record.source === 'note' && tx.note(record.refers_to_date)) {
    const path = tx.notePath(record.refers_to_date, 'user:feedback')
    throw new EtraceError('conflict', `id: ${id} is in your own note`, `delete it from ${path}`)
  }
  if (feedbackStates(tx).get(record.id) !== 'withdrawn') setFeedbackState(tx, record, 'withdrawn')
  const retired = activeRules(tx).rules.flatMap((rule) => (rule.source_feedback_id === record.id ? rule.id : []))
  for (const rule of retired) retireRule(tx.whole, rule, WITHDRAWN)
  return { withdrawn: record.id, retired }
}

/** After a merge: one machine may have made a rule of what was withdrawn on the other. */
export function retireWithdrawn(tx: Transaction): void {
  const relayed = activeRules(tx).rules.filter(({ source_feedback_id: id }) => id && isRelayedId(id))
  for (const { id, source_feedback_id } of relayed) {
    if (feedbackStates(tx).get(source_feedback_id ?? '') !== 'withdrawn') continue
    retireRule(tx.whole, id, WITHDRAWN)
    tx.warn(`the rule ${id} is retired, since ${WITHDRAWN}`)
  }
}
