import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { addDays } from '../../src/core/days.ts'
import { recordDeviceDays } from '../../src/features/trackers/devices.ts'
import { contextOn } from '../support/context.ts'
import { newJournal } from '../support/journal.ts'
import { writeNotes, writeReadings } from './journal.ts'
import { readDays } from './reading.ts'
import { seeded, shiftRate } from './simulation.ts'

const TODAY = '2026-03-15'

/** One text a day, the last of them today's. */
async function journalOf(texts) {
  const journal = await newJournal({ now: `${TODAY}T20:00:00Z` })
  const dates = texts.map((_, at) => addDays(TODAY, at + 1 - texts.length))
  writeNotes(journal, Object.fromEntries(texts.flatMap((text, at) => (text ? [[dates[at], text]] : []))))
  return { journal, dates }
}

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at))
const asAgent = async (journal, command, input = {}) =>
  (await journal.ok(['batch', '-'], { stdin: [{ command, input }] })).results[0]

test("note add gives the day's value, and what it could not read with the command that settles it", async () => {
  const { journal } = await journalOf(['#sleep:7h', '#sleep:8h', ''])
  await journal.ok(['note', 'add', '#anxiety:7/10 #tea'])
  const { trackers, unread } = await journal.ok(['note', 'add', '#anxiety:6/10 #sleep:450'])
  expect(trackers.map(({ name, value }) => [name, value])).toEqual([
    ['anxiety', 6.5],
    ['sleep', null],
  ])
  expect(unread).toMatchObject([{ date: TODAY, text: '#sleep:450', fix: 'etrace track set sleep --unit min' }])
  const note = readFileSync((await journal.ok(['note', 'show'])).note, 'utf8')
  expect(note.split('\n')[unread[0].line - 1]).toContain('#sleep:450')
  expect(await journal.ok(['review'])).toMatchObject({ unread })
  expect((await journal.run(['review'], { terminal: 200 })).stdout).toContain(unread[0].fix)

  expect(await journal.ok(unread[0].fix.split(' ').slice(1))).toMatchObject({ unread: [] })
  expect(await journal.ok(['track', 'show', 'sleep'])).toMatchObject({ unit: 'min', mean: 450, days: 3 })
})

test('track set writes a table of its own, changes it in place, and refuses what cannot work', async () => {
  const { journal } = await journalOf(['#run:5km #jog:1km #tea', '---\nhabits:\n  read: 3\n---\n'])
  const settings = () => readFileSync(join(journal.root, 'trace.toml'), 'utf8')
  const before = settings()
  await journal.ok(['track', 'set', 'Run', '--alias', 'jog', '--goal', '3/week'])
  await journal.ok(['track', 'set', 'habits.read', '--hidden'])
  await journal.ok(['track', 'set', 'jog', '--unit', 'm', '--unset', 'goal'])
  expect(settings().startsWith(`${before}\n[trackers.run]\n`)).toBe(true)
  expect(await journal.ok(['tags'])).toMatchObject({
    hidden: 1,
    trackers: [{ name: 'run', total: 6000, goal: null }, { name: 'tea' }],
  })
  const set = settings()
  for (const flags of [
    ['run', '--goal', 'lots'],
    ['run', '--goal', '8h'],
    ['tea', '--alias', 'jog'],
    ['tea', '--type', 'big'],
  ])
    expect((await journal.run(['track', 'set', ...flags])).code).toBe(2)
  expect(settings()).toBe(set)
})

test('track show and compare tell a real change, and say when there are too few days', async () => {
  const random = seeded(3)
  const { journal, dates } = await journalOf(
    times(60, (at) => `#sleep:${((at < 30 ? 6 : 7.5) + random.normal() / 3).toFixed(1)}h`),
  )
  const shown = await journal.ok(['track', 'show', 'sleep'])
  expect(shown).toMatchObject({
    from: dates[30],
    total: null,
    streak: { current: 60 },
    change: { status: 'higher', before: { days: 30 } },
  })
  expect(shown.means.map(({ days }) => days)).toEqual([2, 7, 7, 7, 7])
  const { difference, interval, before, after } = await journal.ok(['track', 'compare', 'sleep', '--since', dates[30]])
  expect(difference).toBeCloseTo(after.mean - before.mean, 3)
  expect(interval[0] < 1.5 && interval[1] > 1.5).toBe(true)
  expect(await journal.ok(['track', 'compare', 'sleep', '--since', 'yesterday'])).toMatchObject({
    status: 'too_few_days',
    difference: null,
  })
  expect((await journal.run(['track', 'show', 'slep'])).json.error.problems[0]).toContain('sleep')
})

test('a bedtime that moves past midnight is an hour later, and mood is compared by its self-reports', async () => {
  const { journal, dates } = await journalOf(
    times(40, (at) => `bedtime:: ${at < 20 ? '23' : '00'}:${at % 2 ? 20 : 40}`),
  )
  writeReadings(
    journal,
    dates.flatMap((date, at) => [{ date, P: at < 20 ? 2 : 4, by: 'person' }]),
  )
  const compare = (name) => journal.ok(['track', 'compare', name, '--since', dates[20]])
  expect(await compare('bedtime')).toMatchObject({
    difference: 1,
    before: { mean: 23.5 },
    after: { mean: 0.5 },
    message: expect.stringMatching(/^later: \+60 min/),
  })
  expect(await compare('mood')).toMatchObject({ basis: 'self_report', difference: 2 })
})

test('days that resemble each other seldom pass for a change', () => {
  expect(shiftRate(60, { days: 60, correlation: 0.8 })).toBeLessThanOrEqual(0.05)
  expect(shiftRate(20, { days: 60, correlation: 0, step: 2 })).toBe(1)
})

test.each([
  [['#x:7h', '#x', '#x:8h', '#x:9h'], '8h', { met: 2, of: 3, streak: { current: 2, longest: 2 } }],
  [['#x:1', '#x:2', '#x:3'], 'under 2', { met: 1, of: 3, streak: { current: 0 } }],
  [['x:: 22:30', 'x:: 23:00', 'x:: 00:15'], 'by 23:00', { met: 2, of: 3 }],
  [['x:: 120/80', 'x:: 120/95'], '130/85', { met: 1, of: 2 }],
  [['x:: 80kg', 'x:: 78kg'], '75kg', { bound: 'target', to_go: -3 }],
  [
    times(23, (at) => ([0, 2, 4, 14, 15, 16, 21].includes(at) ? '#x:5km' : '')),
    '3/week',
    { met: 2, of: 3, streak: { current: 1 } },
  ],
  [times(15, (at) => (at < 5 || at === 8 ? '#x:5km' : '')), '20km a week', { met: 1, of: 2 }],
])('%j against the goal %j', (texts, goal, expected) => {
  expect(readDays(texts, { x: { goal } }).first.goal).toMatchObject(expected)
})

test('a dose is told by its changes, which mark the mood chart as events do', async () => {
  const doses = ['50mg', '50mg', '25mg', '50mg', 'missed', '', '100mg', '100mg']
  const { journal, dates } = await journalOf(doses.map((dose) => dose && `#sertraline:${dose}`))
  await journal.ok(['track', 'event', 'started therapy', '--date', dates[1]])
  const changes = [{ date: dates[6], from: 50, to: 100 }]
  expect((await journal.ok(['track', 'show', 'sertraline'])).dose).toMatchObject({
    changes,
    taken: 6,
    missed: 1,
    not_written: 1,
  })
  expect((await journal.ok(['review', '--from', dates[6]])).trackers[0].dose.changes).toEqual(changes)
  expect((await journal.run(['review'], { terminal: 120 })).stdout).toContain('50 to 100 mg on 14 Mar')
  const { marks } = await journal.ok(['track', 'show', 'mood'])
  expect(marks.map(({ text }) => text)).toEqual(['started therapy', 'sertraline 50 to 100 mg on 14 Mar'])
  await journal.ok(['track', 'event', 'started therapy', '--date', dates[1], '--remove'])
  expect((await journal.ok(['track', 'list'])).events).toEqual([])
})

test('a chart with several days to a dot draws no dose that was not taken', async () => {
  const { journal } = await journalOf(['#lithium:50mg', '#lithium:50mg', '#lithium:100mg'])
  const { stdout } = await journal.run(['track', 'show', 'lithium', '--from', '2025-03-20'], { terminal: 40 })
  expect(stdout).toMatch(/100mg ┤ *●/)
  expect(stdout).toContain('the last dose of')
})

test('scores and private events reach no agent, and a second form on a day replaces the first', async () => {
  const { journal } = await journalOf(['#smoke #private'])
  const score = (...words) => journal.run(['track', 'score', ...words])
  expect((await score('phq9', '1,2,0,1,1,1,0,0,1')).json).toMatchObject({ total: 7, care: expect.anything() })
  const { json } = await score('PHQ-9', ...'120111000')
  expect([json.total, json.care, json.replaced]).toEqual([6, undefined, 'SC-20260315-1'])
  expect([(await score('gad7', ...'123')).code, (await score('gad7', ...'1231234')).code]).toEqual([2, 2])
  await journal.ok(['track', 'event', 'a secret #private'])
  expect(await asAgent(journal, 'track list')).toMatchObject({ trackers: [], scores: [], events: [] })
  const own = async () => (await journal.run(['track', 'list'], { terminal: 100 })).stdout
  expect((await own()).match(/PHQ-9.*/g)).toEqual(['PHQ-9 6 of 27'])
  await score('phq9', '--remove')
  expect(await own()).not.toContain('PHQ-9')
})

test('device values count with their source; what was typed wins, and two sources never add up', async () => {
  const { journal, dates } = await journalOf(['#sleep:6h', '', ''])
  const nights = (...minutes) => new Map(minutes.map((value, at) => [dates[at], { sleep: { value, unit: 'min' } }]))
  const record = (source, days) => contextOn(journal).mutate((tx) => recordDeviceDays(tx, source, days))
  expect(record('google-fit', nights(400, 400, 480))).toEqual({ added: 3, replaced: 0, unchanged: 0, kept: 0 })
  record('oura', nights(420, 420))
  expect(record('oura', nights(420, 450))).toEqual({ added: 0, replaced: 1, unchanged: 1, kept: 0 })
  const [{ by_day, sources, unit }] = (await journal.ok(['review'])).trackers
  expect([unit, Object.values(by_day), Object.values(sources)]).toEqual(['h', [6, 7.5, 8], ['oura', 'google-fit']])
  expect((await journal.ok(['note', 'show'])).trackers).toMatchObject([
    { name: 'sleep', value: 8, source: 'google-fit' },
  ])
})

test('findings take a tracker as the measure, and never compare it with itself', async () => {
  const random = seeded(2)
  let ran = false
  const { journal } = await journalOf(
    times(70, () => {
      const hours = (6 + Number(ran) + random.uniform()).toFixed(1)
      ran = random.uniform() < 0.4
      return `#sleep:${hours}h ${ran ? '#run' : ''} [sleep-hours:: ${Math.round(hours)}] [night:: ${Math.round(hours * 60)}]`
    }),
  )
  const { measure, findings } = await journal.ok(['findings', '--measure', '#Sleep'])
  expect([measure, findings]).toMatchObject(['sleep', [{ name: 'run', when: 'next_day' }]])
  expect(findings[0].effect).toBeCloseTo(1, 0)
})

test.each(['robin', '#Robin', '@robin', '[[Robin]]'])(
  'a search for %s finds a person however they were written',
  async (tag) => {
    const { journal } = await journalOf(['with #Robin', 'with @robin', 'with [[People/Robin|Rob]]', 'a robin sang'])
    expect((await journal.ok(['note', 'search', '--tag', tag])).total).toBe(3)
  },
)

test('a mean that is of fewer days than stand beside it says so', async () => {
  const journal = await newJournal()
  writeNotes(journal, { '2026-03-11': '#pain', '2026-03-12': '#pain:3', '2026-03-13': '#pain:5' })
  for (const call of [
    ['review'],
    ['review', '--appointment', '--tracker', 'pain'],
    ['track', 'list'],
    ['track', 'show', 'pain'],
  ])
    expect((await journal.run(call, { terminal: 120 })).stdout, call.join(' ')).toMatch(/ean +4[^\n]*, of 2 days/)
})
