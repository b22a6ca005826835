/** Which received mail is the person's reply to one of ours, and the feedback or the entry in it. */
import { formatInstant } from '../../core/clock.ts'
import type { Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { journalText } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { type FeedbackRecord, feedbackLog } from '../loop/feedback.ts'
import { answersOf } from './answers.ts'
import { isStoredEntry, type MailedEntry } from './entry.ts'
import type { IncomingMail } from './incoming.ts'
import { type MailRecord, mailRecords } from './outbox.ts'
import { typedLines } from './quoting.ts'
import { dayOfToken, tokensIn } from './token.ts'

export interface Addresses {
  address: string
  user_address: string
}

/** With none of these, the mail is ours, has nothing to do with us, or was read before. */
export interface Verdict {
  feedback?: FeedbackRecord[]
  entry?: MailedEntry
  cause?: string
}

const TAG = /\[etrace \d{4}-\d\d-\d\d \w+\]/
const NO_WORDS = 'it has no text of its own'
const LONGEST_REPLY = 200_000

/** The records of the mail whose token the reply carries. */
function byToken(folder: Journal, mail: IncomingMail): MailRecord[] {
  for (const token of new Set(tokensIn([...mail.references, mail.subject].join(' ')).slice(0, 50))) {
    const day = dayOfToken(token)
    const records = day ? mailRecords(folder, day).filter(({ message_id }) => tokensIn(message_id).includes(token)) : []
    if (records.length > 0) return records
  }
  return []
}

function objection(mail: IncomingMail, { address, user_address }: Addresses): string | undefined {
  if (mail.automatic) return 'it is an automatic reply or a bounce'
  if (mail.from.join() !== user_address.toLowerCase()) return 'it is not from user_address'
  if (!mail.recipients.includes(address.toLowerCase())) return 'address is in neither To nor Cc'
  return mail.text.length > LONGEST_REPLY ? 'its text is longer than 200,000 characters' : undefined
}

/** What is stored of the person's own replies further up the thread, which this one may quote. */
function earlierReplies(folder: Journal, { references }: IncomingMail, day: Day): string[] {
  const note = references.some((id) => isStoredEntry(folder, day, id)) && folder.note(day)
  if (note) return [journalText(note)]
  return folder
    .records(feedbackLog, day)
    .flatMap(({ message_id, text }) => (references.includes(message_id ?? '') ? text : []))
}

export function judgeReply(folder: Journal, mail: IncomingMail, addresses: Addresses): Verdict {
  const records = byToken(folder, mail)
  const sent = records.at(-1)
  if (mail.ours || records.some(({ message_id }) => message_id === mail.messageId)) return {}
  if (!sent) {
    const claimsToReply = TAG.test(mail.subject) || tokensIn(mail.references.join(' ')).length > 0
    return claimsToReply ? { cause: 'it carries no token of a mail that this journal sent' } : {}
  }
  const cause = objection(mail, addresses)
  if (cause) return { cause }
  const { messageId: message_id, date, attachments } = mail
  if (!message_id) return { cause: 'it has no Message-ID' }
  const isStored = folder.records(feedbackLog, sent.date).some((record) => record.message_id === message_id)
  if (isStored || isStoredEntry(folder, sent.date, message_id)) return {}

  const stored = earlierReplies(folder, mail, sent.date)
  const lines = typedLines(mail.text, addresses.address, records.find(({ text }) => text)?.text ?? '', stored)
  // The newest feedback wins, so a sender's wrong clock must not put a reply in the future.
  const { now, timestamp } = folder.clock
  const sentAt = Date.parse(sent.sent_at ?? sent.date)
  const receivedAt = Math.min(now, Math.max(sentAt, date ?? now))
  if (sent.kind === 'reminder') {
    const text = lines
      .map((line) => line.text)
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .replace(/^\n+/, '')
      .trimEnd()
    if (!text && attachments.length === 0) return { cause: NO_WORDS }
    return { entry: { date: sent.date, message_id, text, attachments, times: [receivedAt, sentAt] } }
  }

  const answers = answersOf(lines, { question_ids: sent.question_ids ?? [], decision_ids: sent.decision_ids ?? [] })
  if (answers.length === 0) return { cause: NO_WORDS }
  const feedback = answers.map(({ question_id, text }) => ({
    id: `email:${sha256(message_id).slice(0, 12)}:${question_id ?? 'general'}`,
    ...{ source: 'email', message_id, notification_id: sent.id, refers_to_date: sent.date },
    received_at: formatInstant(receivedAt, folder.clock.offsetAt(receivedAt)),
    ...{ text, content_hash: sha256(text), question_id, supersedes: null, version: 1, observed_at: timestamp },
  }))
  return { feedback }
}
