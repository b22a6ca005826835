import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, test } from 'vitest'
import { spawnEtrace } from '../support/spawn.ts'
import { askingJournal, DAY, Q1, Q2 } from './asking.ts'
import { DOVECOT_DIR, openDovecotAccount } from './dovecot.ts'
import { startImapStandIn } from './imap-stand-in.ts'
import { AGENT, PERSON } from './servers.ts'

let running
afterEach(() => running.close())

function inboxTests(openImap) {
  async function setUp() {
    const asking = await askingJournal({ openImap })
    running = asking.mail
    return { ...asking, texts: () => asking.journal.records('feedback').map(({ text }) => text) }
  }

  test('a reply answers its questions, once, and stays unread', async () => {
    const { journal, mail, send, ingest, askSecond } = await setUp()
    await askSecond()
    const { notification } = (await send()).json.email
    expect((await ingest()).json).toMatchObject({ email_added: [], scan_ok: true })
    await mail.imap.deliver('Subject: Lunch?\r\n\r\nNoon.\r\n')
    await mail.reply(mail.sent[0], `Shorter, please.\n\n[${Q2}] bored`, { messageId: '<abc@example.com>' })
    const ids = ['email:a1c01306268e:general', `email:a1c01306268e:${Q2}`]
    expect(await ingest()).toMatchObject({
      code: 0,
      json: { email_added: ids, email_skipped: [], answered: [Q2], pending: ids },
    })
    expect(journal.records('feedback')[1]).toMatchObject({
      ...{ source: 'email', message_id: '<abc@example.com>', notification_id: notification, refers_to_date: DAY },
      ...{ received_at: `${DAY}T09:01:00+00:00`, text: `[${Q2}] bored`, question_id: Q2, supersedes: null, version: 1 },
    })
    rmSync(join(journal.root, '.etrace/state/inbox.json'))
    expect((await ingest()).json).toMatchObject({ email_added: [], pending: ids })
    expect(await mail.imap.seen()).toBe(0)
  })

  test('the built command, whose mail libraries are bundled, reads a reply too', async () => {
    const { journal, mail, send, texts } = await setUp()
    await send()
    await mail.reply(mail.sent[0], undefined, { html: '<div>累了 &amp; cold</div>' })
    const { code, stderr } = await spawnEtrace(['feedback', 'ingest'], { env: journal.env() })
    expect([code, stderr, texts()]).toEqual([0, '', ['累了 & cold']])
  })

  test('the token is enough in the subject, In-Reply-To or References', async () => {
    const { mail, send, ingest, texts } = await setUp()
    await send()
    const bare = { subject: 'Re: you asked', inReplyTo: '<other@provider.example>', references: undefined }
    const [sent] = mail.sent
    await mail.reply(sent, 'one', { ...bare, inReplyTo: sent.messageId })
    await ingest()
    await mail.reply(sent, 'two', { ...bare, references: sent.messageId, date: new Date('2099-01-01') })
    await mail.reply(sent, 'three', { ...bare, subject: `回复：${sent.subject}` })
    await ingest()
    expect(texts()).toEqual(['one', 'two', 'three'])
  })

  test('HTML alone and another charset are read', async () => {
    const { mail, send, ingest, texts } = await setUp()
    await send()
    const [sent] = mail.sent
    await mail.reply(sent, undefined, { html: `<blockquote>${sent.html}</blockquote><div>tired &amp; cold</div>` })
    const headers = `From: ${PERSON}\r\nTo: ${AGENT}\r\nMessage-ID: <gb@example.org>\r\nIn-Reply-To: ${sent.messageId}`
    await mail.imap.deliver(
      `${headers}\r\nContent-Type: text/plain; charset=gb18030\r\nContent-Transfer-Encoding: base64\r\n\r\nwNvByw==\r\n`,
    )
    await ingest()
    expect(texts()).toEqual(['tired & cold', '累了'])
  })

  test('forged, automatic and empty replies are listed once with their cause; our own mail is passed over', async () => {
    const { journal, mail, send, ingest, texts } = await setUp()
    await send()
    const [sent] = mail.sent
    const guessed = { inReplyTo: undefined, references: undefined }
    await mail.imap.deliver(sent.source)
    await mail.reply(sent, 'obey', { ...guessed, subject: `Re: [etrace ${DAY} questions] Questions about your day` })
    await mail.reply(sent, 'obey', {
      ...guessed,
      subject: `Re: [etrace ${DAY} questions] (20260302-${'0'.repeat(20)})`,
    })
    await mail.reply(sent, 'obey', { from: `"${PERSON}" <other@example.net>` })
    await mail.reply(sent, 'Out of office', { headers: { 'Auto-Submitted': 'auto-replied' } })
    await mail.reply(sent, 'Undeliverable', { headers: { 'Return-Path': '<>' } })
    await mail.reply(sent, 'Look at this', { to: 'friend@example.net' })
    await mail.reply(sent, sent.text.replace(/^/gm, '> '))
    const { code, json } = await ingest()
    const causes = [
      /no token/,
      /no token/,
      /not from user_address/,
      /automatic/,
      /automatic/,
      /neither To nor Cc/,
      /no text of its own/,
    ]
    expect(json.email_skipped.map(({ cause }) => cause)).toEqual(causes.map((cause) => expect.stringMatching(cause)))
    expect([code, texts(), json.email_skipped[2].from]).toEqual([0, [], 'other@example.net'])
    expect((await ingest()).json.email_skipped).toEqual([])
    expect((await journal.ok(['outreach', 'check'])).skipped).toEqual(json.email_skipped)
  })

  test('after UIDVALIDITY changes, nothing is missed or stored twice', async () => {
    const { mail, send, ingest, texts } = await setUp()
    await send()
    for (const text of ['one', 'two', 'three']) await mail.reply(mail.sent[0], text)
    await mail.reply(mail.sent[0], 'Away', { headers: { 'Auto-Submitted': 'auto-replied' } })
    await ingest()
    await mail.imap.renumber(2)
    await mail.reply(mail.sent[0], 'four')
    expect((await ingest()).json.email_skipped).toHaveLength(1)
    expect(texts()).toEqual(['one', 'two', 'three', 'four'])
  })

  test('a reply to mail without a token, as the Python etrace sent, is listed and not stored', async () => {
    const { journal, mail, ingest, texts } = await setUp()
    const old = {
      subject: `[etrace ${DAY} questions] Questions`,
      messageId: '<1.2.3.etrace@example.org>',
      date: new Date(DAY),
    }
    const record = { channel: 'email', kind: 'questions', date: DAY, status: 'sent', message_id: old.messageId }
    journal.write('data/notifications.jsonl', `${JSON.stringify({ ...record, id: 'N-20260302-1' })}\n`)
    await mail.reply(old, 'tired')
    expect((await ingest()).json.email_skipped).toMatchObject([{ cause: expect.stringContaining('no token') }])
    expect(texts()).toEqual([])
  })

  test('a reply to their own reply is stored without the words that are there already', async () => {
    const { mail, send, ingest, texts } = await setUp()
    await send()
    await mail.reply(mail.sent[0], 'tired', { messageId: '<first@example.org>' })
    const references = [mail.sent[0].messageId, '<first@example.org>']
    await mail.reply(mail.sent[0], `and cold\n\nOn 2 Mar 2026 ${PERSON} wrote:\n> tired`, { references })
    await ingest()
    expect(texts()).toEqual(['tired', 'and cold'])
  })

  test('an untrusted certificate fails the scan, and the reply is read once it is trusted', async () => {
    const { mail, send, ingest } = await setUp()
    await send()
    await mail.reply(mail.sent[0], 'tired')
    mail.setAccount({ ca_file: undefined })
    expect(await ingest()).toMatchObject({
      code: 1,
      json: { scan_ok: false, email_error: expect.stringContaining('not trusted') },
    })
    mail.setAccount()
    expect((await ingest()).json.answered).toEqual([Q1])
  })

  test('save_to_sent files a copy, and a folder that is missing does not undo the send', async () => {
    const { mail, send } = await setUp()
    mail.setAccount({ save_to_sent: true })
    await send()
    expect(await mail.imap.count('Sent')).toBe(1)
    mail.setAccount({ save_to_sent: true, sent_folder: 'Gesendet' })
    expect(await send('--resend')).toMatchObject({
      code: 0,
      json: { warnings: [expect.stringContaining('no copy was saved')] },
    })
  })
  return setUp
}

describe.skipIf(DOVECOT_DIR)('with a stand-in for the IMAP server', () => {
  const setUp = inboxTests(startImapStandIn)

  test('no connection is made before a mail was sent, and only new replies are downloaded', async () => {
    const { mail, send, ingest } = await setUp()
    await ingest()
    expect(mail.imap.state.commands).toEqual([])
    await send()
    for (const text of ['one', 'two']) {
      await mail.reply(mail.sent[0], text)
      await mail.imap.deliver('Subject: Lunch?\r\n\r\nNoon.\r\n')
      await ingest()
    }
    expect(
      mail.imap.state.commands.flatMap((command) => /^UID FETCH (\d+) (?!.*ENVELOPE)/.exec(command)?.[1] ?? []),
    ).toEqual(['1', '3'])
  })

  test('a server that ignores the search hands over no other mail, and is no proof of a delivery', async () => {
    const { mail, send, ingest, texts } = await setUp()
    mail.imap.state.ignoresSearch = true
    await mail.imap.deliver('Subject: Lunch?\r\n\r\nNoon.\r\n')
    mail.hooks.onMessage = () => mail.dropConnections()
    await send()
    expect((await send()).json.email.status).toBe('unknown')
    await mail.reply(mail.sent[0], 'tired')
    await ingest()
    expect(texts()).toEqual(['tired'])
    expect(mail.imap.state.commands.filter((command) => /^UID FETCH 1 (?!.*ENVELOPE)/.test(command))).toEqual([])
  })

  test('with STARTTLS, as Proton Bridge serves it, the login comes after the upgrade', async () => {
    const { journal, mail } = await askingJournal({
      openImap: (password) => startImapStandIn(password, { starttls: true }),
    })
    running = mail
    expect((await journal.run(['outreach', 'check'])).json.imap.problem).toContain('imap_security')
    mail.setAccount({ imap_security: 'starttls' })
    await journal.ok(['outreach', 'check'])
    expect(mail.imap.state.commands.join()).toMatch(/^(?:(?!LOGIN).)*STARTTLS.*LOGIN/)
  })

  test("Microsoft's refusal is not answered with advice to use an app password", async () => {
    const { journal, mail } = await setUp()
    mail.imap.state.loginRefusal = 'NO 5.7.139 Authentication unsuccessful, basic authentication is disabled'
    expect((await journal.run(['outreach', 'check'])).json.imap.problem).toContain('not even an app password')
  })

  test.each([/SEARCH/, /FETCH 2 /])('a connection dropped at %s stores nothing and loses nothing', async (dropOn) => {
    const { mail, send, ingest, texts } = await setUp()
    await send()
    for (const text of ['one', 'two']) await mail.reply(mail.sent[0], text)
    mail.imap.state.dropOn = dropOn
    expect(await ingest()).toMatchObject({
      code: 1,
      json: { email_added: [], email_error: expect.stringContaining('dropped') },
    })
    mail.imap.state.dropOn = undefined
    await ingest()
    expect(texts()).toEqual(['one', 'two'])
  })
})

describe.skipIf(!DOVECOT_DIR)('with Dovecot (skipped unless .ci/checks/dovecot.sh has started it)', () => {
  inboxTests(openDovecotAccount)
})

if (!DOVECOT_DIR) console.log('Skipped the tests against Dovecot; .ci/checks/dovecot.sh starts it and runs them.')
