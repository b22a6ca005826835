/** `data/decisions.jsonl`: what the agent made of feedback, and the marks of decisions that cannot be applied yet. */
import * as z from 'zod'
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { groupBy, inTimeOrder } from '../../core/order.ts'
import { dayOfId } from '../../journal/ids.ts'
import { defineLog, defineSummary, type Journal, type Log, type Transaction } from '../../journal/journal.ts'
import { retellsWithheld } from './feedback-log.ts'

const StoredCorrection = z.object({
  date: StoredDay,
  slot: z.string().optional(),
  field: z.string(),
  value: z.number(),
})
export type Correction = z.infer<typeof StoredCorrection>

const Decided = z.object({
  type: z.literal('decision'),
  feedback_ids: z.array(z.string()),
  decision: z.string(),
  value_source: z.string(),
  rule_changes: z.array(
    z.object({
      rule_id: z.string(),
      scope: z.string(),
      status: z.string(),
      superseded_by: z.string().nullish(),
      /** The Python etrace stored any JSON here. */
      reason: z.unknown().optional(),
      scope_reason: z.string().optional(),
      sibling_scopes: z.array(z.string()).optional(),
    }),
  ),
  corrections: z.array(StoredCorrection).optional(),
  rules_version: z.number(),
  decided_at: StoredTimestamp,
  id: z.string(),
})
export type DecisionRecord = z.infer<typeof Decided>

const PendingMark = z.object({
  id: z.string(),
  type: z.literal('pending'),
  decision_id: z.string(),
  reason: z.string(),
  at: StoredTimestamp,
})

export const decisionLog: Log<DecisionRecord | z.infer<typeof PendingMark>> = defineLog({
  name: 'decisions',
  prose: ['decision', 'reason', 'rule_changes.reason', 'rule_changes.scope_reason'],
  // A decision is often made a day after the feedback that it quotes.
  quotes: (record) => [
    decisionLog.dayOf(record),
    ...(record.type === 'decision' ? record.feedback_ids.flatMap((id) => dayOfId(id) ?? []) : []),
  ],
  withholds: (record, text, folder) => record.type === 'decision' && retellsWithheld(folder, record.feedback_ids, text),
  schema: () => z.discriminatedUnion('type', [Decided, PendingMark]),
  dayOf: (record) => dayOfId(record.id) ?? (record.type === 'decision' ? record.decided_at : record.at).slice(0, 10),
})

export interface Decision extends DecisionRecord {
  pending: { reason: string; at: string } | null
}

/** The decisions of the days `from` to `to`, oldest first. */
export function decisionsBetween(folder: Journal, from: Day = FIRST_DAY, to: Day = LAST_DAY): Decision[] {
  const records = folder.records(decisionLog, from, to)
  const marks = groupBy(
    inTimeOrder(
      records.filter((record) => record.type === 'pending'),
      (mark) => mark.at,
    ),
    (mark) => mark.decision_id,
  )
  const decided = records.filter((record) => record.type === 'decision')
  return inTimeOrder(decided, (record) => record.decided_at).map((record) => {
    const mark = marks.get(record.id)?.at(-1)
    return { ...record, pending: mark ? { reason: mark.reason, at: mark.at } : null }
  })
}

export function findDecision(folder: Journal, id: string): Decision | undefined {
  const day = dayOfId(id)
  return day ? decisionsBetween(folder, day, day).find((decision) => decision.id === id) : undefined
}

/** A feedback id for each decision that cites it. */
export const citedFeedback = defineSummary({
  name: 'cited-feedback',
  log: decisionLog,
  start: () => [] as string[],
  add(ids, record) {
    if (record.type === 'decision') ids.push(...new Set(record.feedback_ids))
  },
})

/** Says why a decision has not been applied yet. Until it is, audits call it open instead of broken. */
export function markPending(tx: Transaction, id: string, reason: string): Decision {
  const decision = findDecision(tx, id)
  if (!decision) throw new EtraceError('not_found', `id: no decision ${id}`, 'run "etrace decision list"')
  if (decision.pending?.reason === reason) return decision
  const prefix = `${id}:pending:`
  const earlier = tx.records(decisionLog, decisionLog.dayOf(decision)).filter((mark) => mark.id.startsWith(prefix))
  const at = tx.clock.timestamp
  const markId = `${prefix}${earlier.length + 1}${tx.idSuffix}`
  tx.append(decisionLog, { id: markId, type: 'pending', decision_id: id, reason, at })
  return { ...decision, pending: { reason, at } }
}
