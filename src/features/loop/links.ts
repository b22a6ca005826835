/** The loop's records without their prose. A lifetime of these is quick to read, and enough to follow every chain. */

import { inTimeOrder } from '../../core/order.ts'
import { defineSummary, type Journal, type Log, type StoredRecord } from '../../journal/journal.ts'
import { RULES_PATH, readRules } from '../rules/rules.ts'
import { decisionLog } from './decisions.ts'
import { feedbackLog, feedbackTime } from './feedback.ts'
import { questionLog } from './questions.ts'
import { decisionsNamedIn, reactionIn } from './reactions.ts'
import { receiptLog } from './receipts.ts'
import { isRelayedId } from './relayed.ts'

/** A reader of what `keep` takes from each record of a log. */
function linksOf<R extends StoredRecord, L>(
  log: Log<R>,
  name: string,
  keep: (record: R) => L | false,
  readsProse = false,
) {
  const summary = defineSummary({
    name,
    log,
    readsProse,
    start: () => [] as L[],
    add(links, record) {
      const link = keep(record)
      if (link) links.push(link)
    },
  })
  return (folder: Journal) => folder.summary(summary)
}

const asked = linksOf(
  questionLog,
  'asked',
  (record) => record.type === 'question' && { id: record.id, at: record.asked_at },
)

const closed = linksOf(
  questionLog,
  'closed',
  (record) =>
    (record.type === 'answered' || record.type === 'skipped') && {
      id: record.question_id,
      status: record.type,
      answer: record.feedback_id ?? null,
    },
)

export function questionLinks(folder: Journal) {
  const outcomes = new Map<string, ReturnType<typeof closed>[number]>()
  for (const outcome of closed(folder))
    if (outcome.status === 'answered' || !outcomes.has(outcome.id)) outcomes.set(outcome.id, outcome)
  return inTimeOrder(asked(folder), ({ at }) => at).map(({ id, at }) => {
    const outcome = outcomes.get(id)
    return { id, at, status: outcome?.status ?? 'open', answer: outcome?.answer }
  })
}

export const feedbackLinks = linksOf(
  feedbackLog,
  'links',
  (record) => {
    const { id, version, supersedes, text } = record
    // An agent cannot approve its own decision by relaying a yes.
    const decisions = isRelayedId(id) ? [] : decisionsNamedIn(text)
    return {
      id,
      at: feedbackTime(record),
      version,
      supersedes: supersedes ?? undefined,
      reaction: decisions.length > 0 ? { decisions, verdict: reactionIn(text) } : undefined,
    }
  },
  true,
)

const decided = linksOf(
  decisionLog,
  'decided',
  (record) =>
    record.type === 'decision' && {
      id: record.id,
      at: record.decided_at,
      version: record.rules_version,
      feedback: record.feedback_ids,
      rules: record.rule_changes.map(({ rule_id }) => rule_id),
    },
)

export const decisionLinks = (folder: Journal) => inTimeOrder(decided(folder), ({ at }) => at)

const marked = linksOf(decisionLog, 'marked', (record) => record.type === 'pending' && decisionLog.dayOf(record))

export const pendingMarks = (folder: Journal) =>
  [...new Set(marked(folder))]
    .flatMap((day) => folder.records(decisionLog, day))
    .filter((record) => record.type === 'pending')

export const receiptLinks = linksOf(receiptLog, 'receipt-links', (receipt) => {
  const { id, recorded_at, status, verified_readback, rule_version, decision_ids, proof, rule_id } = receipt
  // Feedback tells which rule a receipt is about only where it names no decision.
  const feedback_ids = decision_ids.length > 0 ? [] : receipt.feedback_ids
  return { id, recorded_at, status, verified_readback, rule_version, decision_ids, feedback_ids, proof, rule_id }
})

export const ruleLinks = (folder: Journal) =>
  folder.memo('rule-links', folder.stamp(RULES_PATH), () =>
    readRules(folder.whole).rules.map(({ id, status, expressed_at, source_feedback_id, rivals }) => ({
      id,
      at: expressed_at,
      active: status === 'active',
      source: source_feedback_id,
      rivals: rivals?.map((rival) => ({ source: rival.source_feedback_id, decision: rival.decision_id })),
    })),
  )

export type QuestionLink = ReturnType<typeof questionLinks>[number]
export type FeedbackLink = ReturnType<typeof feedbackLinks>[number]
export type DecisionLink = ReturnType<typeof decisionLinks>[number]
