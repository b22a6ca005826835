import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { newJournal, tempDir } from '../support/journal.ts'
import { writeG, writeNotes, writeReadings } from './journal.ts'

let journal
const review = (...args) => journal.ok(['review', ...args])

async function page(...args) {
  const { html } = await review(...args, '--html', join(tempDir(), 'review.html'))
  return readFileSync(html, 'utf8')
}

beforeAll(async () => {
  journal = await newJournal({ now: '2026-03-15T20:00:00Z' })
  writeNotes(journal, {
    '2026-03-09': 'Kingfisher <img src=x onerror="alert(1)"> #run:5km #sleep:7h @robin',
    '2026-03-10': '今天很好 #sleep:8h #run:0\n\nA confession #private #run:9km',
    '2026-03-11': '# 2026-03-11\n',
    '2026-03-13': '#run:3km',
    '2026-03-14': 'Quiet. #beer',
  })
  writeReadings(journal, [
    { date: '2026-03-09', P: 4, word: '<b>glad', note: 'a reading note' },
    { date: '2026-03-09', P: 1, by: 'estimate' },
    { date: '2026-03-10', P: 2, A: 4, by: 'table' },
    { date: '2026-03-10', P: 5, by: 'estimate', slot: 'evening', supersedes: 'PAD-20260310-3' },
    { date: '2026-03-12', P: 3, by: 'estimate' },
    { date: '2026-03-13', P: 0, by: 'agent' },
    { date: '2026-03-03', P: 1 },
  ])
  writeG(journal, [
    { date: '2026-03-09', value: 6 },
    { date: '2026-03-10', value: 1, filled: true },
    { date: '2026-03-13', value: 8, rated: true },
  ])
})

test('self-reports and estimates stay apart, fills stay out, and missing is not zero', async () => {
  const week = await review('--week', '--show-private')
  expect(week).toMatchObject({
    from: '2026-03-09',
    to: '2026-03-15',
    coverage: { days: 7, written: 4, self_reported: 3, relayed: 1, estimated_only: 1, g: 2, xp: 0 },
    streaks: { writing: { current: 2, longest: 2 }, self_report: { current: 0, longest: 2 } },
    mood: { self_report: { days: 3, P: 2, A: 4, D: null, previous: null }, estimate: { days: 3, P: 3 } },
    g: { self_report: { days: 1, G: 8 }, estimate: { days: 1, G: 6 }, filled_days: 1 },
    xp: null,
  })
  expect(week.days.map(({ mood }) => mood && `${mood.P} ${mood.origin}`)).toEqual([
    '4 self',
    '2 self',
    null,
    '3 estimate',
    '0 relayed',
    null,
    null,
  ])
  expect(week.trackers[0]).toMatchObject({ name: 'run', days: 3, total: 17, unit: 'km' })
  expect(week.pixels.days[0]).toEqual({ date: '2026-03-03', P: 1, origin: 'self' })
})

test('XP is summed over the days that have a score', async () => {
  const own = await newJournal({ now: '2026-03-15T20:00:00Z' })
  const levels = { rhythm: 0, learning: 0, boundaries: 0, action: 0, reflection: 0, connection: 0 }
  for (const [date, ordinary] of [
    ['2026-03-09', 4],
    ['2026-03-11', 2],
    ['2026-03-11', 8],
  ]) {
    await own.ok(['xp', 'score', '-'], { stdin: { date, levels, ordinary, events: [] } })
  }
  expect((await own.ok(['review'])).xp).toEqual({ days: 2, total: 12, mean: 6, best: { date: '2026-03-11', total: 8 } })
})

test.each([
  [[], '2026-03-01 2026-03-31'],
  [['--year'], '2026-01-01 2026-12-31'],
  [['2024-2'], '2024-02-01 2024-02-29'],
  [['Feb 2026'], '2026-02-01 2026-02-28'],
  [['--year', '2025'], '2025-01-01 2025-12-31'],
  [['2026-w01'], '2025-12-29 2026-01-04'],
  [['--week', '2026-03-04'], '2026-03-02 2026-03-08'],
  [['--from', '2026-03-10'], '2026-03-10 2026-03-15'],
  [['--to', 'yesterday'], '2026-03-03 2026-03-14'],
])('%j covers %s', async (args, expected) => {
  const { from, to } = await review(...args)
  expect(`${from} ${to}`).toBe(expected)
})

test.each([
  [['--week', '--year'], 'give one of'],
  [['2026-13'], 'a month'],
  [['2027'], 'still to come'],
  [['--from', '0001-01-01'], 'at most 30 years'],
  [['--html', 'notes.md'], 'ends in .html'],
])('%j is refused', async (args, cause) => {
  const { code, stderr } = await journal.run(['review', ...args])
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)])
})

test('the page keeps text as text, and leaves out what is private', async () => {
  const text = await page('--week')
  expect(text).toContain('Kingfisher &lt;img src=x onerror=&quot;')
  expect(text).not.toMatch(/<img|<b>glad|confession|https?:/)
})

test('a shared review has only their own readings and the trackers named', async () => {
  const args = ['--week', '--share', '--tracker', 'Run,#sleep,slep']
  const shared = await review(...args)
  expect(shared.days.map(({ mood }) => mood?.P ?? null)).toEqual([4, 2, null, null, null, null, null])
  expect(shared.pixels.days.map(({ date }) => date)).toEqual(['2026-03-09', '2026-03-10'])
  expect(shared).toMatchObject({ mood: { estimate: null }, g: { self_report: { G: 8 }, estimate: null }, xp: null })
  expect(shared.trackers.map(({ name, days, total }) => [name, days, total])).toEqual([
    ['run', 2, 8],
    ['sleep', 2, null],
  ])
  expect(shared.warnings.join()).toMatch(/1 self-report that an agent relayed.*did you mean "sleep"/)
  for (const text of [JSON.stringify(shared), await page(...args)]) {
    expect(text).not.toMatch(/Kingfisher|今天|Quiet|confession|robin|beer|a reading note|a rating note|AI estimate/)
  }
  expect((await review('--share')).trackers).toEqual([])
})

test('a page is private to its owner, and replaces only an earlier page', async () => {
  const path = join(tempDir(), 'new folder', 'page.html')
  await review('--html', path)
  await review('--year', '--html', path)
  expect([statSync(path).mode & 0o777, readFileSync(path, 'utf8')]).toEqual([
    0o600,
    expect.stringContaining('<h1>2026'),
  ])
  await review('--share', '--html', path)
  expect((await journal.run(['review', '--html', path])).stderr).toContain('a page for someone else')
  writeFileSync(path, 'my own page')
  expect((await journal.run(['review', '--html', path])).code).toBe(2)
  expect(readFileSync(path, 'utf8')).toBe('my own page')
})

test('without colour, the terminal still tells the kinds of reading apart', async () => {
  const { stdout } = await journal.run(['review', '--no-color'], { terminal: 80 })
  expect(stdout).toContain('Mar · · 1 · · · · · 4 2 · 3~1*· ·\n')
})

test('the terminal skips months before the first reading, and a streak that the period cuts short', async () => {
  const shown = (...args) => journal.ok(['review', '--no-color', ...args], { terminal: 80 })
  expect(await shown('--week')).toMatch(/best streak 2 · now 2.*31\n {2}Mar /s)
  expect(await shown('--from', '2026-03-13')).toMatch(/2\/3 · best streak 2\n/)
})

test('an empty journal in Chinese has a page with no made-up figure', async () => {
  const own = await newJournal({ language: 'zh' })
  const { html, mood } = await own.ok(['review', '--year', '--html', join(tempDir(), 'a.html')])
  expect(mood).toEqual({ self_report: null, estimate: null })
  expect(readFileSync(html, 'utf8')).toContain('这段时间没有记录')
  expect(readFileSync(html, 'utf8')).not.toMatch(/NaN|undefined|null/)
})

test('note list gives a month, or the newest notes of a range', async () => {
  const month = await journal.ok(['note', 'list', '--show-private'])
  expect(month.notes.map(({ date, words }) => [date.slice(8), words]).slice(1)).toEqual([
    ['10', 10],
    ['11', 0],
    ['13', 1],
    ['14', 2],
    ['15', 0],
  ])
  expect(await journal.ok(['note', 'list', '--from', '2026-03-10', '--to', 'yesterday', '--limit', '1'])).toMatchObject(
    {
      total: 4,
      notes: [
        { date: '2026-03-14', path: 'journal/2026-03-14.md', excerpt: 'Quiet. #beer', trackers: [{ name: 'beer' }] },
      ],
    },
  )
  expect((await journal.ok(['note', 'list', '2025-03'])).notes).toEqual([])
  const { stdout } = await journal.run(['note', 'list', '--no-color'], { terminal: 40 })
  expect(stdout).toContain('   9 4 10 2 11   12 3~13 1*14 • 15\n')
})
