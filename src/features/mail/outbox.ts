/**
 * Mail in `data/notifications.jsonl`. A send is two records with one Message-ID: `unknown`, stored before the server is
 * given the mail, and then its outcome. So a crash leaves a mail in doubt, and never sends it twice.
 */
import { addDays, type Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { nextId } from '../../journal/ids.ts'
import { defineSummary, type Journal, type Transaction } from '../../journal/journal.ts'
import { type Notification, notificationLog } from '../loop/notifications.ts'
import type { Letter, Outgoing } from './letter.ts'

/** The first record of a send keeps the mail's `text`, by which its unmarked copy in a reply is recognised. */
export type MailRecord = Notification & { text?: string }

/** How far back a mail with a `key` counts as already sent. */
const KEY_DAYS = 60

const hashOf = (mail: Outgoing) => sha256(mail.key ?? mail.text)

export const mailRecords = (folder: Journal, from: Day, to = from): MailRecord[] =>
  folder.records(notificationLog, from, to).filter(({ channel }) => channel === 'email')

/** The record that keeps this mail from being sent again: it was sent, or may have been. */
export function earlierSend(folder: Journal, mail: Outgoing): Notification | undefined {
  const same = mailRecords(folder, addDays(mail.date, mail.key ? -KEY_DAYS : 0), mail.date).filter(
    (record) => record.content_hash === hashOf(mail),
  )
  const refused = new Set(same.flatMap((record) => (record.status === 'failed' ? record.message_id : [])))
  return same.findLast(({ status }) => status === 'sent') ?? same.findLast(({ message_id }) => !refused.has(message_id))
}

interface Step {
  status: 'sent' | 'failed' | 'unknown'
  reason: string | null
  text?: string
  sent_at?: string | null
}

export function recordSend(
  tx: Transaction,
  mail: Outgoing,
  letter: Pick<Letter, 'tag' | 'messageId'>,
  step: Step,
): Notification {
  const { date, kind, question_ids, decision_ids } = mail
  const { status, reason, text, sent_at = tx.clock.timestamp } = step
  const record: MailRecord = {
    channel: 'email',
    kind,
    date,
    status,
    reason,
    verified_readback: status === 'sent',
    question_ids,
    decision_ids,
    language: tx.settings.language,
    subject_tag: letter.tag,
    content_hash: hashOf(mail),
    message_id: letter.messageId,
    sent_at,
    id: nextId(tx, notificationLog, 'N', date),
    ...(text && { text }),
  }
  tx.append(notificationLog, record)
  return record
}

const everMailed = defineSummary({
  name: 'ever-mailed',
  log: notificationLog,
  start: () => ({ mailed: false }),
  add(state, { channel, status, message_id }) {
    state.mailed ||= channel === 'email' && status !== 'failed' && Boolean(message_id)
  },
})

export const expectsReplies = (folder: Journal): boolean => folder.summary(everMailed).mailed
