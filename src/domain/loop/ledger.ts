/** The loop's records, linked to one another, for `validate` and the audit. */
import type { Folder } from '../folder.ts'
import { isActive, type Rule, readRules } from '../rules/rules.ts'
import { type Decision, decisionsBetween } from './decisions.ts'
import { feedbackBetween } from './feedback.ts'
import { groupBy } from './order.ts'
import { questionsBetween } from './questions.ts'
import { isVerified, receiptsBetween } from './receipts.ts'

/** How long feedback may wait for its decision, and a decision for its receipt. */
export const GRACE_HOURS = 48

export const isOverdue = (since: string, now: number): boolean => now - Date.parse(since) > GRACE_HOURS * 3_600_000

export function readLedger(folder: Folder) {
  const { rules } = readRules(folder)
  const decisions = decisionsBetween(folder)
  const receipts = receiptsBetween(folder)
  const rulesById = new Map(rules.map((rule) => [rule.id, rule]))
  const makers = groupBy(decisions, (decision) => decision.rule_changes.map(({ rule_id }) => rule_id))
  const receiptsByDecision = groupBy(receipts, (receipt) => receipt.decision_ids)
  const inForce = (id: string, decision: Decision) => {
    const rule = rulesById.get(id)
    return !rule || (isActive(rule) && !rule.rivals?.some((rival) => rival.decision_id === decision.id))
  }
  return {
    questions: questionsBetween(folder),
    feedback: new Map(feedbackBetween(folder).map((record) => [record.id, record])),
    decisions,
    receipts,
    rules,
    rulesById,
    receiptsOf: (decision: Decision) => receiptsByDecision.get(decision.id) ?? [],
    makerOf: (rule: Rule) =>
      makers.get(rule.id)?.find(({ id }) => id === rule.decision_id) ?? makers.get(rule.id)?.at(-1),
    /** Rules that claim to come from feedback, and that no decision made. */
    orphans: rules.filter((rule) => rule.source_feedback_id && !makers.has(rule.id)),
    /** A decision has nothing left to show once it has no rule in force, whether it made none or they were replaced. */
    needsReceipt: (decision: Decision) => decision.rule_changes.some(({ rule_id }) => inForce(rule_id, decision)),
  }
}

export type Ledger = ReturnType<typeof readLedger>

export const lacksReceipt = (ledger: Ledger, decision: Decision): boolean =>
  ledger.needsReceipt(decision) && !ledger.receiptsOf(decision).some(isVerified)
