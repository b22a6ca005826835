/** Turning feedback into a decision and its rules. */

import type * as z from 'zod'
import { refuseIfAny } from '../../core/errors.ts'
import { oneLine } from '../../core/wording.ts'
import { nextId } from '../../journal/ids.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { withoutNulls } from '../../journal/revisions.ts'
import { type CheckInput, describeCheck } from '../rules/checks.ts'
import {
  addRule,
  isActive,
  type Rule,
  type RuleBook,
  readRules,
  scopePrefix,
  shownRule,
  writeRules,
} from '../rules/rules.ts'
import { correctionProblems } from './corrections.ts'
import { type Correction, type DecisionRecord, decisionLog } from './decisions.ts'
import { feedbackStates } from './feedback.ts'

/** No mistake about a zone puts a time further ahead than this. */
const MOST_HOURS_AHEAD = 14
const HOUR_MS = 3_600_000

export interface RuleChange {
  rule_id: string
  scope: string
  text: string
  expressed_at: string
  source_feedback_id?: string
  reason?: unknown
  scope_reason?: string | null
  check?: z.infer<typeof CheckInput> | null
}

export interface DecisionInput {
  feedback_ids: string[]
  decision_text: string
  value_source: string
  rule_changes?: RuleChange[] | null
  corrections?: Correction[] | null
}

const siblingsOf = (book: RuleBook, scope: string) =>
  book.rules.filter((rule) => isActive(rule) && scopePrefix(rule.scope) === scopePrefix(scope))

/** Two scopes with one prefix may hold rules that contradict each other, so a new one needs a reason. */
function scopeProblem(folder: Journal, book: RuleBook, { scope, scope_reason }: RuleChange): string | undefined {
  const siblings = siblingsOf(book, scope)
  const holder = siblings.find((rule) => rule.scope === scope)
  if (holder && scope_reason) return `scope_reason: leave it out, since this replaces ${holder.id} in ${scope}`
  if (holder || scope_reason || siblings.length === 0) return undefined
  const listed = siblings
    .map((rule) => `${rule.scope} (${rule.id}: "${oneLine(shownRule(folder, rule).text)}")`)
    .join(', ')
  return (
    `scope_reason: required, since ${scope} is new and stands beside ${listed}. Use one of those scopes to replace ` +
    'its rule; or narrow the old rule in this decision and give a scope_reason; or leave this change out and ask the person'
  )
}

function changeProblems(folder: Journal, book: RuleBook, change: RuleChange, feedbackIds: string[]): string[] {
  const { rule_id, source_feedback_id: source, expressed_at } = change
  const hoursAhead = (Date.parse(expressed_at) - folder.clock.now) / HOUR_MS
  if (hoursAhead > 0.25) folder.warn(`${rule_id}: expressed_at is in the future, so it counts as now`)
  return [
    book.rules.some((rule) => rule.id === rule_id) && `rule_id: ${rule_id} is taken; even a replacement needs a new id`,
    source !== undefined && !feedbackIds.includes(source) && `source_feedback_id: ${source} is not in feedback_ids`,
    hoursAhead > MOST_HOURS_AHEAD &&
      `expressed_at: ${expressed_at} is in the future; give the time of the feedback (it is now ${folder.clock.timestamp})`,
    scopeProblem(folder, book, change),
  ].filter((problem) => typeof problem === 'string')
}

const earlier = (one: string, other: string) => (Date.parse(one) <= Date.parse(other) ? one : other)

/** A stored rule may be dated ahead of the decision that made it, and nothing is said later than it is recorded. */
function timeOf(folder: Journal, { id, expressed_at }: Rule): string {
  for (const record of folder.scan(decisionLog))
    if (record.type === 'decision' && record.rule_changes.some(({ rule_id }) => rule_id === id))
      return earlier(expressed_at, record.decided_at)
  return earlier(expressed_at, folder.clock.timestamp)
}

function applyChange(folder: Journal, book: RuleBook, change: RuleChange, decision_id: string, firstFeedback?: string) {
  const { rule_id, scope, text, reason = null, scope_reason, check } = change
  const expressed_at = earlier(change.expressed_at, folder.clock.timestamp)
  const siblings = siblingsOf(book, scope)
  const rival = siblings.find((rule) => rule.scope === scope)
  if (rival && Date.parse(rival.expressed_at) > Date.parse(expressed_at)) rival.expressed_at = timeOf(folder, rival)
  const source_feedback_id = change.source_feedback_id ?? firstFeedback
  const { status, superseded_by } = addRule(
    book,
    {
      id: rule_id,
      scope,
      text,
      expressed_at,
      source_feedback_id,
      decision_id,
      check: check === undefined ? rival?.check : check ? withoutNulls(check) : undefined,
    },
    typeof reason === 'string' ? reason : null,
  )
  if (status !== 'active') folder.warn(`${rule_id} is not in force: ${superseded_by} was expressed later`)
  else if (rival?.check && check === undefined)
    folder.warn(
      `${rule_id} keeps the check of ${rival.id} (${describeCheck(shownRule(folder, rival).check ?? rival.check)}); "check": null drops it`,
    )
  const sibling_scopes = siblings.map((rule) => rule.scope).sort()
  return { rule_id, scope, status, superseded_by, reason, ...(scope_reason && { scope_reason, sibling_scopes }) }
}

export function decide(tx: Transaction, input: DecisionInput): DecisionRecord {
  const { feedback_ids } = input
  const states = feedbackStates(tx)
  const problems = feedback_ids.flatMap((id, at) =>
    states.has(id) ? [] : `feedback_ids[${at}]: no feedback ${id}; "etrace feedback ingest" lists what is pending`,
  )
  for (const id of feedback_ids) if (states.get(id) !== 'current') tx.warn(`feedback ${id} is ${states.get(id)}`)
  const id = nextId(tx, decisionLog, 'D', tx.clock.today)
  const book = readRules(tx.whole)
  // Each change is judged with the earlier ones in force. The book is written only if all are sound.
  const rule_changes = (input.rule_changes ?? []).map((change, at) => {
    problems.push(...changeProblems(tx, book, change, feedback_ids).map((problem) => `rule_changes[${at}].${problem}`))
    return applyChange(tx, book, change, id, feedback_ids[0])
  })
  const corrections = (input.corrections ?? []).map((correction, at) => {
    problems.push(...correctionProblems(tx, correction).map((problem) => `corrections[${at}].${problem}`))
    return { ...correction, date: tx.clock.day(correction.date) }
  })
  refuseIfAny(problems)
  if (rule_changes.length > 0) writeRules(tx.whole, book)
  const decision: DecisionRecord = {
    type: 'decision',
    feedback_ids,
    decision: input.decision_text,
    value_source: input.value_source,
    rule_changes,
    ...(corrections.length > 0 && { corrections }),
    rules_version: book.version,
    decided_at: tx.clock.timestamp,
    id,
  }
  tx.append(decisionLog, decision)
  return decision
}
