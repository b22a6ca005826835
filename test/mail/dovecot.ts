/** A new account on the Dovecot that .ci/checks/dovecot.sh starts on loopback, with the stand-in's interface. */
import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ImapFlow } from 'imapflow'

export const DOVECOT_DIR = process.env.ETRACE_TEST_DOVECOT

export async function openDovecotAccount(password) {
  const port = Number(readFileSync(join(DOVECOT_DIR, 'port'), 'utf8'))
  const ca = readFileSync(join(DOVECOT_DIR, 'cert.pem'), 'utf8')
  const username = randomUUID()
  const auth = { user: username, pass: password }
  const client = new ImapFlow({ host: '127.0.0.1', port, secure: true, tls: { ca }, auth, logger: false })
  await client.connect()
  const status = (folder) => client.status(folder, { messages: true, unseen: true, uidValidity: true })
  return {
    port,
    username,
    ca,
    deliver: (source, folder = 'INBOX') => client.append(folder, source),
    count: async (folder) => (await status(folder)).messages,
    seen: () => status('INBOX').then(({ messages, unseen }) => messages - unseen),
    async renumber(keepFrom) {
      const { uidValidity } = await client.mailboxOpen('INBOX')
      await client.messageDelete(`1:${keepFrom}`)
      await client.mailboxClose()
      const update = ['mailbox', 'update', '-u', username, '--uid-validity', String(uidValidity + 1n), 'INBOX']
      execFileSync('doveadm', ['-c', join(DOVECOT_DIR, 'dovecot.conf'), ...update])
    },
    close: () => client.logout(),
  }
}
