import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { afterEach, expect, test } from 'vitest'
import { engine } from '../../src/engine/engine.ts'
import { Context } from '../../src/services/context.ts'
import { mailAlert } from '../../src/services/outreach/mail.ts'
import { BIN } from '../support/journal.ts'
import { askingJournal, DAY, Q1 } from './asking.ts'
import { PASSWORD, PERSON } from './servers.ts'

let running
afterEach(() => running.close())

async function setUp(...options) {
  const asking = await askingJournal(...options)
  running = asking.mail
  return asking
}
const refusal = (responseCode, message) => Object.assign(new Error(message), { responseCode })

test('the same text is mailed once, and new text always', async () => {
  const { mail, send, askSecond, mailRecords } = await setUp()
  expect((await send('--dry-run')).json.email).toBeUndefined()
  expect(await send()).toMatchObject({ code: 0, json: { email: { status: 'sent', recorded: true, reason: null } } })
  expect(await send()).toMatchObject({ code: 0, json: { email: { status: 'sent', recorded: false } } })
  expect(mail.sent).toHaveLength(1)
  const [{ subject, text, html, to, headers, messageId }] = mail.sent
  const token = /\d{8}-[\da-f]{20}/.exec(messageId)[0]
  expect(subject).toBe(`[etrace ${DAY} questions] Questions about your day (${token})`)
  expect([to.text, headers.get('auto-submitted')]).toEqual([PERSON, 'auto-generated'])
  for (const body of [text, html]) expect(body).toContain(`[${Q1}] What made the afternoon slow?`)
  expect(mailRecords().map(({ status, message_id }) => [status, message_id])).toEqual([
    ['unknown', messageId],
    ['sent', messageId],
  ])
  await askSecond()
  await send()
  expect(mail.sent[1].text).toContain('Was the walk a rest?')
})

test('two sends at once make one mail', async () => {
  const { mail, send } = await setUp()
  await Promise.all([send(), send()])
  expect(mail.sent).toHaveLength(1)
})

test('a quote that has since been marked private is withheld', async () => {
  const { journal, mail, send } = await setUp()
  await send()
  journal.write(`journal/${DAY}.md`, journal.read(`journal/${DAY}.md`).replace('the meeting.', 'the meeting. #private'))
  await send()
  expect(mail.sent[1].text).toContain('[withheld]')
  expect(mail.sent[1].text + mail.sent[1].html).not.toContain('A slow afternoon')
})

test('a refused recipient or message is a failure, and is tried again', async () => {
  const { mail, send } = await setUp()
  mail.hooks.onRecipient = () => refusal(550, 'No such user')
  expect(await send()).toMatchObject({
    code: 1,
    json: {
      note: { recorded: true },
      email: { status: 'failed', reason: expect.stringMatching(/user_address.*No such user/) },
    },
  })
  Object.assign(mail.hooks, { onRecipient: undefined, onMessage: () => refusal(554, 'Looks like spam') })
  expect((await send()).json.email).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('Looks like spam'),
  })
  mail.hooks.onMessage = undefined
  expect((await send()).code).toBe(0)
  expect(mail.sent).toHaveLength(1)
})

test('a connection dropped before the message is a failure; after it, the mail is in doubt and not sent again', async () => {
  const { mail, send } = await setUp()
  mail.hooks.onRecipient = mail.dropConnections
  expect((await send()).json.email).toMatchObject({ status: 'failed', reason: expect.stringContaining('dropped') })
  Object.assign(mail.hooks, { onRecipient: undefined, onMessage: mail.dropConnections })
  expect(await send()).toMatchObject({ code: 1, json: { email: { status: 'unknown', recorded: true } } })
  mail.hooks.onMessage = undefined
  expect((await send()).json.email).toMatchObject({
    status: 'unknown',
    recorded: false,
    reason: expect.stringContaining('--resend'),
  })
  expect(mail.sent).toHaveLength(1)
  expect((await send('--resend')).code).toBe(0)
  expect(mail.sent).toHaveLength(2)
})

test('a crash between sending and recording sends nothing twice, and the reply still counts', async () => {
  const { journal, mail, send, ingest } = await setUp()
  const child = spawn(process.execPath, [BIN, 'outreach', 'send', '--scan', 'ok'], {
    env: journal.env(),
    stdio: 'ignore',
  })
  mail.hooks.onMessage = () => void child.kill('SIGKILL')
  expect(await once(child, 'exit')).toEqual([null, 'SIGKILL'])
  expect((await send()).json.email.status).toBe('unknown')
  await mail.reply(mail.sent[0], 'tired')
  expect(await send()).toMatchObject({ code: 0, json: { email: { status: 'sent', recorded: true } } })
  expect((await ingest()).json.answered).toEqual([Q1])
  expect(mail.sent).toHaveLength(1)
})

test('the password goes only over TLS, to a trusted certificate', async () => {
  const { mail, send } = await setUp({
    smtp: { secure: false, disabledCommands: ['STARTTLS'], allowInsecureAuth: true },
  })
  mail.setAccount({ smtp_security: 'starttls' })
  expect((await send()).json.email).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('TLS could not be started'),
  })
  expect(mail.hooks.logins).toBe(0)
})

test.each([
  ['ssl', true],
  ['STARTTLS', false],
])('%s refuses a certificate until its CA is named', async (smtp_security, secure) => {
  const { mail, send } = await setUp({ smtp: { secure } })
  mail.setAccount({ smtp_security, ca_file: undefined })
  expect((await send()).json.email).toMatchObject({
    status: 'failed',
    reason: expect.stringMatching(/not trusted.*ca_file/),
  })
  expect(mail.hooks.logins).toBe(0)
  mail.setAccount({ smtp_security })
  expect((await send()).code).toBe(0)
})

test('outreach check names what is wrong on each side, sends nothing and shows no password', async () => {
  const { journal, mail, send } = await setUp()
  const check = async (changes) => {
    mail.setAccount(changes)
    const { code, json } = await journal.run(['outreach', 'check'])
    return [code, ...(json.problems ?? json.error.problems)].join('\n')
  }
  expect(await check({})).toBe('0')
  expect(await check({ password: 'wrong-secret' })).toMatch(
    /^1\nSMTP .* refused the login.*\*\*\*.*\nIMAP .* refused the login.*\*\*\*/,
  )
  await send()
  expect(JSON.stringify(journal.snapshot())).not.toMatch(new RegExp(`wrong-secret|${PASSWORD}`))
  expect(await check({ inbox: 'Post' })).toMatch(
    /^1\nIMAP .*inbox: "Post" cannot be opened; the server has INBOX, Sent$/,
  )
  expect(await check({ smtp_security: 'starttls', timeout_seconds: 0.5 })).toMatch(
    /^1\nSMTP .*did not answer in time.*smtp_security/,
  )
  expect(await check({ user_address: 'a@b.org\r\nBcc: c@d.org', imap_port: 'x' })).toMatch(
    /^1\n.*imap_port: must be a number\n.*user_address: must be one bare/,
  )
  await mail.close()
  expect(await check({})).toMatch(/^1\nSMTP .*nothing listens.*\nIMAP .*nothing listens/)
  expect(mail.sent).toEqual([])
})

test('broken credentials fail the mail, not the note, and the error shows no value', async () => {
  const { mail, send } = await setUp()
  writeFileSync(mail.file, `password = ${PASSWORD}\n`)
  const { code, json, stdout, stderr } = await send()
  expect([code, json.note.recorded, json.email.reason]).toEqual([1, true, expect.stringContaining('line 1')])
  expect(stdout + stderr).not.toContain(PASSWORD)
})

test('a failing job is mailed once, however its wording or the day changes', async () => {
  const { journal, mail } = await setUp({}, { language: 'zh' })
  const alert = (now, key, text) =>
    mailAlert(
      new Context({ env: journal.env(), cwd: journal.root }, engine, { audience: 'owner', now: Date.parse(now) }),
      { key, text },
    )
  await alert('2026-03-02T20:00:00Z', 'first', '失败 3 次')
  await alert('2026-03-05T20:00:00Z', 'first', '失败 9 次')
  await alert('2026-03-20T20:00:00Z', 'second', '失败 3 次')
  expect(mail.sent.map(({ subject }) => subject.split(' (')[0])).toEqual([
    '[etrace 2026-03-02 alert] 定时任务连续失败',
    '[etrace 2026-03-20 alert] 定时任务连续失败',
  ])
})
