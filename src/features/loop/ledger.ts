/** The loop's records, linked to one another, for `validate` and the audit. */

import { groupBy, inTimeOrder } from '../../core/order.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Rule } from '../rules/rules.ts'
import {
  type DecisionLink,
  decisionLinks,
  feedbackLinks,
  pendingMarks,
  questionLinks,
  receiptLinks,
  ruleLinks,
} from './links.ts'
import { isVerified } from './receipts.ts'

/** How long feedback may wait for its decision, and a decision for its receipt. */
export const GRACE_HOURS = 48

export const isOverdue = (since: string, now: number): boolean => now - Date.parse(since) > GRACE_HOURS * 3_600_000

function byId<T extends { id: string }>(items: T[]): Map<string, T> {
  const map = new Map<string, T>()
  for (const item of items) map.set(item.id, item)
  return map
}

export function readLedger(folder: Journal) {
  const [rules, decisions, receipts] = [ruleLinks(folder), decisionLinks(folder), receiptLinks(folder)]
  const rulesById = byId(rules)
  const makers = groupBy(decisions, (decision) => decision.rules)
  const receiptsByDecision = groupBy(receipts, (receipt) => receipt.decision_ids)
  const marks = inTimeOrder(pendingMarks(folder), ({ at }) => at)
  const pending = new Map(marks.map(({ decision_id, reason, at }) => [decision_id, { reason, at }]))
  const inForce = (id: string, decision: DecisionLink) => {
    const rule = rulesById.get(id)
    return !rule || (rule.active && !rule.rivals?.some((rival) => rival.decision === decision.id))
  }
  return {
    questions: questionLinks(folder),
    feedback: byId(feedbackLinks(folder)),
    decisions,
    receipts,
    rules: rulesById,
    /** Each decision's last pending mark, by its id. */
    pending,
    receiptsOf: (decision: DecisionLink) => receiptsByDecision.get(decision.id) ?? [],
    makerOf: (rule: Rule) =>
      makers.get(rule.id)?.find(({ id }) => id === rule.decision_id) ?? makers.get(rule.id)?.at(-1),
    /** Rules that claim to come from feedback, and that no decision made. */
    orphans: rules.filter((rule) => rule.source && !makers.has(rule.id)),
    /** A decision has nothing left to show once it has no rule in force, whether it made none or they were replaced. */
    needsReceipt: (decision: DecisionLink) => decision.rules.some((id) => inForce(id, decision)),
  }
}

export type Ledger = ReturnType<typeof readLedger>

export const lacksReceipt = (ledger: Ledger, decision: DecisionLink): boolean =>
  ledger.needsReceipt(decision) && !ledger.receiptsOf(decision).some(isVerified)
