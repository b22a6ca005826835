/** What this machine remembers of the inbox. Losing it only means that the tagged mail is fetched once more. */
import * as z from 'zod'
import type { Account } from '../../adapters/mail/account.ts'
import { sha256 } from '../../core/hash.ts'
import type { Context } from '../context.ts'

/** The subject is left out: anyone can write one, and agents read this. */
const SkippedMail = z.object({
  uid: z.number(),
  from: z.string().nullable(),
  date: z.string().nullable(),
  cause: z.string(),
})
export type SkippedMail = z.infer<typeof SkippedMail>

const InboxState = z.object({
  mailbox: z.string(),
  cursor: z.object({ uidValidity: z.string(), lastUid: z.number() }),
  skipped: z.array(SkippedMail),
})
type InboxState = z.infer<typeof InboxState>

const NAME = 'inbox'
const SKIPPED_KEPT = 20

/** Correcting an address starts afresh too, so replies that were skipped because of it are read. */
const mailboxOf = ({ imap_host, imap_port, username, inbox, address, user_address }: Account) =>
  sha256(JSON.stringify([imap_host, imap_port, username, inbox, address, user_address]))

export function readInboxState(context: Context, account: Account): InboxState | undefined {
  const state = InboxState.safeParse(context.readState(NAME)).data
  return state?.mailbox === mailboxOf(account) ? state : undefined
}

export function writeInboxState(
  context: Context,
  account: Account,
  cursor: InboxState['cursor'],
  skipped: SkippedMail[],
) {
  context.writeState(NAME, { mailbox: mailboxOf(account), cursor, skipped: skipped.slice(-SKIPPED_KEPT) })
}
