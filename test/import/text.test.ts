import { utimesSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { dateField, findDate, readTime } from '../../src/features/imports/dates.ts'
import { newJournal } from '../support/journal.ts'
import { causes, fileOf, folderOf, imported, refusals, verbatim, when } from './support.ts'

test.each([
  ['2024_3_9 walk', '2024-03-09'],
  ['2024年 3月 9日', '2024-03-09'],
  ['2024/03/09', '2024-03-09'],
  ['IMG 20240309', '2024-03-09'],
  ['20240101 and 2024-03-09', '2024-03-09'],
  ['2024-02-30 or 2024-03-09', '2024-03-09'],
  ['Saturday, March 9th, 2024', '2024-03-09'],
  ['9 de marzo de 2024', '2024-03-09'],
  ['9 марта 2024 г.', '2024-03-09'],
  ['2024/March/2024-Mar-09', '2024-03-09'],
  ['Sat 09.03.2024', '2024-03-09'],
  ['03/19/2024', '2024-03-19'],
  ['09.03.2024', undefined],
  ['120240309', undefined],
  ['1899-03-09', undefined],
  ['version 1.2.10', undefined],
])('the date in %s is %s', (text, day) => expect(findDate(text)?.day).toBe(day))

test('a cell may have a short year', () => {
  expect(['3/19/24', '19-Mar-24', '19.03.99'].map((text) => dateField(text)?.day)).toEqual([
    '2024-03-19',
    '2024-03-19',
    '1999-03-19',
  ])
})

test('times', () => {
  const typed = ['12:05:00 AM', '12:05 p.m.', '6:50\u202fpm', '下午3:04', '7.30', '23:59:07', '24:10', '13:00 pm', '']
  expect(typed.map(readTime)).toEqual([
    '00:05',
    '12:05',
    '18:50',
    '15:04',
    '07:30',
    '23:59:07',
    undefined,
    undefined,
    undefined,
  ])
})

describe('a diary in one file', () => {
  const diary =
    'My diary\n\n## 2024-03-01 Trip to the coast\nWind.\n\n2024-03-02 Saturday\n\nRain.\n```\n2024-01-01\n```\n**3 March 2024**\n\n2024-03-04 21:15\nLate.\n'

  test('is split at its date lines, and nothing is dropped silently', async () => {
    const { j, result } = await imported(fileOf('diary.md', diary))
    expect(when(result)).toEqual(['2024-03-01', '2024-03-02', '2024-03-04 21:15'])
    expect(verbatim(j, '2024-03-01')).toBe('### Trip to the coast\n\nWind.')
    expect(verbatim(j, '2024-03-02')).toBe('Rain.\n```\n2024-01-01\n```')
    expect(causes(result.skipped)).toEqual([
      'diary.md: text before the first date line has no date: "My diary"',
      'diary.md (2024-03-03): empty',
    ])
  })

  test.each(['2024-02-28.md', 'Journal 2024-02-28 Wed.txt', '2024/02/28.md'])('%s is one day', async (path) => {
    const { j, result } = await imported(folderOf({ [path]: `${diary}## Dentist 2099-06-15\nTeeth.` }))
    expect(result).toMatchObject({ days: 1, entries: 1, skipped: [] })
    expect(verbatim(j, '2024-02-28')).toMatch(/Wind[\s\S]*Teeth/)
  })

  test.each([
    [
      '2024-06-01\nSun.\n2024-06-02 - Rain all day\nand night\n2024-06-03\nFog.',
      { '06-01': 'Sun.', '06-02': 'Rain all day\nand night', '06-03': 'Fog.' },
    ],
    [
      '2024-06-03\nFog.\n\n2024-06-02 Rain all day\n\n2024-06-01\nSun.',
      { '06-01': 'Sun.', '06-02': 'Rain all day', '06-03': 'Fog.' },
    ],
    [
      '2024-06-01\nSun.\n2024-06-02 is the deadline.\n2019-01-01 - We met\n- 2024-06-02: call\n2024-06-03\nFog.',
      { '06-01': 'Sun.\n2024-06-02 is the deadline.\n2019-01-01 - We met\n- 2024-06-02: call', '06-03': 'Fog.' },
    ],
    [
      '# Diary\n2024-04-01 Went to the lake.\n2019-05-05 was the last time.\n2024-04-02 rain\n2024-05-09 Mon ami came.',
      { '04-01': 'Went to the lake.\n2019-05-05 was the last time.', '04-02': 'rain', '05-09': 'Mon ami came.' },
    ],
    ['- 2024-04-01: lake\n- April 2, 2024 (Tue): rain', { '04-01': 'lake', '04-02': 'rain' }],
    ['2024-04-01 went out\n2024-08-02 stayed in', { '04-01': 'went out', '08-02': 'stayed in' }],
    [
      '## 2024-04-01\nA\n### Trip on 2024-06-01\n## 2024-04-02\nB\n[2019-08-03 12:55] pasted',
      { '04-01': 'A\n### Trip on 2024-06-01', '04-02': 'B\n[2019-08-03 12:55] pasted' },
    ],
  ])('the days of %j', async (text, days) => {
    const { j, result } = await imported(fileOf('diary.txt', text))
    expect(Object.fromEntries(when(result).map((day) => [day.slice(5), verbatim(j, day)]))).toEqual(days)
  })
})

test('another encoding is read only by its name', async () => {
  const file = fileOf('2020-01-02.txt', Buffer.from('\x93caf\xe9\x94 \x80', 'latin1'))
  expect(await refusals(file)).toEqual([expect.stringContaining('--encoding')])
  expect(await refusals(file, '--encoding', 'klingon')).toEqual([expect.stringContaining('must name an encoding')])
  expect(verbatim((await imported(file, '--encoding', 'windows-1252')).j, '2020-01-02')).toBe('“café” €')
  const json = Buffer.from('\ufeff{"entries":[{"date":"2020-01-02","title":"雨"}]}', 'utf16le')
  expect(verbatim((await imported(fileOf('a.json', json), '--encoding', 'utf-16')).j, '2020-01-02')).toBe('雨')
})

test("a sync service's copies are listed, and a second entry of that name is none", async () => {
  const { result } = await imported(
    folderOf({
      '2020-01-01.md': 'Walked to the lake.',
      '2020-01-01 2.md': 'Walked to the lake.\nSwam.',
      "2020-01-01 (Kit's conflicted copy 2020-01-05).md": 'Other',
      '2020-01-01.sync-conflict-20200106-101010-ABCDEFG.md': 'Walked to the lake.',
      '2020-01-02.md': 'Morning pages',
      '2020-01-02 2.md': 'An evening out',
      '2020-01-03 (conflicted copy).md': 'All that is left',
    }),
  )
  expect(when(result)).toEqual(['2020-01-01', '2020-01-02', '2020-01-02', '2020-01-03'])
  expect(result.skipped).toHaveLength(3)
  expect(causes(result.skipped)).toContainEqual(expect.stringMatching(/2.md: a conflict copy .* lacks 1 of its lines/))
})

test("of another etrace folder, only the person's words come in", async () => {
  const theirs = await newJournal()
  await theirs.ok(['note', 'add', '--date', '2026-03-10', '--at', '09:00', 'Mine #walk'])
  await theirs.ok(['note', 'write', '2026-03-10', 'narrative', '-'], { stdin: 'A #marathon' })
  theirs.write('audits/2026-03-09.md', 'By the AI')
  const { j, result } = await imported(theirs.root)
  expect(when(result)).toEqual(['2026-03-10'])
  expect(verbatim(j, '2026-03-10')).toBe('- 09:00 Mine #walk')
  expect(causes(result.skipped)).toContain("journal/2026-03-10.md: the AI's blocks are left out: ai:narrative")
})

test('a page is dated by its name, front matter, first line, path, --date and --mtime, in that order', async () => {
  const front = '---\nCreated: "2020-01-02T08:30"\n---\n'
  const folder = folderOf({
    '2020-01-04/2020-01-01 A good walk.md': `${front}# 2020-01-03\nname`,
    '2020-01-04/b.MD': `${front}# 2020-01-03\nfront matter`,
    '2020-01-04/c.txt': '# 2020-01-03\nfirst line',
    '2020-01-04/d.markdown': 'path',
    'e.md': 'none',
  })
  utimesSync(join(folder, 'e.md'), 1e9, 1e9)
  const j = await newJournal()
  const dates = async (...flags) => when(await j.ok(['import', folder, '--dry-run', ...flags]))
  const own = ['2020-01-01', '2020-01-02 08:30', '2020-01-03', '2020-01-04']
  expect(await dates()).toEqual(own)
  expect(await dates('--mtime')).toEqual(['2001-09-09', ...own])
  expect(await dates('--mtime', '--date', '2020-01-05')).toEqual([...own, '2020-01-05'])
  await j.ok(['import', folder])
  expect(verbatim(j, '2020-01-01')).toBe('### A good walk\n\n# 2020-01-03\nname')
  expect(verbatim(j, '2020-01-03')).toBe('# 2020-01-03\nfirst line')
})

test('a date above the given folder dates nothing', async () => {
  const folder = join(folderOf({ 'backup 2021-06-01/a.md': 'Words' }), 'backup 2021-06-01')
  expect(await refusals(folder)).toEqual([expect.stringMatching(/^a.md: no date/)])
})

test('files that may be diaries are listed, and others are passed over', async () => {
  const files = { 'a.docx': 'x', 'b.png': 'x', '.hidden/2020-01-01.md': 'x', 'node_modules/2020-01-01.md': 'x' }
  const others = {
    'c.json': { list: [] },
    '2020-01-02.txt': Buffer.from('caf\xe9', 'latin1'),
    '2099-01-01.md': 'Later',
    '2020-01-03.md': 'Read',
  }
  const { result } = await imported(folderOf({ ...files, ...others }))
  expect(causes(result.skipped)).toEqual([
    expect.stringMatching(/^2020-01-02.txt: not UTF-8/),
    expect.stringMatching(/^a.docx: .docx files are not read/),
    expect.stringMatching(/^c.json: holds no "entries"/),
    '2099-01-01.md (2099-01-01): dated after today, 2026-03-15',
  ])
})

describe('day or month first', () => {
  const unclear = '[04.05.2019 10:00] One.\n\n[05.05.2019 10:00] Two.\n'

  test('is refused where nothing settles it, naming the flag', async () => {
    const j = await newJournal()
    const [before, file] = [j.snapshot(), fileOf('j.journal', '[04.05.2019 10:00] One.\n')]
    const { code, stderr } = await j.run(['import', file])
    expect(code).toBe(2)
    expect(stderr).toContain('04.05.2019 could be 2019-05-04 or 2019-04-05; say which with --date-order dmy|mdy')
    expect(j.snapshot()).toEqual(before)
    expect((await j.ok(['import', file, '--date-order', 'mdy'])).first).toBe('2019-04-05')
  })

  test('does not stop the entries that are clear', async () => {
    const { result } = await imported(fileOf('j.journal', unclear))
    expect(when(result)).toEqual(['2019-05-05 10:00'])
    expect(result.skipped).toMatchObject([{ reason: expect.stringContaining('--date-order') }])
  })

  test("is settled by the file's other entries, even against the flag", async () => {
    const { result } = await imported(fileOf('j.journal', `${unclear}[13.05.2019 10:00] Three.`), '--date-order', 'mdy')
    expect(result.first).toBe('2019-05-04')
  })

  test("is settled by other files' names, unless they disagree", async () => {
    const files = { '04-05-2019.md': 'a', '04-13-2019.md': 'b' }
    expect(when((await imported(folderOf(files))).result)).toEqual(['2019-04-05', '2019-04-13'])
    expect((await imported(folderOf({ ...files, '14-04-2019.md': 'c' }))).result.skipped).toMatchObject([
      { path: '04-05-2019.md' },
    ])
  })
})

test.each(['2025', '2025/05', '2025/05/06.md'])('2025/05/06.md is that day when %s is imported', async (given) => {
  const folder = folderOf({ '2025/05/06.md': 'Plans\n\n## Trip on 2025-06-01\nGo\n\n## Dentist 2025-06-15\nGo\n' })
  expect(when((await imported(join(folder, given))).result)).toEqual(['2025-05-06'])
})
