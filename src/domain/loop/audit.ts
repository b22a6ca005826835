/** The weekly audit: did what the person said reach the agent's work? */
import { formatInstant } from '../clock.ts'
import { addDays, type Day, isoWeek } from '../days.ts'
import type { Folder } from '../folder.ts'
import { sha256 } from '../hash.ts'
import { isActive } from '../rules/rules.ts'
import { type Chain, newChain, traceChains } from './chains.ts'
import type { Decision } from './decisions.ts'
import { feedbackStates, feedbackTime } from './feedback.ts'
import { FINDINGS } from './findings.ts'
import { type Ledger, lacksReceipt, readLedger } from './ledger.ts'
import { groupBy, inTimeOrder } from './order.ts'
import { scopeOverlaps } from './overlaps.ts'
import { decisionsNamedIn, type Reaction, reactionIn } from './reactions.ts'
import { countProofs, isApplied, isVerified, proofOf, type Receipt, speaksFor } from './receipts.ts'

/** The instant at which one of the journal's days begins. */
function startOf({ clock, settings }: Folder, day: Day): number {
  const wall = Date.parse(`${day}T${settings.day_starts_at}:00Z`)
  return wall - clock.offsetAt(wall - clock.offsetAt(wall) * 60_000) * 60_000
}

function reactionsTo(folder: Folder, ledger: Ledger, decisions: Decision[]) {
  const states = feedbackStates(folder)
  const mentions = groupBy(ledger.feedback.values(), ({ id, text }) =>
    states.get(id) === 'current' ? decisionsNamedIn(text) : [],
  )
  const said: Record<Reaction, { decision_id: string; feedback_id: string }[]> = {
    approved: [],
    objected: [],
    replied: [],
  }
  const silence: string[] = []
  for (const { id, decided_at } of decisions) {
    const last = inTimeOrder(mentions.get(id) ?? [], feedbackTime).at(-1)
    if (last && Date.parse(feedbackTime(last)) >= Date.parse(decided_at))
      said[reactionIn(last.text)].push({ decision_id: id, feedback_id: last.id })
    else silence.push(id)
  }
  return { ...said, silence }
}

/** The week picks the receipt, so an audit that is run again shows the same one. */
function sample(receipts: Receipt[], week: string) {
  const sorted = receipts.toSorted((a, b) => (a.id < b.id ? -1 : 1))
  const receipt = sorted[Number.parseInt(sha256(week).slice(0, 8), 16) % sorted.length]
  if (!receipt) return null
  const { id, task, target, status, before, after, decision_ids, feedback_ids, rule_version } = receipt
  return { id, task, target, status, before, after, decision_ids, feedback_ids, rule_version, proof: proofOf(receipt) }
}

/** Active rules that are said to have been applied, and never once provably. */
function claimedOnly(ledger: Ledger): string[] {
  return ledger.rules.filter(isActive).flatMap((rule) => {
    const decision = ledger.makerOf(rule)
    const receipts = decision ? ledger.receiptsOf(decision) : []
    const applied = receipts.filter((receipt) => isApplied(receipt) && speaksFor(receipt, rule, decision?.id))
    return applied.length > 0 && applied.every((receipt) => proofOf(receipt) === 'claimed') ? rule.id : []
  })
}

/** Audits the seven days that end with `to`, as of that day's last second. */
export function auditWeek(folder: Folder, to: Day) {
  const [from, week] = [addDays(to, -6), isoWeek(to)]
  const [start, end] = [startOf(folder, from), startOf(folder, addDays(to, 1))]
  const now = end - 1000
  const inWindow = (time: string) => Date.parse(time) >= start && Date.parse(time) < end
  const ledger = readLedger(folder)
  const receipts = ledger.receipts.filter(({ recorded_at }) => inWindow(recorded_at))
  const used = new Set(receipts.flatMap(({ decision_ids }) => decision_ids))
  const isDue = ({ started_at, problems, open, decisions }: Chain) =>
    (problems.length + open.length > 0 ||
      inWindow(started_at) ||
      decisions.some(({ id, decided_at }) => used.has(id) || inWindow(decided_at))) &&
    Date.parse(started_at) < end
  const chains = traceChains(folder, ledger, now).filter(isDue)
  const decisions = [...new Set(chains.flatMap((chain) => chain.decisions))]

  const unverified = new Set(decisions.flatMap(ledger.receiptsOf).filter((receipt) => !isVerified(receipt)))
  for (const receipt of receipts.filter((receipt) => !isVerified(receipt) && !unverified.has(receipt))) {
    unverified.add(receipt)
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
      receipt_ids: kind === 'receipt' ? [root] : [...new Set(decisions.flatMap(ledger.receiptsOf))].map(({ id }) => id),
      broken: findings.problems.length > 0,
      ...findings,
    })),
    broken_chains: broken.length,
    decisions_without_receipt: decisions
      .filter((decision) => lacksReceipt(ledger, decision))
      .map(({ id, decided_at, pending }) => ({ decision_id: id, decided_at, pending })),
    receipts_without_readback: [...unverified].map(({ id }) => id),
    samples: { applied: sample(receipts.filter(isApplied), week), not_applicable: sample(inapplicable, week) },
    reactions: reactionsTo(folder, ledger, decisions),
    scope_overlaps: scopeOverlaps(ledger, receipts),
    proof: countProofs(receipts),
    claimed_only: claimedOnly(ledger),
  }
}

export type Audit = ReturnType<typeof auditWeek>
