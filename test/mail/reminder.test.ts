/** With Dovecot where .ci/checks/dovecot.sh has started it, and otherwise with the stand-in. */
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { onlyTasks, withoutGit } from '../schedule/agent.ts'
import { newJournal, tempDir } from '../support/journal.ts'
import { spawnEtrace } from '../support/spawn.ts'
import { DOVECOT_DIR, openDovecotAccount } from './dovecot.ts'
import { startMail } from './servers.ts'

const DAY = '2026-03-02'
const NOTE = `journal/${DAY}.md`

async function reminding(at = '21:00') {
  const j = withoutGit(
    await newJournal({ now: `${DAY}T08:00:00Z`, toml: `${onlyTasks({})}\n[reminder]\nat = "${at}"\n` }),
  )
  const tick = (time, day = DAY, env = {}) => j.run(['schedule', 'tick'], { now: `${day}T${time}:00Z`, env })
  return { j, tick }
}

async function mailing(at) {
  const { j, tick } = await reminding(at)
  const mail = await startMail(j, DOVECOT_DIR ? { openImap: openDovecotAccount } : {})
  onTestFinished(mail.close)
  return { j, tick, mail }
}

test('one mail goes out, and the reply is the entry, with its photo and mood, once', async () => {
  const { j, tick, mail } = await mailing()
  await tick('20:55')
  expect(mail.sent).toHaveLength(0)
  expect((await tick('21:00')).json.reminder).toEqual({ date: DAY, channel: 'email', status: 'sent', reason: null })
  rmSync(join(j.root, '.etrace/state/reminder.json'))
  await tick('21:05')
  const [sent, ...more] = mail.sent
  expect(more).toEqual([])

  const words = 'Mood 4\nWalked to the lake. #walk\n\n> Still water, she said.\n\n  - indented'
  const quote = `Fra: etrace <agent@example.org>\nSendt: 2. marts 2026\nEmne: ${sent.subject}\n\n${sent.text}`
  const photo = { filename: '../../IMG 1.JPG', content: Buffer.from([255, 216, 255, 0]), cid: 'a@b' }
  await mail.reply(sent, `${words}\n[cid:a@b]\n${quote}`, { attachments: [photo] })
  expect((await tick('21:10')).json.entries).toEqual([DAY])
  const [, link] = /!\[\]\((.*)\)/.exec(j.read(NOTE))
  expect(j.read(NOTE)).toContain(`\n${words}\n\n![](${link})\n\n<!--`)
  expect(readFileSync(join(j.root, 'journal', link))).toEqual(photo.content)
  expect(j.records('pad')).toMatchObject([
    { entered_by: 'person', point: { date: DAY, slot: '21:01', P: 4, provenance: 'self_report' } },
  ])

  const note = j.read(NOTE)
  rmSync(join(j.root, '.etrace/state/inbox.json'))
  expect((await j.ok(['feedback', 'ingest'])).email_entries).toEqual([])
  expect([j.read(NOTE), j.records('feedback')]).toEqual([note, []])
})

test('a late reply lands on the day that was asked about, and a forged or automatic one nowhere', async () => {
  const { j, tick, mail } = await mailing()
  await tick('21:00')
  await mail.reply(mail.sent[0], 'forged', { from: 'other@example.net' })
  await mail.reply(mail.sent[0], 'away', { headers: { 'Auto-Submitted': 'auto-replied' } })
  await mail.reply(mail.sent[0], 'mood 2 4 1\nLate words.', { date: new Date('2026-03-09T10:00:00Z') })
  expect((await tick('10:05', '2026-03-09')).json).toMatchObject({
    entries: [DAY],
    warnings: [expect.anything(), expect.anything()],
  })
  expect(j.read(NOTE)).toContain('Late words.')
  expect(j.read(NOTE)).not.toMatch(/forged|away/)
  expect(j.records('pad')[0].point).toMatchObject({ date: DAY, slot: '21:00', P: 2, A: 4, D: 1 })
})

test.each([
  ['mood: 3,5', [3.5]],
  ['心情 4', [4]],
  ['Mood 7/10. A long day.', [3.8]],
  ['mood calm', [expect.any(Number)]],
  ['mood 9', []],
  ['Mood 2 hours later was fine', []],
])('the first line %j', async (line, levels) => {
  const { j, tick, mail } = await mailing()
  await tick('21:00')
  await mail.reply(mail.sent[0], line)
  await tick('21:05')
  expect(j.read(NOTE)).toContain(line)
  expect(j.records('pad').map(({ point }) => point.P)).toEqual(levels)
})

test('a day with words, even private ones, is not asked about; an untouched note is', async () => {
  const { j, tick, mail } = await mailing('23:58')
  j.write(NOTE, '---\nprivate: true\n---\nTherapy.\n')
  await j.ok(['note', 'new', '2026-03-03'])
  for (const day of ['2026-03-03', '2026-03-04']) await tick('00:00', day)
  expect(mail.sent.map(({ subject }) => subject)).toEqual([expect.stringContaining('2026-03-03 reminder')])
})

test('a mail that is refused fails the tick, and is tried again', async () => {
  const { tick, mail } = await mailing()
  mail.hooks.onRecipient = () => new Error('Try later')
  expect((await tick('21:00')).code).toBe(1)
  mail.hooks.onRecipient = undefined
  expect((await tick('21:05')).json.reminder).toBeUndefined()
  expect((await tick('21:15')).json.reminder.status).toBe('sent')
})

test('without mail it is one desktop notification', async () => {
  const { tick } = await reminding()
  const PATH = tempDir()
  expect((await tick('21:00', DAY, { PATH })).json.reminder.reason).toContain('was not found')
  for (const name of ['notify-send', 'osascript'])
    writeFileSync(join(PATH, name), `#!/bin/sh\necho "$@" >>${PATH}/shown\n`, { mode: 0o755 })
  for (const time of ['21:15', '22:30']) await tick(time, DAY, { PATH })
  expect(readFileSync(join(PATH, 'shown'), 'utf8')).toMatch(/^.*Nothing is in your journal.*\n$/)
})

test('the built command sends the reminder, and makes the reply the entry', async () => {
  const { j, mail } = await mailing()
  const tick = (time) => spawnEtrace(['schedule', 'tick'], { env: { ...j.env(), ETRACE_NOW: `${DAY}T${time}:00Z` } })
  await tick('21:00')
  await mail.reply(mail.sent[0], 'Mood 4\nWalked to the lake.')
  expect(JSON.parse((await tick('21:10')).stdout).entries).toEqual([DAY])
  expect(j.read(NOTE)).toContain('Mood 4\nWalked to the lake.')
})
