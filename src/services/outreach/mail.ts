/** The mail half of `outreach send`, and the mail about a failing job. */
import { type Account, readAccount } from '../../adapters/mail/account.ts'
import { explainFault } from '../../adapters/mail/faults.ts'
import { EtraceError } from '../../core/errors.ts'
import type { Notification } from '../../features/loop/notifications.ts'
import { letterOf, type Outgoing } from '../../features/mail/letter.ts'
import { earlierSend, recordSend } from '../../features/mail/outbox.ts'
import { newToken, tokensIn } from '../../features/mail/token.ts'
import type { Context } from '../context.ts'

export interface MailResult {
  status: string
  recorded: boolean
  /** The id of the record that gives the status. */
  notification: string | null
  reason: string | null
}

const IN_DOUBT = 'it may have been delivered, so it is not sent again unless you pass --resend'

const resultOf = (notification: Notification, recorded: boolean): MailResult => {
  const { id, status, reason = null } = notification
  return { status, recorded, notification: id, reason: status === 'unknown' ? `${reason}; ${IN_DOUBT}` : reason }
}

/** A mail in doubt counts as sent once the mailbox shows a copy or a reply. */
async function settle(context: Context, account: Account, mail: Outgoing, earlier: Notification): Promise<MailResult> {
  const [token] = tokensIn(earlier.message_id)
  if (!token) return resultOf(earlier, false)
  const { holdsTrace, withImap } = await import('../../adapters/mail/imap.ts')
  const found = await withImap(account, (client) => holdsTrace(client, account, token)).catch((error) =>
    context.warn(`could not look for the earlier mail: ${explainFault('imap', account, error)}`),
  )
  if (!found) return resultOf(earlier, false)
  const letter = { tag: earlier.subject_tag ?? '', messageId: earlier.message_id ?? '' }
  const step = { status: 'sent', reason: null, sent_at: earlier.sent_at } as const
  return resultOf(
    context.mutate((tx) => recordSend(tx, { ...mail, date: earlier.date }, letter, step)),
    true,
  )
}

async function keepCopy(context: Context, account: Account, source: Buffer): Promise<void> {
  const { saveToSent, withImap } = await import('../../adapters/mail/imap.ts')
  await withImap(account, (client) => saveToSent(client, account, source)).catch((error) =>
    context.warn(`the mail was sent, but no copy was saved in sent_folder: ${explainFault('imap', account, error)}`),
  )
}

async function deliver(context: Context, account: Account, mail: Outgoing, resend: boolean): Promise<MailResult> {
  const { composeMail, openSmtp } = await import('../../adapters/mail/smtp.ts')
  const letter = letterOf(mail, context.settings.language, newToken(mail.date), account.address)
  const record = (step: Parameters<typeof recordSend>[3]) =>
    resultOf(
      context.mutate((tx) => recordSend(tx, mail, letter, step)),
      true,
    )
  const source = await composeMail(account, letter, context.clock.now)
  const smtp = await openSmtp(account).catch((error) => explainFault('smtp', account, error))
  if (typeof smtp === 'string') return record({ status: 'failed', reason: smtp })
  let result: MailResult
  try {
    // Asked again under the lock, in case another process got here first.
    const rival = context.mutate((tx) => {
      const earlier = resend ? undefined : earlierSend(tx, mail)
      if (!earlier)
        recordSend(tx, mail, letter, { status: 'unknown', reason: 'no outcome was recorded', text: letter.text })
      return earlier
    })
    result = rival ? resultOf(rival, false) : record(await smtp.send(source))
  } finally {
    smtp.close()
  }
  if (account.save_to_sent && result.recorded && result.status === 'sent') await keepCopy(context, account, source)
  return result
}

/** Sends a text once. A fault of the servers or the credentials is in the result, since the note's half is done. */
export async function sendMail(context: Context, mail: Outgoing, resend = false): Promise<MailResult> {
  const earlier = resend ? undefined : context.read((folder) => earlierSend(folder, mail))
  if (earlier?.status === 'sent') return resultOf(earlier, false)
  try {
    const account = readAccount(context.settings)
    return await (earlier ? settle(context, account, mail, earlier) : deliver(context, account, mail, resend))
  } catch (error) {
    if (!(error instanceof EtraceError && error.code === 'config')) throw error
    return { status: 'failed', recorded: false, notification: null, reason: error.message }
  }
}

/** Mails a warning once for each `key`. Undefined when mail is off. */
export async function mailAlert(
  context: Context,
  alert: { key: string; text: string },
): Promise<MailResult | undefined> {
  if (context.settings.outreach !== 'note+email' || context.dryRun) return undefined
  return sendMail(context, { ...alert, date: context.clock.today, kind: 'alert', question_ids: [], decision_ids: [] })
}
