/** The mail half of `feedback ingest`. */
import { type Account, readAccount } from '../../adapters/mail/account.ts'
import { explainFault } from '../../adapters/mail/faults.ts'
import { formatInstant } from '../../core/clock.ts'
import type { Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { storeFeedback } from '../../features/loop/feedback.ts'
import { storeEntry } from '../../features/mail/entry.ts'
import type { IncomingMail } from '../../features/mail/incoming.ts'
import { expectsReplies } from '../../features/mail/outbox.ts'
import { judgeReply, type Verdict } from '../../features/mail/replies.ts'
import type { Transaction } from '../../journal/journal.ts'
import type { Context } from '../context.ts'
import { readInboxState, type SkippedMail, writeInboxState } from './inbox-state.ts'

export interface Replies {
  /** The ids of the feedback that was stored, and of the questions that it closed. */
  added: string[]
  answered: string[]
  /** The days that a reply to a reminder was added to. */
  entries: Day[]
  skipped: SkippedMail[]
  error?: string
}

type Fetched = { uid: number; mail: IncomingMail | string }

function skippedMail({ uid, mail }: Fetched, cause: string): SkippedMail {
  const { from = [], date } = typeof mail === 'string' ? {} : mail
  const sender = from.find((address) => /^[\w.+-]{1,64}@[\w.-]{1,100}$/.test(address))
  return { uid, from: sender ?? null, date: date ? formatInstant(date) : null, cause }
}

async function fetchNew(account: Account, cursor: Parameters<typeof writeInboxState>[2] | undefined) {
  const { readInbox, withImap } = await import('../../adapters/mail/imap.ts')
  const fetched: Fetched[] = []
  const next = await withImap(account, (client) =>
    readInbox(client, account, cursor, async (uid, source) => {
      const { parseMail } = await import('../../adapters/mail/parse.ts')
      const mail = source
        ? await parseMail(source).catch(() => 'it is not a well-formed mail')
        : 'it is larger than 50 MB'
      fetched.push({ uid, mail })
    }),
  )
  return { fetched, next }
}

/** Stores new replies as feedback or as entries. After any fault nothing is stored, and the next call fetches the same mail. */
export async function collectReplies(context: Context): Promise<Replies> {
  const replies: Replies = { added: [], answered: [], entries: [], skipped: [] }
  let account: Account
  try {
    account = readAccount(context.settings)
  } catch (error) {
    if (!(error instanceof EtraceError)) throw error
    return { ...replies, error: error.message }
  }
  if (!context.read(expectsReplies)) return replies
  const state = readInboxState(context, account)
  const inbox = await fetchNew(account, state?.cursor).catch((error) => explainFault('imap', account, error))
  if (typeof inbox === 'string') return { ...replies, error: inbox }

  // The words are the person's own, whoever asked for the mail to be fetched.
  const owner = context.fork({ reads: 'owner' })
  const store = (tx: Transaction) => {
    for (const item of inbox.fetched) {
      const verdict: Verdict = typeof item.mail === 'string' ? { cause: item.mail } : judgeReply(tx, item.mail, account)
      if (verdict.cause) replies.skipped.push(skippedMail(item, verdict.cause))
      if (verdict.entry) {
        storeEntry(tx, verdict.entry)
        replies.entries.push(verdict.entry.date)
      }
      for (const record of verdict.feedback ?? []) {
        const { added, answered } = storeFeedback(tx, record)
        if (added) replies.added.push(record.id)
        if (answered) replies.answered.push(answered)
      }
    }
  }
  if (inbox.fetched.length > 0) owner.mutate(store, 'inserts')
  owner.warnings.forEach(context.warn)
  // Only after the commit: a crash in between reads the same mail again, and its ids are already there.
  const stillListed = state?.cursor.uidValidity === inbox.next.uidValidity ? state.skipped : []
  writeInboxState(context, account, inbox.next, [...stillListed, ...replies.skipped])
  return replies
}
