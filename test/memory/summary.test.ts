import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'

const [MONDAY, TUESDAY] = ['journal/2026-03-09.md', 'journal/2026-03-10.md']
const TUESDAYS = 'Argued with Sam about money.\n\nMade soup.\n\nAn old secret. #private\n'
const week = {
  period: '2026-W11',
  text: 'A swim, and a quarrel.',
  cites: [{ date: '2026-03-09', quote: 'swam in the lake' }],
}

async function start() {
  const j = await newJournal()
  j.write(MONDAY, 'Swam in the lake.\n')
  j.write(TUESDAY, TUESDAYS)
  const write = (summary) => j.run(['summary', 'write', '-'], { stdin: summary })
  const listed = async () => (await j.ok(['batch', '-'], { stdin: [{ command: 'summary list' }] })).results[0].summaries
  return { j, write, listed }
}

test('every quote is verified and inside the period, and the latest summary of a period stands', async () => {
  const { j, write, listed } = await start()
  for (const [change, cause] of [
    [{ period: '2026-W10' }, 'is outside 2026-W10'],
    [{ period: '2026-03-09' }, 'must be a week'],
    [{ cites: [] }, 'cites'],
    [{ cites: [...week.cites, { date: '2026-03-10', quote: 'an old secret' }] }, 'cites[1].quote: not found'],
  ])
    expect((await write({ ...week, ...change })).json.error.problems.join()).toContain(cause)
  for (const change of [{ period: '2026' }, { period: '2026-03' }, { text: 'First try.' }, {}])
    await write({ ...week, ...change })
  expect(await listed()).toMatchObject([
    { ...week, stale: false, by: 'agent' },
    { period: '2026-03' },
    { period: '2026' },
  ])
  expect((await j.ok(['validate'])).problems).toEqual([])
})

test.each([
  ['an AI block is written', false, (j) => j.ok(['note', 'write', '2026-03-09', 'headline', '-'], { stdin: 'A swim' })],
  ['a note is wrapped anew', false, (j) => j.write(MONDAY, 'Swam in\r\nthe lake.\r\n')],
  ['another week changes', false, (j) => j.write('journal/2026-03-08.md', 'Rain.\n')],
  ['a day is added', true, (j) => j.write('journal/2026-03-11.md', 'Rain.\n')],
  ['a word changes beside private text', true, (j) => j.write(TUESDAY, TUESDAYS.replace('soup', 'stew'))],
  ['a line is put above private text', true, (j) => j.write(TUESDAY, `Rain.\n\n${TUESDAYS.replace('soup', 'stew')}`)],
  ['the quote is deleted', true, (j) => j.write(MONDAY, '')],
])('when %s, stale is %s', async (_, stale, change) => {
  const { j, write, listed } = await start()
  await write(week)
  await change(j)
  expect(await listed()).toMatchObject([{ text: week.text, stale, cites: j.read(MONDAY) ? week.cites : [] }])
})

test.each([
  TUESDAYS.replace('money.', 'money. #private'),
  TUESDAYS.replace('money.', 'the rent. #private').replace('secret. #private', 'secret.'),
  `---\nprivate: true\n---\n${TUESDAYS}`,
  'Made soup.\n\nPasta too.\n\nAn old secret. #private\nArgued with Sam about money.\n\nBed early.\n',
  'Made soup.\n\nPasta too.\n\nAn old secret. #private\n\n- Argued with Sam about money.\n',
])('a passage that was visible and is now private withholds it, cited or not: %j', async (text) => {
  const { j, write, listed } = await start()
  await write(week)
  j.write(TUESDAY, text)
  expect(await listed()).toEqual([])
  expect(await j.ok(['summary', 'list'], { terminal: 100 })).toMatch(/by the AI.*quarrel.*Withheld from agents/s)
})

const MOVED = 'Argued with Sam about money.'
const moveTo = (path, text) => (j) => {
  j.write(TUESDAY, TUESDAYS.replace(MOVED, ''))
  j.write(path, text)
}

test.each([
  ['moved within the week, reworded and tagged', moveTo('journal/2026-03-12.md', 'A row with Sam #private\n')],
  ['moved to another month and tagged', moveTo('journal/2026-01-12.md', `- ${MOVED} #private\n`)],
  ['moved and given a time', moveTo('journal/2026-01-12.md', `- 09:00 ${MOVED} #private\n`)],
  [
    'erased by a machine whose clock is earlier',
    (j) => j.ok(['note', 'forget', MOVED, '--yes'], { now: '2026-03-14T08:00:00Z' }),
  ],
  ['moved into a private note', moveTo('journal/2026-01-12.md', `---\nprivate: true\n---\n${MOVED}\n`)],
  ['erased', (j) => j.ok(['note', 'forget', MOVED, '--yes'])],
  ['in a note that is away', (j) => renameSync(join(j.root, TUESDAY), join(j.root, 'journal/.2026-03-10.md.icloud'))],
])('so does a passage that is %s', async (_, change) => {
  const { j, write, listed } = await start()
  await write(week)
  await change(j)
  expect(await listed()).toEqual([])
})

test('a month that was made from a stale week is withheld with it', async () => {
  const { j, write, listed } = await start()
  await write(week)
  j.write(TUESDAY, TUESDAYS.replace(MOVED, ''))
  await write({ ...week, period: '2026-03' })
  expect(await listed()).toMatchObject([{ stale: true }, { stale: false }])
  j.write(TUESDAY, TUESDAYS.replace(MOVED, `${MOVED} #private`))
  expect(await listed()).toEqual([])
  await write({ ...week, period: '2026-03', text: 'A swim.' })
  expect(await listed()).toMatchObject([{ text: 'A swim.' }])
})

test('so does a remark that another day says in private', async () => {
  const { j, write, listed } = await start()
  const remark = 'I am afraid the biopsy will show something bad'
  await j.ok(['pad', 'log', '2', '--date', '2026-03-10', '--at', '09:00', '--note', remark])
  await write(week)
  expect(await listed()).toMatchObject([{ stale: false }])
  j.write('journal/2026-01-12.md', `All week: ${remark} #private\n`)
  expect(await listed()).toEqual([])
})

test("the audit's prompt asks for the week, and for a month that has ended", async () => {
  const { j, write } = await start()
  const prompt = (now) => j.ok(['prompt', 'audit', '--raw'], { now })
  expect(await prompt()).toContain('`summary write` for 2026-W11')
  await write(week)
  expect(await prompt()).not.toContain('for 2026-W11')
  expect(await prompt('2026-04-05T20:00:00Z')).toContain('Summarise 2026-03 (2026-03-01..2026-03-31)')
})
