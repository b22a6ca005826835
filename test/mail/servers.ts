/** Mail for a test journal: SMTP and IMAP servers on loopback, both with TLS, and the credentials that reach them. */
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { simpleParser } from 'mailparser'
import MailComposer from 'nodemailer/lib/mail-composer'
import { stringify } from 'smol-toml'
import { SMTPServer } from 'smtp-server'
import { configure } from '../support/configure.ts'
import { tempDir } from '../support/journal.ts'
import { loopbackCertificate } from './certificate.ts'
import { startImapStandIn } from './imap-stand-in.ts'

export const AGENT = 'agent@example.org'
export const PERSON = 'person@example.org'
export const PASSWORD = 'hunter-correct-horse'

async function startSmtp(options, sent, hooks) {
  const server = new SMTPServer({
    ...loopbackCertificate(),
    secure: true,
    disableReverseLookup: true,
    closeTimeout: 50,
    onAuth({ username, password }, _session, done) {
      hooks.logins += 1
      done(password === PASSWORD ? null : new Error(`Wrong password ${password}`), { user: username })
    },
    onRcptTo: (_address, _session, done) => done(hooks.onRecipient?.()),
    async onData(stream, _session, done) {
      const source = await buffer(stream).catch(() => undefined)
      if (!source) return
      const mail = Object.assign(await simpleParser(source), { source })
      const refusal = await hooks.onMessage?.(mail)
      if (!refusal) sent.push(mail)
      done(refusal)
    },
    ...options,
  })
  server.on('error', () => {})
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server
}

export async function startMail(journal, { smtp = {}, openImap = startImapStandIn } = {}) {
  const sent = []
  /** `onRecipient` and `onMessage` refuse by returning an error. */
  const hooks = { logins: 0, onRecipient: undefined, onMessage: undefined }
  const server = await startSmtp(smtp, sent, hooks)
  const imap = await openImap(PASSWORD)
  const dir = tempDir()
  const file = join(dir, 'email.toml')
  writeFileSync(join(dir, 'ca.pem'), loopbackCertificate().cert + imap.ca)
  const account = {
    ...{ address: AGENT, user_address: PERSON, username: imap.username, password: PASSWORD, ca_file: 'ca.pem' },
    ...{
      smtp_host: '127.0.0.1',
      smtp_port: server.server.address().port,
      imap_host: '127.0.0.1',
      imap_port: imap.port,
    },
  }
  const setAccount = (changes = {}) => writeFileSync(file, stringify({ ...account, ...changes }))
  setAccount()
  configure(journal, { outreach: 'note+email' }, { email: file })
  return {
    sent,
    hooks,
    imap,
    file,
    setAccount,
    dropConnections() {
      for (const connection of server.connections) connection._socket.destroy()
    },
    /** Puts the person's reply to a sent mail in the inbox. `fields` are nodemailer's. */
    async reply(mail, text, fields = {}) {
      const thread = { subject: `Re: ${mail.subject}`, inReplyTo: mail.messageId, references: mail.messageId }
      const messageId = `<${randomUUID()}@example.org>`
      const date = new Date(mail.date.getTime() + 60_000)
      const reply = new MailComposer({
        from: PERSON,
        to: AGENT,
        ...thread,
        messageId,
        date,
        text,
        newline: 'windows',
        ...fields,
      })
      await imap.deliver(await reply.compile().build())
    },
    close: () => Promise.all([new Promise((resolve) => server.close(resolve)), imap.close()]),
  }
}
