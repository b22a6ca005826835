import { describe, expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'

const NOTE = 'journal/2026-03-15.md'
const own = (g) =>
  Object.fromEntries(g.items.flatMap(({ code, value, origin }) => (origin === 'self' ? [[code, value]] : [])))

describe('mood', () => {
  test.each([
    ['good', { P: 4 }],
    ['🙂', { P: 4 }],
    ['☹️', { P: 2 }],
    ['Sad.', { P: 2, A: 2 }],
    ['anxious', { P: 2, A: 4 }],
    ['tired', { P: 2.5, A: 2 }],
    ['not good', { P: 2 }],
    ['7 out of 10', { P: 3.8 }],
  ])('reads %s, and leaves the other axes missing', async (typed, levels) => {
    const { P, A, D } = (await (await newJournal()).ok(['mood', ...typed.split(' ')])).reading
    expect({ P, A, D }).toEqual(levels)
  })

  test('asks once for a word that it does not know', async () => {
    const j = await newJournal()
    expect((await j.run(['mood', 'Wistful'])).code).toBe(2)
    await j.ok(['mood', 'Wistful', '--dry-run'], { typed: ['1'], terminal: 80 })
    await j.ok(['mood', 'Wistful'], { typed: ['9', '2,5'], terminal: 80 })
    expect((await j.ok(['mood', 'wistful', '--at', '9:00'])).reading).toMatchObject({ P: 2.5, word: 'wistful' })
  })

  test('keeps a private word out of the settings', async () => {
    const j = await newJournal()
    await j.ok(['mood', 'hungover #private'], { typed: ['2'], terminal: 80 })
    expect(j.read('trace.toml')).not.toContain('hungover')
  })

  test('a rating has one value in the field, the table and the command', async () => {
    const j = await newJournal({ toml: 'mood_field = "mood"\nmood_scale = "1-10"' })
    await j.ok(['add', 'mood:: 5/10'])
    j.write(NOTE, j.read(NOTE).replace('| Morning |  |', '| Morning | 5/10 |'))
    await j.ok(['mood', '5/10', '--at', '15:00'])
    expect((await j.ok(['today'])).pad.readings.map(({ P }) => P)).toEqual([2.7778, 2.7778, 2.7778])
  })

  test.each(['00:00', '04:00', '06:00'])('lands on the day of a line when the day starts at %s', async (start) => {
    const j = await newJournal({ toml: `day_starts_at = "${start}"` })
    for (const [time, ...flags] of [
      ['00:30'],
      ['04:30'],
      ['05:30'],
      ['09:00', '--at', '01:00'],
      ['01:00', '--at', '02:00', '--date', '2026-03-10'],
    ]) {
      const now = `2026-03-15T${time}:00Z`
      expect((await j.ok(['mood', '3', ...flags], { now })).date).toBe(
        (await j.ok(['add', 'Up', ...flags], { now })).date,
      )
    }
  })

  test('a reading at 00:30 opens a day that starts at midnight', async () => {
    const j = await newJournal()
    await j.ok(['mood', '2'], { now: '2026-03-15T00:30:00Z' })
    expect((await j.ok(['mood', '4'])).day.readings.map(({ slot }) => slot)).toEqual(['00:30', '20:00'])
  })

  test('away from home, a terminal names the day and the zone', async () => {
    const j = await newJournal({ timezone: 'Europe/Berlin' })
    const shownIn = (TZ) => j.ok(['add', 'Landed'], { terminal: 120, env: { TZ } })
    expect(await shownIn('Asia/Tokyo')).toMatch(
      /Europe\/Berlin, it is 21:00 on Sunday.*config set timezone Asia\/Tokyo/s,
    )
    expect(await shownIn('Europe/Paris')).not.toContain('zone')
  })
})

describe('rate', () => {
  test("outlasts the note's table until a cell is changed", async () => {
    const j = await newJournal()
    await j.ok(['note'])
    const setCell = (value) => j.write(NOTE, j.read(NOTE).replace(/(\| B1 [^|]*\|)[^|]*/, `$1 ${value} `))
    const stored = async () => (await j.ok(['note', 'read-ratings'])) && own((await j.ok(['today'])).g)
    setCell(3)
    await j.ok(['rate', 'B1=6', 'energy=4,5'])
    expect(await stored()).toEqual({ B1: 6, B2: 4.5 })
    setCell(8)
    expect(await stored()).toEqual({ B1: 8, B2: 4.5 })
    expect(own((await j.ok(['rate', 'b2=-'])).g)).toEqual({ B1: 8 })
  })

  test('asks item by item, skips on Enter, and keeps what was given at Ctrl-C', async () => {
    const j = await newJournal()
    const { stderr } = await j.run(['rate'], { typed: ['11', '6', '', '7/10', '\x03'], terminal: 80 })
    expect(stderr).toMatch(/Sleep and rest.*woke rested.*Type a number.*Energy/s)
    expect(own((await j.ok(['today'])).g)).toEqual({ B1: 6, B3: 7 })
  })

  test.each(['B1=11', 'B9=1', 'B1', 'B1=2 B1=3', 'and=2', ''])('refuses %j', async (typed) => {
    expect((await (await newJournal()).run(['rate', typed])).code).toBe(2)
  })
})

test('read gives whole days, oldest first, and no private text to a program', async () => {
  const j = await newJournal()
  for (const line of [
    '2026-02-27: Ran #run',
    '2026-03-01: Rested',
    '2026-03-01: Secret #private',
    '2026-03-04: Far #run',
  ])
    await j.ok(['add', line])
  await j.ok(['note'])
  const days = async (...flags) => (await j.ok(['read', ...flags])).entries.map(({ date }) => date.slice(5))
  expect(await days('--last', '2')).toEqual(['03-01', '03-04'])
  expect(await days('--from', 'march 2')).toEqual(['03-04'])
  expect(await days('--tag', 'run')).toEqual(['02-27', '03-04'])
  expect(await days('2026-02')).toEqual(['02-27'])
  expect((await j.run(['read'])).stdout).not.toContain('Secret')
  expect(await j.ok(['read'], { terminal: 80, env: { PAGER: `cat > "${j.root}/paged"` } })).toBe('')
  expect(j.read('paged')).toContain('Secret')
  expect(await j.ok(['read'], { terminal: 80, env: { PAGER: 'no-such-pager' } })).toContain('Secret')
})

test.each(['#Robin', '@robin', '[[Robin]]'])('a search for %s finds each way to name them', async (query) => {
  const j = await newJournal()
  for (const line of ['With #Robin', 'Saw @robin', 'Met [[People/Robin|Rob]]', 'A robin sang'])
    await j.ok(['add', line])
  expect((await j.ok(['search', query])).total).toBe(3)
})

test.each([['checkin', '--text'], ['amend'], ['mood', '1', '--note']])('%s shows where to turn', async (...argv) => {
  const j = await newJournal()
  await j.ok(['add', 'A line'])
  expect(await j.ok([...argv, 'I want to kill myself'])).toHaveProperty('care')
})
