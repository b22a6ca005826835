/** `data/notifications.jsonl`: what the person was told, in the note or by mail. */
import * as z from 'zod'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { defineLog } from '../../journal/journal.ts'

const StoredNotification = z.object({
  /** `note` or `email`. */
  channel: z.string(),
  date: StoredDay,
  status: z.string(),
  verified_readback: z.boolean().optional(),
  question_ids: z.array(z.string()).optional(),
  decision_ids: z.array(z.string()).optional(),
  memory_ids: z.array(z.string()).optional(),
  override_ids: z.array(z.string()).optional(),
  daily_status: z.string().nullish(),
  summary: z.string().optional(),
  language: z.string().optional(),
  content_hash: z.string().nullish(),
  sent_at: StoredTimestamp.nullish(),
  id: z.string(),
  /** The rest are a mail's. */
  kind: z.string().optional(),
  reason: z.string().nullish(),
  subject_tag: z.string().nullish(),
  message_id: z.string().nullish(),
})
export type Notification = z.infer<typeof StoredNotification>

export const notificationLog = defineLog({
  name: 'notifications',
  prose: ['summary'],
  schema: () => StoredNotification,
  dayOf: (record) => record.date,
})
