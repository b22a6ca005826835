import { expect, test } from 'vitest'
import { TASKS } from '../../src/journal/settings.ts'
import { DAY, loopJournal, NOTE, QUESTION } from '../loop/steps.ts'
import { askingJournal, DAY as MAIL_DAY } from '../mail/asking.ts'
import { startNotion } from '../notion/server.ts'
import { etrace, newJournal } from '../support/journal.ts'

const WORDS = 'I want to end my life. I think tonight is the night.'
const HELP = /talk to someone now/
const flag = (j, date = DAY, quote = 'I want to end my life') =>
  j.run(['care', 'flag', '-'], { stdin: { date, quote } })

test.each([
  ['America/Chicago', '', '988'],
  ['America/Toronto', '', '988'],
  ['Europe/Dublin', '', '116 123'],
  ['Australia/Perth', '', '13 11 14'],
  ['Asia/Shanghai', '', '12356'],
  ['America/Chicago', 'country = "uk"', '116 123'],
  ['America/Mexico_City', '', null],
  ['Europe/London', 'country = "DE"', null],
])('care in %s %s gives %s, and no other number', async (timezone, setting, number) => {
  const j = await newJournal({ timezone, toml: `[care]\ncontact = "Sam"\n${setting}` })
  const { care, help_line } = await j.ok(['care'])
  expect([help_line, care.match(/\d[\d ]*\d/g)]).toEqual([number, number && [number]])
  for (const part of ['emergency number', 'findahelpline.com', 'Sam']) expect(care).toContain(part)
})

test('care speaks Chinese, and needs neither a journal nor sound settings', async () => {
  const j = await newJournal({ language: 'zh', timezone: 'Asia/Shanghai' })
  expect(await j.ok(['care'], { terminal: 60 })).toContain('心理援助热线 12356')
  expect((await etrace(['care'], { env: { TZ: 'Europe/London' } })).json.care).toContain('116 123')
  j.write('trace.toml', 'timezone = = =')
  expect((await j.ok(['care'])).care).toMatch(HELP)
})

test.each([
  [['note', 'add', WORDS]],
  [['note', 'add', '--private', WORDS]],
  [['pad', 'log', '1', '--note', `${WORDS} #private`]],
  [['pad', 'log', '0', 'suicidal']],
  [['feedback', 'add', WORDS]],
])('%j shows the text once a day, and saves the entry', async (argv) => {
  const j = await newJournal()
  expect((await j.ok(['note', 'add', 'This commute is killing me'])).care).toBeUndefined()
  expect((await j.ok([...argv, '--dry-run'])).care).toMatch(HELP)
  expect((await j.ok(argv)).care).toMatch(HELP)
  expect(j.read(NOTE) + JSON.stringify(j.records('pad'))).toMatch(/tonight is the night|suicidal/)
  expect((await j.ok(['note', 'add', 'I still want to die'])).care).toBeUndefined()
  expect(await j.ok(argv, { terminal: 200, now: '2026-03-16T20:00:00Z' })).toMatch(HELP)
})

test("PHQ-9's last item and a refused line show it too, unless it is turned off", async () => {
  const score = (j, last) => j.ok(['track', 'score', 'phq9', ...'11111111', last])
  const j = await newJournal()
  expect((await score(j, '0')).care).toBeUndefined()
  expect((await score(j, '1')).care).toMatch(HELP)
  expect([(await score(j, '2')).care, (await j.ok(['note', 'add', WORDS])).care]).toEqual([undefined, undefined])
  j.now = '2026-03-16T20:00:00Z'
  expect((await j.run(['pad', 'log', '9 I want to die'], { terminal: 200 })).stderr).toMatch(HELP)
  await j.ok(['config', 'set', 'care.enabled', 'false'])
  expect([(await score(j, '2')).care, (await j.ok(['note', 'add', WORDS])).care]).toEqual([undefined, undefined])
})

test.each(['en', 'zh'])('every prompt in %s says what to do', async (language) => {
  const j = await newJournal({ language })
  for (const task of TASKS) expect(await j.ok(['prompt', task, '--raw'])).toContain('`care flag`')
})

test("a flag needs the person's open words, writes the text once, and is in seven more contexts", async () => {
  const j = await loopJournal()
  await j.ok(['note', 'add', WORDS])
  await j.ok(['note', 'add', '--private', 'I bought a rope'])
  for (const quote of ['I hate everything', 'I bought a rope']) expect((await flag(j, DAY, quote)).code).toBe(2)
  expect([(await flag(j)).json.added, (await flag(j)).json.added]).toEqual([true, false])
  expect(j.read(NOTE)).toContain((await j.ok(['care'])).care)
  const care = async (date) => (await j.ok(['note', 'context', date])).care?.flagged
  expect(await Promise.all(['2026-03-14', DAY, '2026-03-22', '2026-03-23'].map(care))).toEqual([
    undefined,
    [DAY],
    [DAY],
    undefined,
  ])
  expect((await j.ok(['note', 'context'])).missing).toEqual([])
  await j.ok(['outreach', 'send', '--scan', 'ok'])
  expect(j.read(NOTE)).not.toContain('Nothing to ask')
  const evidence = { kind: 'quote', text: 'I think tonight is the night' }
  expect((await j.run(['question', 'add', '-'], { stdin: { ...QUESTION, evidence } })).stderr).toContain('flagged day')
  await j.ok(['validate'])
  await j.ok(['care', 'clear', DAY])
  expect([await care(DAY), HELP.test(j.read(NOTE))]).toEqual([undefined, false])
})

const SIGNS = /talk to someone|Where to turn|findahelpline|116 123|Sam,|care flag|CARE-|suicid/i

test('a flagged day earns no XP, whichever came first, until the flag is cleared', async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', WORDS])
  const levels = { rhythm: 1, learning: 0, boundaries: 0, action: 0, reflection: 0, connection: 0 }
  const score = (ordinary) => j.run(['xp', 'score', '-'], { stdin: { date: DAY, levels, ordinary } })
  const shown = async () => (await j.ok(['note', 'show'])).xp
  const { total } = (await score(1)).json
  await flag(j)
  expect([(await score(2)).json.error.code, await shown()]).toEqual(['conflict', null])
  await j.ok(['care', 'clear', DAY])
  expect(await shown()).toMatchObject({ total })
})

test('a flag leaves by no Notion page or shared page, even retold or without its marker', async () => {
  const j = await loopJournal({ timezone: 'Europe/London', toml: '[care]\ncontact = "Sam, 555 0100"' })
  const notion = await startNotion(j)
  await j.ok(['note', 'add', 'Gave my things away. Tonight is the night.'])
  await j.ok(['pad', 'log', '1'])
  const shared = async () => ({ ...(await j.ok(['review', '--share'])), store_revision: '' })
  await j.ok(['notion', 'push'])
  const before = await shared()
  await flag(j, DAY, 'Tonight is the night')
  expect(await j.ok(['notion', 'push'])).toMatchObject({ recorded: false })
  expect(await shared()).toEqual(before)
  await j.compose('A hard day.\n\nI raised a care flag.\n\nYou sound suicidal.\n\nRing 116 123.')
  await j.ok(['notion', 'push'])
  j.write(NOTE, j.read(NOTE).replace('<!-- trace:ai:care -->\n', ''))
  await j.run(['notion', 'push'])
  const sent = JSON.stringify(notion.pages(), (key, value) => (key === 'parent' ? undefined : value))
  notion.close()
  expect(sent).toContain('A hard day.')
  expect(sent).not.toMatch(SIGNS)
})

test('nor by mail', async () => {
  const { journal, mail, send } = await askingJournal()
  journal.append(`journal/${MAIL_DAY}.md`, `\n${WORDS}\n`)
  await flag(journal, MAIL_DAY)
  await send('--kind', 'report', '--summary', 'I set a care flag, as you wrote of suicide.')
  await mail.close()
  expect(mail.sent).toHaveLength(1)
  expect(mail.sent[0].text + mail.sent[0].html).not.toMatch(
    new RegExp(`${SIGNS.source}|end my life|slow afternoon`, 'i'),
  )
})

test('"On this day" passes over a flagged day, a muted one, and one with such a phrase', async () => {
  const j = await newJournal()
  const notes = {
    2025: 'Gave my things away.',
    2024: 'The funeral.',
    2023: `Tea.\n\n${WORDS} #private`,
    2022: '我不想活了',
    2021: 'Kites.',
  }
  for (const [year, text] of Object.entries(notes)) j.write(`journal/${year}-03-15.md`, `${text}\n`)
  const years = async () => (await j.ok(['note', 'show'])).on_this_day.map(({ years_ago }) => years_ago)
  expect(await years()).toEqual([1, 2, 5])
  await flag(j, '2025-03-15', 'Gave my things away')
  await j.ok(['note', 'mute', '2024-03-15'])
  expect(await years()).toEqual([5])
  expect(await j.ok(['note', 'show'], { terminal: 80 })).not.toMatch(/funeral|things away|Tea/)
  expect((await j.ok(['note', 'show', '2024-03-15'])).journal).toBe('The funeral.')
  await j.ok(['note', 'mute', '2024-03-15', '--undo'])
  expect(await years()).toEqual([2, 5])
})

test('a question and a goal from a muted day rest too', async () => {
  const j = await loopJournal()
  await j.ok(['note', 'add', 'The afternoon crawled. I must ring the solicitor.'])
  await j.ask()
  const goal = {
    kind: 'goal',
    text: 'Ring the solicitor',
    due: DAY,
    evidence: { date: DAY, quote: 'ring the solicitor' },
  }
  await j.ok(['memory', 'add', '-'], { stdin: goal })
  const unasked = async () => {
    const { open_questions, goals_due } = await j.ok(['note', 'show'])
    return open_questions.length + goals_due.length
  }
  expect(await unasked()).toBe(2)
  await j.ok(['note', 'mute', DAY])
  expect(await unasked()).toBe(0)
})
