/** The links of the loop that `validate` checks. */
import type { Folder } from '../folder.ts'
import type { Label } from '../settings.ts'
import type { Decision } from './decisions.ts'
import { FINDINGS } from './findings.ts'
import { isOverdue, type Ledger, lacksReceipt, readLedger } from './ledger.ts'
import type { Question } from './questions.ts'
import { isVerified } from './receipts.ts'

export function answerFaults(ledger: Ledger, { id, status, feedback_id }: Question): Label[] {
  if (status !== 'answered') return []
  if (!feedback_id) return [FINDINGS.answerUnnamed(id)]
  return ledger.feedback.has(feedback_id) ? [] : [FINDINGS.feedbackMissing(id, feedback_id)]
}

export function citationFaults(ledger: Ledger, { id, feedback_ids }: Decision): Label[] {
  if (feedback_ids.length === 0) return [FINDINGS.groundless(id)]
  return feedback_ids.filter((cited) => !ledger.feedback.has(cited)).map((cited) => FINDINGS.feedbackMissing(id, cited))
}

/** One line for each broken link. It throws if rules.json cannot be read. */
export function chainProblems(folder: Folder): string[] {
  const ledger = readLedger(folder)
  const isNeglected = (decision: Decision) =>
    !decision.pending && isOverdue(decision.decided_at, folder.clock.now) && lacksReceipt(ledger, decision)
  return [
    ...ledger.questions.flatMap((question) => answerFaults(ledger, question)),
    ...ledger.receipts.filter((receipt) => !isVerified(receipt)).map(({ id }) => FINDINGS.unverified(id)),
    ...ledger.decisions.flatMap((decision) => [
      ...citationFaults(ledger, decision),
      ...(isNeglected(decision) ? [FINDINGS.unusedTooLong(decision.id)] : []),
    ]),
    ...ledger.orphans.map(({ id }) => FINDINGS.orphanRule(id)),
  ].map(({ en }) => en)
}
