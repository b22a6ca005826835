/** The weekly audit: did what the person said reach the agent's work? */

import { formatInstant } from '../../core/clock.ts'
import { addDays, type Day, isoWeek } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { ascending, groupBy, inTimeOrder } from '../../core/order.ts'
import type { Journal } from '../../journal/journal.ts'
import { activeRules } from '../rules/rules.ts'
import { type Chain, newChain, traceChains } from './chains.ts'
import { correctionsNotMade, describeCorrection, numbersUnchanged } from './corrections.ts'
import { decisionsBetween } from './decisions.ts'
import { feedbackStates } from './feedback.ts'
import { FINDINGS } from './findings.ts'
import { type Ledger, lacksReceipt, readLedger } from './ledger.ts'
import type { DecisionLink } from './links.ts'
import { scopeOverlaps } from './overlaps.ts'
import { overridesIn } from './overrides.ts'
import type { Reaction } from './reactions.ts'
import { countProofs, isApplied, isVerified, proofOf, type Receipt, receiptsBetween, speaksFor } from './receipts.ts'

/** The instant at which one of the journal's days begins. */
function startOf({ clock, settings }: Journal, day: Day): number {
  const wall = Date.parse(`${day}T${settings.day_starts_at}:00Z`)
  return wall - clock.offsetAt(wall - clock.offsetAt(wall) * 60_000) * 60_000
}

function reactionsTo(folder: Journal, ledger: Ledger, decisions: DecisionLink[]) {
  const states = feedbackStates(folder)
  const mentions = groupBy(ledger.feedback.values(), ({ id, reaction }) =>
    reaction && states.get(id) === 'current' ? reaction.decisions : [],
  )
  const said: Record<Reaction, { decision_id: string; feedback_id: string }[]> = {
    approved: [],
    objected: [],
    replied: [],
  }
  const silence: string[] = []
  for (const { id, at } of decisions) {
    const last = inTimeOrder(mentions.get(id) ?? [], (mention) => mention.at).at(-1)
    if (last?.reaction && Date.parse(last.at) >= Date.parse(at))
      said[last.reaction.verdict].push({ decision_id: id, feedback_id: last.id })
    else silence.push(id)
  }
  return { ...said, silence }
}

/** What the engine has tested itself, nobody need read again. */
const needsReader = (receipt: Receipt) => isApplied(receipt) && proofOf(receipt) !== 'check'

/** The week picks the receipt, so an audit that is run again shows the same one. */
function sample(receipts: Receipt[], week: string) {
  const sorted = receipts.toSorted((a, b) => ascending(a.id, b.id))
  const receipt = sorted[Number.parseInt(sha256(week).slice(0, 8), 16) % sorted.length]
  if (!receipt) return null
  const { id, task, target, status, before, after, decision_ids, feedback_ids, rule_version } = receipt
  return { id, task, target, status, before, after, decision_ids, feedback_ids, rule_version, proof: proofOf(receipt) }
}

/** Active rules that are said to have been applied, and never once provably. */
function claimedOnly(folder: Journal, ledger: Ledger): string[] {
  const byFeedback = groupBy(ledger.receipts, (receipt) => receipt.feedback_ids)
  return activeRules(folder).rules.flatMap((rule) => {
    const decision = ledger.makerOf(rule)
    if (!decision) return []
    const applied = [...ledger.receiptsOf(decision), ...(byFeedback.get(rule.source_feedback_id ?? '') ?? [])].filter(
      (receipt) => isApplied(receipt) && speaksFor(receipt, rule, decision.id),
    )
    return applied.length > 0 && applied.every((receipt) => proofOf(receipt) === 'claimed') ? rule.id : []
  })
}

/** Audits the seven days that end with `to`, as of that day's last second. */
export function auditWeek(folder: Journal, to: Day) {
  const [from, week] = [addDays(to, -6), isoWeek(to)]
  const [start, end] = [startOf(folder, from), startOf(folder, addDays(to, 1))]
  const now = end - 1000
  const inWindow = (time: string) => Date.parse(time) >= start && Date.parse(time) < end
  const ledger = readLedger(folder)
  // An id's date may be a day off, if it was made in UTC or in another zone.
  const receipts = receiptsBetween(folder, addDays(from, -1), addDays(to, 1)).filter(({ recorded_at }) =>
    inWindow(recorded_at),
  )
  const used = new Set(receipts.flatMap(({ decision_ids }) => decision_ids))
  const isDue = ({ started_at, problems, open, decisions }: Chain) =>
    (problems.length + open.length > 0 ||
      inWindow(started_at) ||
      decisions.some(({ id, at }) => used.has(id) || inWindow(at))) &&
    Date.parse(started_at) < end
  const decided = decisionsBetween(folder, addDays(from, -1), addDays(to, 1)).filter(({ decided_at }) =>
    inWindow(decided_at),
  )
  const corrections_not_made = correctionsNotMade(folder, start, end)
  const numbers_unchanged = numbersUnchanged(folder, decided)
  const traced = traceChains(folder, ledger, now)
  for (const { decision_id, ...correction } of corrections_not_made)
    for (const chain of traced.filter(({ decisions }) => decisions.some(({ id }) => id === decision_id))) {
      chain.problems.push(FINDINGS.notCorrected(decision_id, describeCorrection(correction)))
      chain.closed = []
    }
  const chains = traced.filter(isDue)
  const decisions = [...new Set(chains.flatMap((chain) => chain.decisions))]

  const unverified = new Set(
    decisions.flatMap(ledger.receiptsOf).flatMap((receipt) => (isVerified(receipt) ? [] : receipt.id)),
  )
  for (const receipt of receipts.filter((receipt) => !isVerified(receipt) && !unverified.has(receipt.id))) {
    unverified.add(receipt.id)
    chains.push({
      ...newChain('receipt', receipt.id, receipt.recorded_at),
      problems: [FINDINGS.unverified(receipt.id)],
    })
  }
  const broken = chains.filter(({ problems }) => problems.length > 0)
  const inapplicable = receipts.filter((receipt) => isVerified(receipt) && receipt.status === 'not_applicable')
  return {
    week,
    from,
    to,
    generated_at: formatInstant(now, folder.clock.offsetAt(now)),
    passed: broken.length === 0,
    chains: chains.map(({ kind, root, started_at, feedback_ids, decisions, ...findings }) => ({
      kind,
      root,
      started_at,
      question_id: kind === 'question' ? root : null,
      feedback_ids,
      decision_ids: decisions.map(({ id }) => id),
      receipt_ids:
        kind === 'receipt'
          ? [root]
          : inTimeOrder(new Set(decisions.flatMap(ledger.receiptsOf)), (receipt) => receipt.recorded_at).map(
              ({ id }) => id,
            ),
      broken: findings.problems.length > 0,
      ...findings,
    })),
    broken_chains: broken.length,
    decisions_without_receipt: decisions
      .filter((decision) => lacksReceipt(ledger, decision))
      .map(({ id, at }) => ({ decision_id: id, decided_at: at, pending: ledger.pending.get(id) ?? null })),
    receipts_without_readback: [...unverified],
    samples: { applied: sample(receipts.filter(needsReader), week), not_applicable: sample(inapplicable, week) },
    overrides: overridesIn(receipts),
    corrections_not_made,
    numbers_unchanged,
    reactions: reactionsTo(folder, ledger, decisions),
    scope_overlaps: scopeOverlaps(folder, ledger, receipts),
    proof: countProofs(receipts),
    claimed_only: claimedOnly(folder, ledger),
  }
}

export type Audit = ReturnType<typeof auditWeek>
