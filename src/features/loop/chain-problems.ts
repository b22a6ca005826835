/** The links of the loop that `validate` checks. */
import type { Journal } from '../../journal/journal.ts'
import type { Label } from '../../journal/settings.ts'
import { FINDINGS } from './findings.ts'
import { isOverdue, type Ledger, lacksReceipt, readLedger } from './ledger.ts'
import type { DecisionLink, QuestionLink } from './links.ts'
import { isVerified } from './receipts.ts'

export function answerFaults(ledger: Ledger, { id, status, answer }: QuestionLink): Label[] {
  if (status !== 'answered') return []
  if (!answer) return [FINDINGS.answerUnnamed(id)]
  return ledger.feedback.has(answer) ? [] : [FINDINGS.feedbackMissing(id, answer)]
}

export function citationFaults(ledger: Ledger, { id, feedback }: DecisionLink): Label[] {
  if (feedback.length === 0) return [FINDINGS.groundless(id)]
  return feedback.filter((cited) => !ledger.feedback.has(cited)).map((cited) => FINDINGS.feedbackMissing(id, cited))
}

/** One line for each broken link. It throws if rules.json cannot be read. */
export function chainProblems(folder: Journal): string[] {
  const ledger = readLedger(folder)
  const isNeglected = (decision: DecisionLink) =>
    !ledger.pending.has(decision.id) && isOverdue(decision.at, folder.clock.now) && lacksReceipt(ledger, decision)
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
