import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { eachDay } from '../../src/core/days.ts'
import { newJournal, tempDir } from '../support/journal.ts'
import { writeNotes, writeReadings } from './journal.ts'

const now = '2026-03-15T20:00:00Z'
let journal

async function pageOf(own, args, options = {}) {
  const html = join(tempDir(), 'page.html')
  const result = await own.ok(['review', ...args, '--html', html], options)
  return { result, page: readFileSync(html, 'utf8') }
}

beforeAll(async () => {
  journal = await newJournal({ now })
  const days = eachDay('2026-02-01', '2026-03-15')
  const dose = (day) => (day === '2026-02-20' ? 'no' : day < '2026-02-14' ? '50mg' : '100mg')
  writeNotes(journal, {
    ...Object.fromEntries(days.map((day) => [day, `Ordinary words. #sertraline:${dose(day)} #sleep:7h #beer`])),
    '2026-03-02': 'Ordinary words.\n\nWaking at <four>. #bring\n\nA confession #bring #private\n\n`#bring` in code',
    '2026-03-03': '## Questions #bring\n\n- Can I drive?\n- A secret #private\n\n## Later\n\nOrdinary words.',
    '2026-03-04': 'To ask #bring\n- nausea\n- dreams\n\nOrdinary words. #bringing\n\nThe rash.\n\n#bring',
  })
  writeReadings(journal, [
    ...days.map((date, at) => ({ date, P: (date < '2026-02-14' ? 1 : 3) + (at % 2), word: 'wistful' })),
    { date: '2026-02-10', P: 5, by: 'estimate', slot: 'evening' },
  ])
  await journal.ok(['track', 'event', 'started therapy', '--date', '2026-03-01'])
  await journal.ok(['track', 'event', 'left Sam #private', '--date', '2026-03-02'])
  await journal.ok(['track', 'score', 'phq9', ...'222211110', '--date', '2026-02-02'])
  await journal.ok(['track', 'score', 'gad7', ...'1111111'])
})

test('an appointment has doses by their changes, before and after, and only the passages to bring', async () => {
  const { result, page } = await pageOf(journal, ['--appointment', '--tracker', 'sertraline,sleep'])
  expect(result.bring.map(({ text }) => text)).toEqual([
    'Waking at <four>.',
    'Questions\nCan I drive?',
    'To ask\nnausea\ndreams',
    'The rash.',
  ])
  expect(result.marks.map(({ text }) => text)).toEqual(['sertraline 50 to 100 mg on 14 Feb', 'started therapy'])
  expect(result.changes[0].measures[0]).toMatchObject({ status: 'higher', before: { days: 13 }, after: { days: 28 } })
  expect(result.changes[1]).toMatchObject({ from: '2026-02-14', to: '2026-03-15' })
  expect(page).toMatch(/Waking at &#60;four.*50 to 100 mg on 14 Feb.*39 days taken, 1 missed, 3 not written/s)
  expect(page + JSON.stringify(result)).not.toMatch(/Ordinary|confession|secret|Sam\b|beer|wistful|PHQ|AI estimate/)
  expect(page).not.toMatch(/mean [\d.]+ ?mg|<script/)
})

test("a score goes on the page only when chosen, and into no agent's result", async () => {
  const args = ['--appointment', '--score', 'PHQ-9']
  const { result, page } = await pageOf(journal, args)
  expect(page).toMatch(/PHQ-9.*<b>12<\/b> \/ 27/s)
  expect(page).not.toMatch(/GAD|sertraline/)
  expect([result.scores, result.not_chosen.scores]).toEqual([[], []])
  const shown = await journal.ok(['review', ...args, '--no-color'], { terminal: 100 })
  expect(shown).toMatch(/Can I drive.*started therapy.*12 of 27.*--tracker sertraline --score gad7/s)
  expect((await journal.run(['review', ...args], { env: { ETRACE_AS: 'agent' } })).stderr).toContain('person alone')
  expect((await journal.run(['review', '--score', 'phq9'])).stderr).toContain('add --appointment')
  expect((await journal.run(['review', '--appointment', '--score', 'bdi'])).stderr).toContain('phq9 or gad7')
})

test('an appointment starts at the last page, but not at a draft or a preview', async () => {
  const own = await newJournal({ now })
  writeNotes(own, { '2025-01-01': 'Long ago.' })
  const on = (day) => ({ env: { ETRACE_NOW: `2026-${day}T20:00:00Z` } })
  const from = async (day) => (await pageOf(own, ['--appointment'], on(day))).result.from
  expect([await from('03-15'), await from('03-16')]).toEqual(['2025-12-16', '2025-12-17'])
  await own.ok(['review', '--appointment'], on('04-01'))
  expect([await from('04-20'), await from('04-20')]).toEqual(['2026-03-16', '2026-03-16'])
})

test('dates that the person gives an appointment are kept to, even for a baseline', async () => {
  const args = ['--appointment', '--from', '2026-02-13', '--tracker', 'sertraline,phq9', '--show-private']
  const { result, page } = await pageOf(journal, args)
  expect([result.changes[0].measures, result.scores]).toEqual([[], []])
  expect(page).toContain('too few days to tell')
})

test('a personal page has whole notes and their photos, and nothing private or from a network', async () => {
  const own = await newJournal({ now })
  mkdirSync(join(own.root, 'media'))
  writeFileSync(join(own.root, 'media/a heron.png'), 'heron')
  writeFileSync(join(own.root, '../beyond.png'), 'beyond')
  writeNotes(own, {
    '2026-03-09': [
      `${'Long. '.repeat(60)}The **end**. %% an aside %%`,
      '![[a heron.png|300]] ![](../media/a%20heron.png) ![](../../beyond.png) ![far](https://example.org/a.png)',
      '<kbd> <img src=x> [click](javascript:alert(1))',
      'A confession #relapse #private',
    ].join('\n\n'),
  })
  await own.ok(['track', 'event', 'left Sam #private', '--date', '2026-03-09'])
  const { page } = await pageOf(own, [], { terminal: 80 })
  expect(page).toContain('The <strong>end</strong>')
  expect(page.match(/<img[^>]*>/g).map((tag) => /src="(.*?)"/.exec(tag)[1])).toEqual(
    Array(2).fill(`data:image/png;base64,${btoa('heron')}`),
  )
  expect(page).not.toMatch(/an aside|confession|relapse|Sam\b|href="javascript|<kbd/)
})

test('a muted day is not named as the worst, and its words wait until it is opened', async () => {
  const own = await newJournal({ now })
  writeNotes(own, { '2026-03-09': 'The funeral.', '2026-03-10': 'Rain.' })
  writeReadings(
    own,
    [0, 2, 4].map((P, at) => ({ date: `2026-03-${['09', '10', '11'][at]}`, P })),
  )
  await own.ok(['note', 'mute', '2026-03-09'])
  const { result, page } = await pageOf(own, [])
  expect(result.mood.self_report.worst).toEqual({ date: '2026-03-10', P: 2 })
  expect(page.match(/funeral/g)).toHaveLength(1)
  expect(page).toContain('<article><p>The funeral.')
  expect(await own.ok(['review', '--week'], { terminal: 80 })).not.toContain('funeral')
})

test('a shared page explains its scales, and a tracker chart has dates and a unit', async () => {
  const { page } = await pageOf(journal, ['2026-02', '--share', '--tracker', 'sleep'])
  expect(page).toContain('0 is miserable, 5 is wonderful')
  expect(page).toMatch(/#sleep <small>in h<.*mean 7h.*>9 Feb</s)
  expect(page).not.toMatch(/therapy|Ordinary|Worst/)
})
