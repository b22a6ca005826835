import { expect, test } from 'vitest'
import { addDays, eachDay } from '../../src/core/days.ts'
import { startMail } from '../mail/servers.ts'
import { newJournal } from '../support/journal.ts'
import { LEAST_WORK, onlyTasks, startAgent, tickAt, withoutGit } from './agent.ts'

/** Berlin's clocks skip from 02:00 to 03:00 on the 29th, and with them the audit's time. */
const TASKS = { calibrate: '09:00', feedback: '12:30', daily: '19:30', audit: 'Sun 02:30' }
const DAYS = eachDay('2026-03-23', '2026-04-05')
const [ASKED, LATE] = ['2026-03-24', '2026-03-26']
const ASLEEP = ['2026-03-31T12:00:00Z', '2026-04-02T12:00:00Z']
const WRITTEN = ['2026-03-23', ASKED, '2026-03-25', LATE, '2026-03-29', '2026-03-31', '2026-04-04']
const UTC_TICKS = ['00:55', '01:00', '01:30', '07:00', '08:00', '10:30', '11:30', '17:30', '18:30', '18:35']

const QUESTION = {
  source: 'note',
  date: ASKED,
  evidence: { kind: 'quote', text: 'A quiet day' },
  candidates: ['content', 'lonely'],
  uncertainty: 'What does quiet mean to you?',
  dimensions: ['P'],
  dedupe_key: 'quiet',
}

/** It knows of a rule only what its prompt tells it. */
const scriptedAgent = {
  ...LEAST_WORK,
  async calibrate(j, date) {
    if (date === ASKED) await j.ok(['question', 'add', '-'], { stdin: QUESTION })
    await LEAST_WORK.calibrate(j, date)
  },
  async feedback(j) {
    const reply = j.records('feedback').at(-1)
    const rule = { rule_id: 'quiet', scope: 'words:quiet', text: reply.text, expressed_at: reply.received_at }
    const decision = {
      feedback_ids: [reply.id],
      decision_text: 'As asked.',
      value_source: 'user',
      rule_changes: [rule],
    }
    await j.ok(['decide', '-'], { stdin: decision })
  },
  async daily(j, date, { prompt }) {
    const word = /Quiet means (\w+)/.exec(prompt)?.[1]
    const after = `A ${word ?? 'quiet'} day`
    await j.ok(['note', 'write', date, 'headline', '-'], { stdin: after })
    if (!word) return
    const [{ id, rules_version }] = j.records('decisions')
    const receipt = { task: 'daily', target: `journal/${date}.md`, rule_version: rules_version, decision_ids: [id] }
    await j.ok(['usage', 'add', '-'], {
      stdin: { ...receipt, before: '', after, status: 'changed', verified_readback: true },
    })
  },
}

test('two weeks unattended: a mailed answer becomes a rule that is kept, and nothing is sent or run twice', async () => {
  const j = await newJournal({ now: '2026-03-23T00:00:00Z', timezone: 'Europe/Berlin', toml: onlyTasks(TASKS) })
  withoutGit(j)
  const mail = await startMail(j)
  const started = await startAgent(j, scriptedAgent)
  const runs = []
  for (const day of DAYS) {
    for (const now of UTC_TICKS.map((time) => `${day}T${time}:00Z`)) {
      if (now > ASLEEP[0] && now < ASLEEP[1]) continue
      j.hasGit = day === addDays(ASKED, 1) || now >= `${DAYS.at(-1)}T17:30`
      runs.push(...(await tickAt(j, now)).map((run) => `${run} ${now.slice(5, 16)}`))
      if (now.endsWith('08:00:00Z') && WRITTEN.includes(day)) await j.ok(['note', 'add', `A quiet day, ${day}.`])
      if (now === `${ASKED}T18:35:00Z`) await mail.reply(mail.sent.at(-1), 'Quiet means content.')
      if (now === `${LATE}T18:35:00Z`) await j.ok(['note', 'add', 'One more thought before bed.'])
    }
  }
  await mail.close()

  expect(runs.filter((run) => run.includes('failed'))).toEqual([])
  expect(runs).toEqual(
    expect.arrayContaining([
      'calibrate 2026-03-28 ok 03-28T08:00',
      'audit 2026-03-29 ok 03-29T01:00',
      'calibrate 2026-03-29 ok 03-29T07:00',
      'daily 2026-03-26 ok 03-27T08:00',
      'daily 2026-03-31 ok 04-02T17:30',
      'calibrate 2026-04-02 ok 04-02T17:30',
    ]),
  )
  const awake = DAYS.filter((day) => day !== '2026-04-01')
  expect(started.toSorted()).toEqual([
    'audit 2026-03-29',
    'audit 2026-04-05',
    ...awake.map((day) => `calibrate ${day}`),
    ...[...WRITTEN, LATE].sort().map((day) => `daily ${day}`),
    `feedback ${addDays(ASKED, 1)}`,
  ])

  expect(mail.sent.find((sent) => sent.subject.includes(ASKED)).text).toContain(QUESTION.uncertainty)
  const mailedDays = mail.sent.map((sent) => /\d{4}-\d\d-\d\d/.exec(sent.subject)[0])
  expect(mailedDays).toEqual([...new Set(mailedDays)])
  expect(j.records('feedback')).toMatchObject([{ source: 'email', question_id: 'Q-20260324-1' }])
  expect(j.read(`journal/${ASKED}.md`)).toMatch(/^A quiet day$/m)
  expect(j.read(`journal/${addDays(ASKED, 1)}.md`)).toMatch(/^A content day$/m)
  for (const week of ['W13', 'W14']) expect(JSON.parse(j.read(`audits/2026-${week}.json`)).passed).toBe(true)
  expect((await j.ok(['checkpoint'])).committed).toBe(false)
  expect(await j.ok(['validate'])).toMatchObject({ ok: true })
  expect(await j.ok(['schedule', 'status'])).toMatchObject({ ok: true })
})
