/** Which received mail is the person's reply to one of ours, and the feedback in it. */
import { formatInstant } from '../../core/clock.ts'
import { isDay } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import type { Journal } from '../../journal/journal.ts'
import { type FeedbackRecord, feedbackLog } from '../loop/feedback.ts'
import { answersOf } from './answers.ts'
import type { IncomingMail } from './incoming.ts'
import { type MailRecord, mailRecords } from './outbox.ts'
import { typedLines } from './quoting.ts'
import { dayOfToken, tokensIn } from './token.ts'

export interface Addresses {
  address: string
  user_address: string
}

/** No feedback and no cause: the mail is ours, has nothing to do with us, or was read before. */
export type Verdict = { feedback: FeedbackRecord[]; cause?: undefined } | { feedback?: undefined; cause: string }

const TAG = /\[etrace (\d{4}-\d\d-\d\d) (\w+)\]/
const LONGEST_REPLY = 200_000

/** The records of the mail whose token the reply carries. */
function byToken(folder: Journal, mail: IncomingMail): MailRecord[] | undefined {
  for (const token of new Set(tokensIn([...mail.references, mail.subject].join(' ')).slice(0, 50))) {
    const day = dayOfToken(token)
    const records = day ? mailRecords(folder, day).filter(({ message_id }) => tokensIn(message_id).includes(token)) : []
    if (records.length > 0) return records
  }
  return undefined
}

/** The Python etrace's mail has no token, and is known by the tag in its subject. */
function byTag(folder: Journal, mail: IncomingMail): MailRecord[] {
  const [, day = '', kind] = TAG.exec(mail.subject) ?? []
  return (isDay(day) ? mailRecords(folder, day) : []).filter(
    (record) =>
      record.kind === kind &&
      record.status !== 'failed' &&
      record.message_id &&
      tokensIn(record.message_id).length === 0,
  )
}

function objection(mail: IncomingMail, { address, user_address }: Addresses): string | undefined {
  if (mail.automatic) return 'it is an automatic reply or a bounce'
  if (mail.from.join() !== user_address.toLowerCase()) return 'it is not from user_address'
  if (!mail.recipients.includes(address.toLowerCase())) return 'address is in neither To nor Cc'
  if (mail.text === undefined) return 'it has no text or HTML part'
  return mail.text.length > LONGEST_REPLY ? 'its text is longer than 200,000 characters' : undefined
}

export function judgeReply(folder: Journal, mail: IncomingMail, addresses: Addresses): Verdict {
  const tokened = byToken(folder, mail)
  const records = tokened ?? byTag(folder, mail)
  const sent = records.at(-1)
  if (mail.ours || records.some(({ message_id }) => message_id === mail.messageId)) return { feedback: [] }
  if (!sent) {
    const claimsToReply = TAG.test(mail.subject) || tokensIn(mail.references.join(' ')).length > 0
    return claimsToReply ? { cause: 'it carries no token of a mail that this journal sent' } : { feedback: [] }
  }
  const cause = objection(mail, addresses)
  if (cause) return { cause }
  const { messageId: message_id, text = '', date } = mail
  if (!message_id) return { cause: 'it has no Message-ID' }
  const sentAt = Date.parse(sent.sent_at ?? sent.date)
  if (!tokened && !(date !== undefined && date > sentAt))
    return { cause: 'its Date is missing, or not after the mail that it answers' }
  if (folder.records(feedbackLog, sent.date).some((record) => record.message_id === message_id)) return { feedback: [] }

  const listed = { question_ids: sent.question_ids ?? [], decision_ids: sent.decision_ids ?? [] }
  const answers = answersOf(typedLines(text, addresses.address, records[0]?.text), listed)
  if (answers.length === 0) return { cause: 'it has no text of its own, only quotes or a signature' }
  // The newest feedback wins, so a sender's wrong clock must not put a reply in the future.
  const { now, timestamp } = folder.clock
  const receivedAt = Math.min(now, Math.max(sentAt, date ?? now))
  const feedback = answers.map(({ question_id, text }) => ({
    id: `email:${sha256(message_id).slice(0, 12)}:${question_id ?? 'general'}`,
    ...{ source: 'email', message_id, notification_id: sent.id, refers_to_date: sent.date },
    received_at: formatInstant(receivedAt, folder.clock.offsetAt(receivedAt)),
    ...{ text, content_hash: sha256(text), question_id, supersedes: null, version: 1, observed_at: timestamp },
  }))
  return { feedback }
}
