/** Mailboxes are opened read-only, so nothing is ever marked as read. */
import { ImapFlow } from 'imapflow'
import { type Account, usesStarttls } from './account.ts'

/** Where the last reading of a mailbox ended. UIDs mean nothing once `uidValidity` has changed. */
export interface Cursor {
  uidValidity: string
  lastUid: number
}

const MAX_MAIL_BYTES = 50 * 1024 * 1024

export async function withImap<T>(account: Account, work: (client: ImapFlow) => Promise<T>): Promise<T> {
  const timeout = account.timeout_seconds * 1000
  const client = new ImapFlow({
    host: account.imap_host,
    port: account.imap_port,
    ...(usesStarttls(account, 'imap') ? { secure: false, doSTARTTLS: true } : { secure: true }),
    tls: { ca: account.ca, rejectUnauthorized: true },
    auth: { user: account.username, pass: account.password },
    logger: false,
    disableAutoIdle: true,
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
  })
  const broken = new Promise<never>((_, reject) => client.on('error', reject))
  broken.catch(() => {})
  try {
    const result = await Promise.race([broken, client.connect().then(() => work(client))])
    await client.logout().catch(() => {})
    return result
  } finally {
    client.close()
  }
}

export async function openFolder(client: ImapFlow, account: Account, key: 'inbox' | 'sent_folder') {
  try {
    return await client.mailboxOpen(account[key], { readOnly: true })
  } catch (error) {
    if (!client.usable) throw error
    const names = (await client.list()).map(({ path }) => path).slice(0, 12)
    throw new Error(`${key}: "${account[key]}" cannot be opened; the server has ${names.join(', ')}`)
  }
}

const THREAD_HEADERS = ['in-reply-to', 'references']
const UIDS_A_FETCH = 500

/** Mail is sifted here by its headers: some servers cannot search an encoded subject, and QQ Mail ignores a search. */
async function uidsThatMention(client: ImapFlow, range: string, word: string): Promise<number[]> {
  const heads = await client.fetchAll(range, { envelope: true, headers: THREAD_HEADERS }, { uid: true })
  if (!client.usable) throw new Error('Connection closed')
  return heads
    .filter(({ envelope, headers }) =>
      `${envelope?.subject} ${envelope?.messageId} ${headers}`.toLowerCase().includes(word),
    )
    .map(({ uid }) => uid)
}

/** imapflow answers a failed search with `false`, which must not pass for "no mail". */
async function search(client: ImapFlow, query: Parameters<ImapFlow['search']>[0], word: string): Promise<number[]> {
  const offered = await client.search(query, { uid: true })
  if (!offered) throw new Error(client.usable ? 'the server refused to search' : 'Connection closed')
  const uids: number[] = []
  while (offered.length > 0) uids.push(...(await uidsThatMention(client, offered.splice(0, UIDS_A_FETCH).join(), word)))
  return uids.sort((a, b) => a - b)
}

/** Calls `receive` for each mail after the cursor that mentions etrace; one that is too large comes without its source. */
export async function readInbox(
  client: ImapFlow,
  account: Account,
  cursor: Cursor | undefined,
  receive: (uid: number, source: Buffer | undefined) => Promise<void>,
): Promise<Cursor> {
  const mailbox = await openFolder(client, account, 'inbox')
  const uidValidity = String(mailbox.uidValidity)
  const known = cursor?.uidValidity === uidValidity ? cursor.lastUid : undefined
  let uids: number[] = []
  if (mailbox.exists > 0 && known !== undefined) uids = await uidsThatMention(client, `${known + 1}:*`, 'etrace')
  else if (mailbox.exists > 0) {
    const inThread = THREAD_HEADERS.map((name) => ({ header: { [name]: 'etrace' } }))
    uids = await search(client, { or: [{ subject: 'etrace' }, ...inThread] }, 'etrace')
  }
  // The range `n:*` returns the last message even when its UID is below n.
  uids = uids.filter((uid) => uid > (known ?? 0))
  for (const uid of uids) {
    const fetched = await client.fetchOne(String(uid), { source: { maxLength: MAX_MAIL_BYTES + 1 } }, { uid: true })
    if (!client.usable) throw new Error('Connection closed')
    // A mail that was deleted meanwhile has nothing to fetch.
    const { source } = fetched || {}
    if (source) await receive(uid, source.length > MAX_MAIL_BYTES ? undefined : source)
  }
  return { uidValidity, lastUid: Math.max(known ?? 0, (mailbox.uidNext || 1) - 1, uids.at(-1) ?? 0) }
}

/** Whether the sent folder or the inbox shows that a mail went out: it holds a copy, or a reply. */
export async function holdsTrace(client: ImapFlow, account: Account, token: string): Promise<boolean> {
  for (const key of ['sent_folder', 'inbox'] as const) {
    const opened = await openFolder(client, account, key).catch(() => undefined)
    if (
      opened &&
      (await search(client, { or: [{ subject: token }, { header: { 'message-id': token } }] }, token)).length > 0
    )
      return true
  }
  return false
}

export async function saveToSent(client: ImapFlow, account: Account, source: Buffer): Promise<void> {
  if (!(await client.append(account.sent_folder, source, ['\\Seen']))) throw new Error('the copy was refused')
}
