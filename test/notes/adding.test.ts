import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newJournal, tempDir } from '../support/journal.ts'

test.each([
  [["yesterday: dinner at mum's"], '2026-03-14', "- 20:00 dinner at mum's"],
  [['yesterday', 'at', '9pm:', 'a', 'film'], '2026-03-14', '- 21:00 a film'],
  [['add', 'Last Friday 7:30: a run: 5 km'], '2026-03-13', '- 07:30 a run: 5 km'],
  [['add', '2026-03-01: first'], '2026-03-01', '- 20:00 first'],
  [['add', 'Sun: all day'], '2026-03-15', '- 20:00 Sun: all day'],
  [['add', 'tomorrow: buy milk'], '2026-03-15', '- 20:00 tomorrow: buy milk'],
  [['add', 'Monday: the dentist', '--date', 'today'], '2026-03-15', '- 20:00 Monday: the dentist'],
])('%j goes to %s', async (argv, date, line) => {
  expect(await (await newJournal()).ok(argv)).toMatchObject({ date, line })
})

test('a line with --at goes in time order, and the small hours end the day', async () => {
  const journal = await newJournal({ toml: 'day_starts_at = "04:00"' })
  for (const line of ['12:00 noon\n\nmore', '01:00 late', '08:00 early', '23:00 night', '12:00 again'])
    await journal.ok(['add', line.slice(6), '--at', line.slice(0, 5)])
  expect((await journal.ok(['today'])).journal).toBe(
    '- 08:00 early\n- 12:00 noon\n\n  more\n- 12:00 again\n- 23:00 night\n- 01:00 late',
  )
})

test.each(['A secret', 'One\n\nA secret\n- secret', 'A secret `', '```\nsecret\n```', 'secret <!-- x'])(
  '--private keeps all of %j from an agent',
  async (text) => {
    const journal = await newJournal()
    await journal.ok(['add', 'Open words'])
    expect(await journal.ok(['add', text, '--private', '--at', '9:00'], { terminal: 80 })).toContain('Private')
    const context = JSON.stringify(await journal.ok(['note', 'context']))
    expect([context.includes('secret'), context.includes('Open words')]).toEqual([false, true])
  },
)

test('--attach copies a file and links it, and never replaces another of that name', async () => {
  const [journal, cwd] = [await newJournal(), tempDir()]
  const add = async (content) => {
    writeFileSync(join(cwd, 'the #lake.png'), content)
    return journal.ok(['add', 'A view', '--attach', 'the #lake.png'], { cwd })
  }
  expect((await add('one')).text).toBe('A view ![the-lake.png](../attachments/2026/03/the-lake.png)')
  const [other] = (await add('two')).attachments
  expect([journal.read('attachments/2026/03/the-lake.png'), journal.read(other)]).toEqual(['one', 'two'])
  const before = journal.snapshot()
  expect([(await journal.run(['add', 'None', '--attach', 'no.png'])).code, journal.snapshot()]).toEqual([2, before])
})

test('an entry with a broken byte is saved', async () => {
  const { text, warnings } = await (await newJournal()).ok(['add'], { stdin: Buffer.from('Stra\xC3sse', 'latin1') })
  expect([text, warnings]).toEqual(['Stra\ufffdsse', [expect.stringContaining('not UTF-8')]])
})
