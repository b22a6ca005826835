/** One rule, from the question that led to it to its latest use. */
import { addDays } from '../../core/days.ts'
import type { Journal } from '../../journal/journal.ts'
import { requireRule } from '../rules/lookup.ts'
import { readRules } from '../rules/rules.ts'
import { decisionLog, decisionsBetween, findDecision } from './decisions.ts'
import { feedbackStates, findFeedback } from './feedback.ts'
import { findQuestion } from './questions.ts'
import { countProofs, isApplied, proofOf, receiptsBetween, speaksFor } from './receipts.ts'

export function storyOf(folder: Journal, id: string) {
  const book = readRules(folder)
  const rule = requireRule(book, id)
  const decision = rule.decision_id
    ? findDecision(folder, rule.decision_id)
    : decisionsBetween(folder).find(({ rule_changes }) => rule_changes.some(({ rule_id }) => rule_id === id))
  const source = rule.source_feedback_id ? findFeedback(folder, rule.source_feedback_id) : undefined
  const question = source?.question_id ? findQuestion(folder, source.question_id) : undefined
  // Ids that the Python etrace made carry the UTC date, which may be a day behind.
  const uses = receiptsBetween(folder, decision && addDays(decisionLog.dayOf(decision), -1))
    .filter((receipt) => speaksFor(receipt, rule, decision?.id))
    .map((receipt) => ({ ...receipt, proof: proofOf(receipt), date: folder.clock.dayOf(receipt.recorded_at) }))
  return {
    rule,
    question: question ?? null,
    feedback: source ? { ...source, state: feedbackStates(folder).get(source.id) } : null,
    decision: decision ? { ...decision, date: folder.clock.dayOf(decision.decided_at) } : null,
    replaced: book.rules.filter((other) => other.superseded_by === id),
    replaced_by: book.rules.find((other) => other.id === rule.superseded_by) ?? null,
    uses,
    applied: countProofs(uses.filter(isApplied)),
  }
}
