import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { eachDay } from '../../src/core/days.ts'
import { newJournal, tempDir } from '../support/journal.ts'
import { writeG, writeNotes, writeReadings } from './journal.ts'

const now = '2026-03-15T20:00:00Z'
const summarise = (journal, period, text, date, quote) =>
  journal.ok(['summary', 'write', '-'], { stdin: { period, text, cites: [{ date, quote }] } })

test('a brief year is under 6 KB as printed, and counts what it leaves out', async () => {
  const journal = await newJournal({ now })
  const days = eachDay('2025-01-01', '2025-12-31')
  writeNotes(journal, Object.fromEntries(days.map((day, at) => [day, `A plain day. #sleep:7h #很长的名字${at}:5km`])))
  writeReadings(
    journal,
    days.flatMap((date, at) => [
      { date, P: at % 6, A: 1 },
      { date, P: 2, by: 'estimate', slot: 'evening' },
    ]),
  )
  await summarise(journal, '2025', '平静'.repeat(400), '2025-02-01', 'A plain day')
  await summarise(journal, '2025-02', '寒冷'.repeat(400), '2025-02-01', 'A plain day')
  const { stdout } = await journal.run(['review', '2025', '--brief'])
  const brief = JSON.parse(stdout)
  expect(Buffer.byteLength(stdout)).toBeLessThan(6000)
  expect(brief.trackers[0]).toMatchObject({ name: 'sleep', days: 365, mean: 7 })
  expect(brief.trackers.length + brief.left_out.trackers).toBe(366)
  expect(brief.summaries[0]).toMatchObject({ period: '2025', by: 'agent', cut: true })
  expect(Object.keys(brief.mood.P_self_reported)).toHaveLength(12)
  expect(stdout).not.toMatch(/by_day|pixels|excerpt|\ufffd/)
})

test("summaries are marked as the AI's and as stale, and reach no shared or withheld page", async () => {
  const journal = await newJournal({ now })
  writeNotes(journal, { '2026-03-09': 'Saw a heron by the weir.', '2026-03-03': 'Argued with the landlord.' })
  await summarise(journal, '2026-W11', 'A week of birds.', '2026-03-09', 'Saw a heron')
  await summarise(journal, '2026-W10', 'A week of quarrels.', '2026-03-03', 'Argued with the landlord')
  await summarise(journal, '2026', 'The year so far.', '2026-03-09', 'Saw a heron')
  writeNotes(journal, { '2026-03-10': 'More.', '2026-03-03': 'Argued with the landlord. #private' })
  const html = join(tempDir(), 'page.html')

  const { summaries } = await journal.ok(['review', '--html', html])
  expect(summaries).toMatchObject([{ period: '2026-W11', text: 'A week of birds.', by: 'agent', stale: true }])
  const shown = await journal.ok(['review', '--no-color'], { terminal: 100 })
  expect(shown).toMatch(/summary by the AI.*quarrels.*Withheld.*birds.*Stale/s)
  expect(readFileSync(html, 'utf8')).toMatch(/written by the AI.*birds.*Stale/s)
  expect(readFileSync(html, 'utf8')).not.toMatch(/quarrels|landlord|year so far/)
  expect((await journal.ok(['review', '--share', '--html', html])).summaries).toEqual([])
  expect(readFileSync(html, 'utf8')).not.toContain('birds')
})

test('a comparison needs three days on each side, and the best and worst days are named', async () => {
  const journal = await newJournal({ now })
  const rate = (...days) => days.map(([day, P]) => ({ date: `2026-03-${day}`, P }))
  const week = rate(['09', 4], ['10', 1], ['11', 4], ['03', 2], ['04', 2])
  writeReadings(journal, week)
  expect((await journal.ok(['review', '--week'])).mood.self_report).toMatchObject({
    previous: null,
    best: { date: '2026-03-11', P: 4 },
    worst: { date: '2026-03-10', P: 1 },
  })
  await journal.ok(['pad', 'log', '5', '--date', '2026-03-05'])
  expect((await journal.ok(['review', '--week'])).mood.self_report.previous).toEqual({ days: 3, P: 3 })
})

test('review and track show read a period alike, whatever lies years away', async () => {
  const journal = await newJournal({ now })
  writeNotes(journal, {
    '2024-01-01': '#swim:1500m #nap:20min',
    '2024-01-02': '#swim:1200m #nap:25min',
    '2026-02-20': '#nap:90min',
    '2026-03-09': '#swim:2k #nap:1h',
    '2026-03-10': '#swim:15m #nap:2h #nap:1h',
  })
  const { trackers, unread } = await journal.ok(['review', '2026-03'])
  expect(trackers).toHaveLength(2)
  for (const { name, unit, mean, by_day } of trackers) {
    const own = unread.filter((each) => each.name === name)
    expect(await journal.ok(['track', 'show', name, '2026-03'])).toMatchObject({ unit, mean, by_day, unread: own })
  }
})

test('a G chart over years has a mark a week or a month, and leaves fills out of its mean', async () => {
  const journal = await newJournal({ now })
  writeG(journal, [
    { date: '2026-03-09', value: 6 },
    { date: '2026-03-10', value: 1, filled: true },
    { date: '2026-03-13', value: 8, rated: true },
    { date: '2026-03-02', value: 4, rated: true },
  ])
  const marks = async (days) => {
    const svg = readFileSync((await journal.ok(['g', 'chart', '--days', days])).chart, 'utf8')
    return [...svg.matchAll(/class="mark (\w+)"[^>]*><title>(\S+) · G ([\d.]+)/g)].map((found) => found.slice(1).join())
  }
  expect(await marks('700')).toEqual(['self,2026-03-02,4.0', 'estimate,2026-03-09,7.0'])
  expect(await marks('3650')).toEqual(['estimate,2026-03,6.0'])
})
