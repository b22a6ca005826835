/** Holds the agent's text to the active checks, and writes the receipts for it. */

import type { Day } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { didYouMean } from '../../core/suggest.ts'
import { oneLine } from '../../core/wording.ts'
import { blockText, holdsMarker, normalText } from '../../document/note.ts'
import { UNCLOSED_HINT, unclosedProblem } from '../../document/unclosed.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { blockHash, requireNote, writeAiBlock } from '../../journal/write.ts'
import { breaches, checksBlock } from '../rules/checks.ts'
import { activeRules, type Rule, shownRule, type WrittenBlock } from '../rules/rules.ts'
import { findFeedback } from './feedback.ts'
import { type Receipt, receiptLog, storeReceipt } from './receipts.ts'
import { isRelayedId } from './relayed.ts'

/** A receipt keeps this much of a text; the note has the rest. */
const KEPT_CHARACTERS = 2000

const excerpt = (text: string) =>
  text.length > KEPT_CHARACTERS ? `${text.slice(0, KEPT_CHARACTERS).replace(/[\ud800-\udbff]$/, '')}…` : text

export interface Verdict {
  rule: Rule
  /** Empty if the rule is kept. */
  breaches: string[]
}

/** Tests a text against each active rule that has a check on its block. */
export const testRules = (folder: Journal, block: string, text: string): Verdict[] =>
  activeRules(folder.whole).rules.flatMap((stored) => {
    if (!checksBlock(stored.check, block)) return []
    const rule = shownRule(folder, stored)
    return { rule, breaches: breaches(stored.check, text, () => rule.check) }
  })

/** Names the rule and the breach, and quotes the feedback that the rule came from. */
export function describeBreach(folder: Journal, { rule, breaches }: Verdict): string {
  const source = rule.source_feedback_id ? findFeedback(folder, rule.source_feedback_id) : undefined
  const quoted = (text: string) => `"${excerpt(oneLine(text))}"`
  const reason = source
    ? `On ${source.refers_to_date} ${isRelayedId(source.id) ? 'an agent relayed' : 'the person said'}: ${quoted(source.text)}`
    : `The rule says: ${quoted(rule.text)}`
  return `breaks rule ${rule.id}: ${breaches.join('; ')}. ${reason}`
}

export interface BlockWrite {
  day: Day
  block: WrittenBlock
  text: string
  /** The hash that the block must still have. */
  expect?: string
  /** Rules to write against, and why. */
  override?: string[]
  reason?: string
}

function refuseBreaches(folder: Journal, verdicts: Verdict[], { block, override = [] }: BlockWrite): void {
  const tested = verdicts.map(({ rule }) => rule.id)
  refuseIfAny(
    override
      .filter((id) => !tested.includes(id))
      .map((id) => `override: ${id} is not an active rule with a check on ${block}${didYouMean(id, tested)}`),
    'run "etrace rules list" for the rules and their checks',
  )
  const broken = verdicts.filter(({ rule, breaches }) => breaches.length > 0 && !override.includes(rule.id))
  if (broken.length === 0) return
  throw new EtraceError(
    'rule_broken',
    broken.map((verdict) => `text: ${describeBreach(folder, verdict)}`),
    `rewrite the text; if two rules conflict, add --override ${broken[0]?.rule.id} --reason TEXT`,
  )
}

function receiptFor(tx: Transaction, { rule, breaches }: Verdict, write: BlockWrite, old: string): Receipt {
  const target = tx.notePath(write.day, `ai:${write.block}`)
  const [before, after] = [excerpt(old), excerpt(normalText(write.text))]
  const blocked = breaches.length > 0
  const last = tx.whole
    .records(receiptLog, tx.clock.today)
    .findLast(
      (receipt) => receipt.rule_id === rule.id && receipt.target === target && receipt.block === `ai:${write.block}`,
    )
  // Writing the same text again is the same use, not one more.
  if (last && last.after === after && (last.status === 'blocked') === blocked) return last
  return storeReceipt(tx.whole, {
    task: 'daily',
    target,
    rule_version: activeRules(tx).version,
    feedback_ids: rule.source_feedback_id ? [rule.source_feedback_id] : [],
    decision_ids: rule.decision_id ? [rule.decision_id] : [],
    before,
    after,
    status: blocked ? 'blocked' : before === after ? 'confirmed' : 'changed',
    verified_readback: true,
    proof: 'check',
    block: `ai:${write.block}`,
    rule_id: rule.id,
    ...(blocked && { reason: write.reason }),
  })
}

/** Writes one of the agent's blocks if the rules allow it, and returns a receipt for each rule that was tested. */
export function writeUnderRules(tx: Transaction, write: BlockWrite): Receipt[] {
  const key = `ai:${write.block}` as const
  const old = blockText(requireNote(tx.whole, write.day), key)
  const isExpected = (folder: Journal) => write.expect === blockHash(blockText(requireNote(folder, write.day), key))
  // `note context` gives the hash of what an agent sees.
  if (write.expect !== undefined && !isExpected(tx.whole) && !isExpected(tx.seenBy('agent')))
    throw new EtraceError(
      'conflict',
      `expect: ${key} of ${write.day} is no longer the block with hash ${write.expect}`,
      `read it again with "etrace note context ${write.day}"`,
    )
  const text = normalText(write.text)
  if (!holdsMarker(text)) refuseIfAny(unclosedProblem('text', text), UNCLOSED_HINT)
  const verdicts = testRules(tx, write.block, text)
  refuseBreaches(tx, verdicts, write)
  writeAiBlock(tx, write.day, key, text)
  if (text === '' && old !== '') tx.warn(`the text is empty, so ${key} of ${write.day} is now empty`)
  for (const { rule, breaches } of verdicts)
    if (breaches.length === 0 && write.override?.includes(rule.id))
      tx.warn(`the text keeps rule ${rule.id}, so it did not need an override`)
  // An empty block is within every limit, and proves nothing.
  return verdicts
    .filter(({ breaches }) => text !== '' || breaches.length > 0)
    .map((verdict) => tx.shown(receiptLog, receiptFor(tx, verdict, write, old)))
}
