/** `data/feedback_states.jsonl`: which of the person's words to the agent still stand, and which wait for a decision. */

import * as z from 'zod'
import { type Day, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { StoredTimestamp } from '../../core/fields.ts'
import { inTimeOrder } from '../../core/order.ts'
import { dayOfId } from '../../journal/ids.ts'
import { defineLog, defineSummary, type Journal, type Transaction } from '../../journal/journal.ts'
import { citedFeedback } from './decisions.ts'
import { type FeedbackRecord, feedbackIndex, feedbackLog, findFeedback } from './feedback-log.ts'
import { advanceQuestion, findQuestion } from './questions.ts'

export { type FeedbackRecord, feedbackLog, findFeedback }

const FEEDBACK_STATES = ['current', 'superseded', 'withdrawn'] as const
export type FeedbackState = (typeof FEEDBACK_STATES)[number]

/** What `supersedes` cannot say: that an entry was deleted, or came back. An entry's highest step is its state. */
export const feedbackStateLog = defineLog({
  name: 'feedback_states',
  prose: [],
  schema: () =>
    z.object({
      id: z.string(),
      feedback_id: z.string(),
      step: z.number(),
      state: z.enum(FEEDBACK_STATES),
      /** So many of the decisions that cite it were overtaken by a decision on another wording, and no longer count. */
      overtaken: z.number().optional(),
      at: StoredTimestamp,
    }),
  dayOf: (record) => dayOfId(record.feedback_id) ?? record.at.slice(0, 10),
})

type StateChange = z.infer<ReturnType<typeof feedbackStateLog.schema>>

const stateChanges = defineSummary({
  name: 'feedback-states',
  log: feedbackStateLog,
  start: () => [] as StateChange[],
  add: (changes, change) => void changes.push(change),
})

const changesInOrder = (folder: Journal) => folder.summary(stateChanges).toSorted((a, b) => a.step - b.step)

/** The state of every stored feedback, by id. */
export function feedbackStates(folder: Journal): Map<string, FeedbackState> {
  const { ids, superseded } = folder.summary(feedbackIndex)
  const states = new Map<string, FeedbackState>()
  for (const id of ids) states.set(id, 'current')
  for (const id of superseded) if (states.has(id)) states.set(id, 'superseded')
  for (const { feedback_id: id, state } of changesInOrder(folder)) if (states.has(id)) states.set(id, state)
  return states
}

/** When each entry that was deleted or reworded last came back. */
export const restoredAt = (folder: Journal): Map<string, string> =>
  new Map(
    changesInOrder(folder).flatMap(({ feedback_id, state, at }) => (state === 'current' ? [[feedback_id, at]] : [])),
  )

/** How many decisions cite each feedback. */
export function citations(folder: Journal): Map<string, number> {
  const counts = new Map<string, number>()
  for (const id of folder.summary(citedFeedback)) counts.set(id, (counts.get(id) ?? 0) + 1)
  return counts
}

/** Records a state, unless the logs already give it. */
export function setFeedbackState(tx: Transaction, record: FeedbackRecord, state: FeedbackState, overtaken = 0): void {
  const { id, refers_to_date: day } = record
  const steps = tx.records(feedbackStateLog, day).flatMap((change) => (change.feedback_id === id ? change.step : []))
  const implied = tx.records(feedbackLog, day).some((other) => other.supersedes === id) ? 'superseded' : 'current'
  if (steps.length === 0 && state === implied) return
  const step = Math.max(0, ...steps) + 1
  const change = { id: `${id}:${state}:${step}`, feedback_id: id, step, state, at: tx.clock.timestamp }
  tx.append(feedbackStateLog, overtaken > 0 ? { ...change, overtaken } : change)
}

/** When the person said it, as far as is known. */
export const feedbackTime = (record: Pick<FeedbackRecord, 'received_at' | 'observed_at'>): string =>
  record.received_at ?? record.observed_at

/** The feedback about the days `from` to `to`, in the order in which it was stored. */
export const feedbackBetween = (folder: Journal, from: Day = FIRST_DAY, to: Day = LAST_DAY): FeedbackRecord[] =>
  inTimeOrder(folder.records(feedbackLog, from, to), (record) => record.observed_at)

function findPendingIds(folder: Journal): string[] {
  const cited = citations(folder)
  const overtaken = new Map<string, number>()
  for (const change of changesInOrder(folder)) if (change.overtaken) overtaken.set(change.feedback_id, change.overtaken)
  const pending: string[] = []
  for (const [id, state] of feedbackStates(folder))
    if (state === 'current' && (cited.get(id) ?? 0) <= (overtaken.get(id) ?? 0)) pending.push(id)
  return pending
}

/** The ids of current feedback that awaits a decision. They are worked out again only when one of the logs has changed. */
export function pendingIds(folder: Journal): string[] {
  const stamps = [feedbackLog, feedbackStateLog, citedFeedback.log].map(({ name }) =>
    folder.stamp(`data/${name}.jsonl`),
  )
  return folder.memo('pending-feedback', stamps.includes(null) ? null : stamps.join(), () => findPendingIds(folder))
}

/** Current feedback that awaits a decision, oldest first. */
export const pendingFeedback = (folder: Journal): FeedbackRecord[] =>
  inTimeOrder(
    pendingIds(folder).flatMap((id) => findFeedback(folder, id) ?? []),
    (record) => record.observed_at,
  )

/** Closes the question that a stored feedback names, if it is open, and returns its id. */
export function closeAnswered(tx: Transaction, { id, question_id }: FeedbackRecord): string | undefined {
  if (!question_id || findQuestion(tx, question_id)?.status !== 'open') return undefined
  advanceQuestion(tx, question_id, 'answered', { feedback_id: id })
  return question_id
}

/** Stores feedback unless its id is there already, and closes the open question that it answers. */
export function storeFeedback(tx: Transaction, record: FeedbackRecord): { added: boolean; answered?: string } {
  if (findFeedback(tx, record.id)) return { added: false }
  tx.append(feedbackLog, record)
  return { added: true, answered: closeAnswered(tx, record) }
}
