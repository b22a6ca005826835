/** `data/questions.jsonl`: a question, and the later records that follow it up or close it. */
import * as z from 'zod'
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { groupBy, inTimeOrder } from '../../core/order.ts'
import { dayOfId } from '../../journal/ids.ts'
import { defineLog, defineSummary, type Journal, type Log, type Transaction } from '../../journal/journal.ts'

const Asked = z.object({
  type: z.literal('question'),
  source: z.string(),
  date: StoredDay,
  /** A quote carries `verified`, and `found_in` if it was found in a note. */
  evidence: z.object({
    kind: z.string(),
    text: z.string(),
    verified: z.boolean().optional(),
    found_in: StoredDay.optional(),
  }),
  candidates: z.array(z.string()),
  uncertainty: z.string(),
  dimensions: z.array(z.string()),
  dedupe_key: z.string(),
  asked_at: StoredTimestamp,
  id: z.string(),
})
export type QuestionRecord = z.infer<typeof Asked>

const Later = z.object({
  type: z.enum(['follow_up', 'answered', 'skipped']),
  id: z.string(),
  question_id: z.string(),
  at: StoredTimestamp,
  text: z.string().optional(),
  feedback_id: z.string().nullish(),
  reason: z.string().nullish(),
})
type LaterRecord = z.infer<typeof Later>

export const questionLog: Log<QuestionRecord | LaterRecord> = defineLog({
  name: 'questions',
  prose: ['evidence.text', 'candidates', 'uncertainty', 'text', 'reason'],
  quotes: (record) => [questionLog.dayOf(record), questionLog.copiedFrom?.(record) ?? []].flat(),
  copiedFrom: (record) => (record.type === 'question' ? record.evidence.found_in : undefined),
  schema: () => z.discriminatedUnion('type', [Asked, Later]),
  dayOf: (record) =>
    record.type === 'question' ? record.date : (dayOfId(record.question_id) ?? record.at.slice(0, 10)),
})

export const QUESTION_STATUSES = ['open', 'answered', 'skipped'] as const

export interface Question extends QuestionRecord {
  status: (typeof QUESTION_STATUSES)[number]
  follow_up: { text: string; at: string } | null
  feedback_id: string | null
  closed_at: string | null
  skip_reason: string | null
}

function withOutcome(asked: QuestionRecord, later: LaterRecord[] = []): Question {
  const find = (type: LaterRecord['type']) => later.find((record) => record.type === type)
  const followUp = find('follow_up')
  // If one machine skipped a question and another answered it, the answer stands.
  const closing = find('answered') ?? find('skipped')
  return {
    ...asked,
    status: !closing ? 'open' : closing.type === 'answered' ? 'answered' : 'skipped',
    follow_up: followUp ? { text: followUp.text ?? '', at: followUp.at } : null,
    feedback_id: closing?.feedback_id ?? null,
    closed_at: closing?.at ?? null,
    skip_reason: closing?.reason ?? null,
  }
}

/** The questions about the days `from` to `to`, in the order of asking. */
export function questionsBetween(folder: Journal, from: Day = FIRST_DAY, to: Day = LAST_DAY): Question[] {
  const records = folder.records(questionLog, from, to)
  const later = groupBy(
    records.filter((record) => record.type !== 'question'),
    (record) => record.question_id,
  )
  const asked = records.filter((record) => record.type === 'question')
  return inTimeOrder(asked, (record) => record.asked_at).map((record) => withOutcome(record, later.get(record.id)))
}

export function findQuestion(folder: Journal, id: string): Question | undefined {
  const day = dayOfId(id)
  return day ? questionsBetween(folder, day, day).find((question) => question.id === id) : undefined
}

const openIds = defineSummary({
  name: 'open-questions',
  log: questionLog,
  start: () => ({ open: [] as string[], closedUnseen: [] as string[] }),
  add(state, record) {
    if (record.type === 'follow_up') return
    if (record.type === 'question') {
      if (!state.closedUnseen.includes(record.id) && !state.open.includes(record.id)) state.open.push(record.id)
      return
    }
    const at = state.open.indexOf(record.question_id)
    if (at >= 0) state.open.splice(at, 1)
    else state.closedUnseen.push(record.question_id)
  },
})

/** The open questions, oldest first. */
export const openQuestions = (folder: Journal): Question[] =>
  inTimeOrder(
    folder.summary(openIds).open.flatMap((id) => findQuestion(folder, id) ?? []),
    (question) => question.asked_at,
  )

export function requireOpenQuestion(folder: Journal, id: string): Question {
  const question = findQuestion(folder, id)
  const hint = 'run "etrace question list" for the open ones'
  if (!question) throw new EtraceError('not_found', `id: no question ${id}`, hint)
  if (question.status !== 'open') throw new EtraceError('conflict', `id: ${id} is already ${question.status}`, hint)
  return question
}

/**
 * Follows up or closes an open question, and returns it as it then is. The record's id is made from the question's, so
 * the same step taken on two machines is one record.
 */
export function advanceQuestion(
  tx: Transaction,
  question_id: string,
  type: LaterRecord['type'],
  fields: Pick<LaterRecord, 'text' | 'feedback_id' | 'reason'>,
): Question {
  const before = requireOpenQuestion(tx, question_id)
  tx.append(questionLog, { ...fields, id: `${question_id}:${type}`, type, question_id, at: tx.clock.timestamp })
  return findQuestion(tx, question_id) ?? before
}
