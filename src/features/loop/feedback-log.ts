/** `data/feedback.jsonl`: the person's words to the agent. */
import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import { sharesAWord } from '../../document/public-note.ts'
import { dayOfId } from '../../journal/ids.ts'
import { defineLog, defineSummary, type Journal, type Log } from '../../journal/journal.ts'

const StoredFeedback = z.object({
  id: z.string(),
  /** `note` or `email`. */
  source: z.string(),
  refers_to_date: StoredDay,
  observed_at: StoredTimestamp,
  text: z.string(),
  content_hash: z.string(),
  question_id: z.string().nullish(),
  supersedes: z.string().nullish(),
  version: z.number(),
  block: z.string().optional(),
  note_date: z.string().optional(),
  entry_index: z.number().optional(),
  message_id: z.string().optional(),
  notification_id: z.string().optional(),
  received_at: StoredTimestamp.optional(),
})
export type FeedbackRecord = z.infer<typeof StoredFeedback>

/** A tag on a later wording covers the earlier ones, even once the note has neither. */
function wasTagged(ofDay: FeedbackRecord[], { id }: FeedbackRecord): boolean {
  const line = new Set([id])
  return ofDay.some((later) => line.has(later.supersedes ?? '') && line.add(later.id) && hasPrivateTag(later.text))
}

export const feedbackLog: Log<FeedbackRecord> = defineLog({
  name: 'feedback',
  prose: ['text'],
  quotes: (record) => (record.source === 'note' ? [record.refers_to_date] : []),
  copiedFrom: (record) => (record.source === 'note' ? record.refers_to_date : undefined),
  withholds: (record, _, { whole }) => wasTagged(whole.records(feedbackLog, record.refers_to_date), record),
  schema: () => StoredFeedback,
  dayOf: (record) => record.refers_to_date,
})

export const feedbackIndex = defineSummary({
  name: 'feedback-index',
  log: feedbackLog,
  /** `days` holds only the ids that carry no date, those of mail. */
  start: () => ({ ids: [] as string[], superseded: [] as string[], days: [] as [string, Day][] }),
  add(index, { id, supersedes, refers_to_date }) {
    index.ids.push(id)
    if (supersedes) index.superseded.push(supersedes)
    if (dayOfId(id) !== refers_to_date) index.days.push([id, refers_to_date])
  },
})

export function findFeedback(folder: Journal, id: string): FeedbackRecord | undefined {
  const on = (day?: Day) => day && folder.whole.records(feedbackLog, day).find((record) => record.id === id)
  const stored = on(dayOfId(id)) || on(folder.summary(feedbackIndex).days.find(([other]) => other === id)?.[1])
  return stored ? folder.shown(feedbackLog, stored) : undefined
}

/**
 * Whether a text that was made from feedback, such as a rule, repeats a word of feedback that is withheld. Age is no
 * reason here, or rules would lapse.
 */
export function retellsWithheld({ whole }: Journal, feedbackIds: string[], text: string): boolean {
  return feedbackIds.some((id) => {
    const [stored, seen] = [whole, whole.seenBy('outside')].map((folder) => findFeedback(folder, id)?.text)
    return stored !== undefined && stored !== seen && sharesAWord(stored, text)
  })
}
