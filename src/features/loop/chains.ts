/** Follows each question and piece of feedback through its decisions to their receipts. */

import { groupBy, inTimeOrder } from '../../core/order.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Label } from '../../journal/settings.ts'
import { answerFaults, citationFaults } from './chain-problems.ts'
import { feedbackStates, pendingIds, restoredAt } from './feedback.ts'
import { FINDINGS } from './findings.ts'
import { isOverdue, type Ledger } from './ledger.ts'
import type { DecisionLink, FeedbackLink } from './links.ts'
import { isApplied, isVerified } from './receipts.ts'

export interface Chain {
  kind: 'question' | 'feedback' | 'decision' | 'rule' | 'receipt'
  root: string
  started_at: string
  feedback_ids: string[]
  decisions: DecisionLink[]
  problems: Label[]
  open: Label[]
  /** Why a part of it needs nothing more, though it was never applied. */
  closed: Label[]
}

export const newChain = (kind: Chain['kind'], root: string, started_at: string): Chain => ({
  kind,
  root,
  started_at,
  feedback_ids: [],
  decisions: [],
  problems: [],
  open: [],
  closed: [],
})

function judgeDecision(ledger: Ledger, decision: DecisionLink, now: number, { problems, open, closed }: Chain): void {
  const { id, rules, at } = decision
  problems.push(...citationFaults(ledger, decision))
  for (const rule_id of rules) {
    const rule = ledger.rules.get(rule_id)
    const isSource = (cited: string) => rule?.source === cited || rule?.rivals?.some(({ source }) => source === cited)
    if (!rule) problems.push(FINDINGS.ruleMissing(id, rule_id))
    else if (!decision.feedback.some(isSource)) problems.push(FINDINGS.ruleMisattributed(id, rule_id))
  }
  const receipts = ledger.receiptsOf(decision)
  for (const receipt of receipts) {
    if (!isVerified(receipt)) problems.push(FINDINGS.unverified(receipt.id))
    if (Date.parse(receipt.recorded_at) < Date.parse(at)) problems.push(FINDINGS.tooEarly(receipt.id, id))
    if (rules.length > 0 && receipt.rule_version < decision.version) problems.push(FINDINGS.oldRules(receipt.id, id))
  }
  if (receipts.some(isApplied)) return
  const statuses = [...new Set(receipts.filter(isVerified).map(({ status }) => status))].sort().join(', ')
  const pending = ledger.pending.get(id)
  if (!ledger.needsReceipt(decision)) closed.push(FINDINGS[rules.length > 0 ? 'replaced' : 'noRule'](id))
  else if (pending) open.push(FINDINGS.pending(id, pending.reason))
  else if (!isOverdue(at, now)) open.push(FINDINGS.unused(id))
  else problems.push(statuses ? FINDINGS.neverApplied(id, statuses) : FINDINGS.unusedTooLong(id))
}

/** The id of an entry's first wording, which all its later ones share. */
function originOf(ledger: Ledger, record: FeedbackLink): string {
  let first = record
  for (;;) {
    const earlier = first.supersedes ? ledger.feedback.get(first.supersedes) : undefined
    if (!earlier || earlier.version >= first.version) return first.id
    first = earlier
  }
}

/** A word of thanks for a decision asks for no decision of its own. */
const isMereReaction = ({ reaction }: FeedbackLink) => reaction && reaction.verdict !== 'objected'

/** Every chain there is. A decision is judged once, in the first chain that reaches it. */
export function traceChains(folder: Journal, ledger: Ledger, now: number): Chain[] {
  const [states, pending, restored] = [feedbackStates(folder), new Set(pendingIds(folder)), restoredAt(folder)]
  const wordings = groupBy(
    inTimeOrder(ledger.feedback.values(), ({ at }) => at),
    (record) => originOf(ledger, record),
  )
  const citing = groupBy(ledger.decisions, (decision) => decision.feedback)
  const orphans = groupBy(ledger.orphans, (rule) => rule.source ?? '')
  const judged = new Set<DecisionLink>()
  const chains: Chain[] = []

  const start = (...fields: Parameters<typeof newChain>) => {
    const chain = newChain(...fields)
    chains.push(chain)
    return chain
  }
  const followDecision = (chain: Chain, decision: DecisionLink) => {
    if (!chain.decisions.includes(decision)) chain.decisions.push(decision)
    if (!judged.has(decision)) judgeDecision(ledger, decision, now, chain)
    judged.add(decision)
  }
  const followFeedback = (chain: Chain, origin: string) => {
    for (const record of wordings.get(origin) ?? []) {
      const { id } = record
      chain.feedback_ids.push(id)
      if (states.get(id) === 'withdrawn') chain.closed.push(FINDINGS.withdrawn(id))
      if (pending.has(id) && isOverdue(restored.get(id) ?? record.at, now))
        chain.problems.push(FINDINGS.undecidedTooLong(id))
      else if (pending.has(id)) chain.open.push(FINDINGS.undecided(id))
      for (const decision of citing.get(id) ?? []) followDecision(chain, decision)
      for (const rule of orphans.get(id) ?? []) chain.problems.push(FINDINGS.orphanRule(rule.id))
      orphans.delete(id)
    }
    wordings.delete(origin)
  }

  for (const question of ledger.questions) {
    const chain = start('question', question.id, question.at)
    if (question.status === 'open') chain.open.push(FINDINGS.unanswered(question.id))
    chain.problems.push(...answerFaults(ledger, question))
    const answer = ledger.feedback.get(question.answer ?? '')
    if (answer) followFeedback(chain, originOf(ledger, answer))
  }
  for (const [origin, records] of wordings) {
    const current = records.findLast(({ id }) => states.get(id) === 'current')
    if (current && (citing.has(current.id) || !isMereReaction(current)))
      followFeedback(start('feedback', current.id, current.at), origin)
  }
  for (const decision of ledger.decisions) {
    if (judged.has(decision)) continue
    const chain = start('decision', decision.id, decision.at)
    chain.feedback_ids.push(...decision.feedback)
    followDecision(chain, decision)
  }
  for (const rule of [...orphans.values()].flat())
    start('rule', rule.id, rule.at).problems.push(FINDINGS.orphanRule(rule.id))
  return chains
}
