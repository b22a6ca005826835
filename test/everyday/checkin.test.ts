import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'

const checkin = (j, typed) => j.run(['checkin'], { typed, terminal: 80 })
const day = (j, date = 'today') => j.ok(['show', date, '--show-private'])

async function withHabits(extra = '') {
  const j = await newJournal()
  for (const date of [11, 12, 13, 14])
    j.write(
      `journal/2026-03-${date}.md`,
      `---\nweight: 74\n---\n#run:5km #sleep:7h @robin\n\nyoga:: yes\n\n- [x] Read a book\n${extra}`,
    )
  j.append('journal/2026-03-14.md', '\n#dentist\n')
  return j
}

test('offers the usual trackers, and writes each as the person does', async () => {
  const j = await withHabits()
  const { stderr } = await checkin(j, ['4', '7', '2', '=', 'lots', '7,5', '', 'A calm day'])
  expect(stderr).toMatch(/1 Read a book +2 run +3 yoga.*not on the list.*Type one value/s)
  expect(stderr).not.toMatch(/dentist|robin/)
  const { journal, trackers, pad } = await day(j)
  expect(journal).toBe('- [x] #run:5km\n- [ ] Read a book\n- yoga:: no\n- #sleep:7,5h\n\n- 20:00 A calm day')
  expect(Object.fromEntries(trackers.map(({ name, value }) => [name, value]))).toEqual({
    run: 5,
    'read-a-book': 0,
    yoga: 0,
    sleep: 7.5,
  })
  expect(pad.readings).toMatchObject([{ P: 4, entered_by: 'person' }])
})

test('Enter throughout writes nothing, so the habits stay missing', async () => {
  const j = await withHabits()
  const before = j.snapshot()
  expect((await checkin(j, ['', '', '', '', ''])).code).toBe(0)
  expect(j.snapshot()).toEqual(before)
})

test('Ctrl-C keeps the answers, and a line that was half typed', async () => {
  const j = await withHabits()
  await checkin(j, ['2', '\x03'])
  expect(await day(j)).toMatchObject({ journal: '', pad: { points: 1 } })
  await checkin(j, ['', '', '', '', 'It was a lo\x03'])
  expect((await day(j)).journal).toBe('- 20:00 It was a lo')
})

test('offers an empty yesterday, and remembers a new habit', async () => {
  const j = await newJournal()
  await checkin(j, ['y', '3', 'walk', 'Rain', '5', '', ''])
  expect(await day(j, 'yesterday')).toMatchObject({
    journal: '- [x] #walk\n\n- 20:00 Rain',
    pad: { summary: { P: 3 } },
  })
  const { stderr } = await checkin(j, ['', '0', ''])
  expect(stderr).not.toContain('Yesterday')
  expect((await day(j)).journal).toBe('- [ ] #walk')
})

test('a habit that is added once is offered the next day', async () => {
  const j = await withHabits()
  await checkin(j, ['', '+swim', '', '', ''])
  j.now = '2026-03-16T20:00:00Z'
  expect((await checkin(j, ['', '\x03'])).stderr).toContain('3 swim')
})

test("ticks the boxes of the person's template in a new note, and changes none in a note that is there", async () => {
  const j = await withHabits()
  rmSync(`${j.root}/journal/2026-03-15.md`)
  j.write('Day.md', '- [ ] Read a book\n- [ ] #run\n')
  await j.ok(['config', 'set', 'template_file', 'Day.md'])
  const habits = async () => (await day(j)).trackers.map(({ name, value, done }) => [name, done ?? value !== 0])
  await checkin(j, ['', '1', '', '', ''])
  expect(j.read('journal/2026-03-15.md')).toBe('- [x] Read a book\n- [ ] #run\n\n- yoga:: no\n')
  await checkin(j, ['', '2', '', '', '', ''])
  expect(j.read('journal/2026-03-15.md')).toContain('- [ ] #run')
  expect(await habits()).toEqual(
    expect.arrayContaining([
      ['run', true],
      ['read-a-book', true],
      ['yoga', false],
    ]),
  )
})

test('asks what the settings list, on their own scale of mood', async () => {
  const j = await withHabits()
  for (const setting of ['checkin.habits swim,run', 'checkin.amounts []', 'mood_scale 1-7'])
    await j.ok(['config', 'set', ...setting.split(' ')])
  await checkin(j, ['8', '4', '1', ''])
  expect(await day(j)).toMatchObject({ journal: '- [x] #swim\n- [ ] #run', pad: { summary: { P: 3 } } })
})

test('a task with an amount is ticked in the words that it had', async () => {
  const j = await newJournal()
  for (const date of [11, 12, 13, 14]) j.write(`journal/2026-03-${date}.md`, `- [x] Meditate ${date} min\n`)
  const { stderr } = await checkin(j, ['', '1', '', ''])
  expect(stderr).toContain('1 Meditate 14 min')
  expect((await day(j)).journal).toBe('- [x] Meditate 14 min')
})

test('a habit that is known only from private text stays private', async () => {
  const j = await withHabits('\n#gambling #private\n')
  await checkin(j, ['', '2', '', '', ''])
  expect((await day(j)).journal).toContain('gambling')
  expect((await j.run(['today'])).stdout).not.toContain('gambling')
})

test("puts the agent's open question", async () => {
  const j = await newJournal({ demo: true })
  const open = async () => (await j.ok(['today'])).open_questions
  const before = await open()
  for (const key of ['habits', 'amounts']) await j.ok(['config', 'set', `checkin.${key}`, '[]'])
  await checkin(j, ['', '', '2', ''])
  expect(await open()).toEqual(before.slice(0, -1))
  expect((await day(j)).feedback).toContain(before.at(-1).candidates[1])
})

test('is one transaction', async () => {
  const j = await newJournal()
  const { code } = await j.run(['checkin', '--day-before', '{"mood":"4","text":"Fine"}', '--amount', 'sleep=lots'])
  expect(code).toBe(2)
  expect((await j.ok(['read'])).entries).toEqual([])
})
