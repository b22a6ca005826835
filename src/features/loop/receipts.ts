/** `data/usage.jsonl`: each time that a decision was applied to an output, or could not be. */
import * as z from 'zod'
import { type Day, FIRST_DAY, isDay, LAST_DAY } from '../../core/days.ts'
import { StoredTimestamp } from '../../core/fields.ts'
import { inTimeOrder } from '../../core/order.ts'
import { dayOfId, nextId } from '../../journal/ids.ts'
import { defineLog, type Journal, type Log, type Transaction } from '../../journal/journal.ts'
import type { Rule } from '../rules/rules.ts'

export const RECEIPT_STATUSES = ['changed', 'confirmed', 'no_match', 'not_applicable', 'blocked'] as const

export const PROOFS = ['check', 'quote', 'claimed'] as const
export type Proof = (typeof PROOFS)[number]

const StoredReceipt = z.object({
  task: z.string(),
  target: z.string(),
  rule_version: z.number(),
  feedback_ids: z.array(z.string()),
  decision_ids: z.array(z.string()),
  before: z.unknown().optional(),
  after: z.unknown().optional(),
  status: z.string(),
  /** Anything but true is a fault that `validate` reports, so it must be readable. */
  verified_readback: z.unknown().optional(),
  /** Absent from the receipts of the Python etrace. */
  proof: z.enum(PROOFS).optional(),
  quote: z.string().optional(),
  block: z.string().optional(),
  /** The one rule that the engine tested. Without it, a receipt speaks for all the rules of its decisions. */
  rule_id: z.string().optional(),
  reason: z.string().optional(),
  recorded_at: StoredTimestamp,
  id: z.string(),
})
export type Receipt = z.infer<typeof StoredReceipt>

export const receiptLog: Log<Receipt> = defineLog({
  name: 'usage',
  prose: ['before', 'after', 'quote', 'reason'],
  quotes: (record, { dayOfPath }) => [
    dayOfPath(record.target) ?? record.target.match(/\d{4}-\d\d-\d\d/g)?.find(isDay) ?? receiptLog.dayOf(record),
  ],
  schema: () => StoredReceipt,
  dayOf: (record) => dayOfId(record.id) ?? record.recorded_at.slice(0, 10),
})

export const isVerified = (receipt: Pick<Receipt, 'verified_readback'>): boolean => receipt.verified_readback === true
export const isApplied = (receipt: Pick<Receipt, 'verified_readback' | 'status'>): boolean =>
  isVerified(receipt) && (receipt.status === 'changed' || receipt.status === 'confirmed')
export const proofOf = (receipt: Pick<Receipt, 'proof'>): Proof => receipt.proof ?? 'claimed'

export function countProofs(receipts: Receipt[]): Record<Proof, number> {
  const counts = { check: 0, quote: 0, claimed: 0 }
  for (const receipt of receipts) counts[proofOf(receipt)] += 1
  return counts
}

/** Whether a receipt is about a rule, given the decision that made the rule. */
export function speaksFor(
  receipt: Pick<Receipt, 'rule_id' | 'decision_ids' | 'feedback_ids'>,
  rule: Pick<Rule, 'id' | 'source_feedback_id'>,
  decisionId?: string,
) {
  if (receipt.rule_id) return receipt.rule_id === rule.id
  if (receipt.decision_ids.length > 0) return receipt.decision_ids.some((id) => id === decisionId)
  return receipt.feedback_ids.some((id) => id === rule.source_feedback_id)
}

/** The receipts of the days `from` to `to`, oldest first. */
export const receiptsBetween = (folder: Journal, from: Day = FIRST_DAY, to: Day = LAST_DAY): Receipt[] =>
  inTimeOrder(folder.records(receiptLog, from, to), (receipt) => receipt.recorded_at)

export function storeReceipt(tx: Transaction, fields: Omit<Receipt, 'recorded_at' | 'id'>): Receipt {
  const receipt = { ...fields, recorded_at: tx.clock.timestamp, id: nextId(tx, receiptLog, 'U', tx.clock.today) }
  tx.append(receiptLog, receipt)
  return receipt
}
