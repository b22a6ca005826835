/** nodemailer's connection is used step by step, so that a send can be recorded between the login and the message. */
import { Readable } from 'node:stream'
import MailComposer from 'nodemailer/lib/mail-composer'
import SMTPConnection from 'nodemailer/lib/smtp-connection'
import type { Letter } from '../../features/mail/letter.ts'
import { type Account, usesStarttls } from './account.ts'
import { explainFault } from './faults.ts'

export type Delivery = { status: 'sent'; reason: null } | { status: 'failed' | 'unknown'; reason: string }

export function composeMail(account: Account, letter: Letter, now: number): Promise<Buffer> {
  const { subject, text, html, messageId } = letter
  const headers = { 'Auto-Submitted': 'auto-generated', 'X-Auto-Response-Suppress': 'All', 'X-Etrace': '1' }
  const from = { name: 'etrace', address: account.address }
  return new MailComposer({
    from,
    to: account.user_address,
    subject,
    text,
    html,
    messageId,
    headers,
    date: new Date(now),
    newline: 'windows',
  })
    .compile()
    .build()
}

/** Connects and logs in. The caller closes. */
export async function openSmtp(account: Account) {
  const timeout = account.timeout_seconds * 1000
  const connection = new SMTPConnection({
    host: account.smtp_host,
    port: account.smtp_port,
    secure: !usesStarttls(account, 'smtp'),
    requireTLS: true,
    tls: { ca: account.ca, rejectUnauthorized: true },
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
    dnsTimeout: timeout,
  })
  const broken = new Promise<never>((_, reject) => {
    connection.on('error', reject)
    connection.on('end', () => reject(new Error('Connection closed')))
  })
  broken.catch(() => {})
  const step = (start: (done: (error?: Error | null) => void) => void) =>
    Promise.race([
      broken,
      new Promise<void>((resolve, reject) => start((error) => (error ? reject(error) : resolve()))),
    ])

  try {
    await step((done) => connection.connect(done))
    await step((done) => connection.login({ user: account.username, pass: account.password }, done))
  } catch (error) {
    connection.close()
    throw error
  }

  async function send(source: Buffer): Promise<Delivery> {
    const message = Readable.from([source], { objectMode: false })
    try {
      await step((done) => connection.send({ from: account.address, to: [account.user_address] }, message, done))
      return { status: 'sent', reason: null }
    } catch (error) {
      // Once the server has the whole message, only its own refusal shows that it will not deliver it.
      const refused = error instanceof Error && 'responseCode' in error
      return {
        status: message.readableEnded && !refused ? 'unknown' : 'failed',
        reason: explainFault('smtp', account, error),
      }
    }
  }
  return { send, close: () => connection.close() }
}
