import { describe, expect, test } from 'vitest'
import { parseNote } from '../../src/document/note.ts'
import { newJournal } from '../support/journal.ts'
import { describedIn } from '../track/reading.ts'
import { causes, fileOf, fixture, fixtureText, imported, points, verbatim, when, zipOf } from './support.ts'

const trackers = (j, day) => describedIn(parseNote(Buffer.from(j.read(`journal/${day}.md`))))

describe('Day One', () => {
  test("an entry lands on its writer's day, and a bad one is listed", async () => {
    const j = await newJournal({ timezone: 'Europe/Berlin' })
    const result = await j.ok(['import', fixture('dayone.json')])
    expect(when(result)).toEqual(['2023-01-05 23:30', '2023-01-08 00:30', '2023-06-21', '2023-07-01 20:10'])
    expect(causes(result.skipped)).toEqual([
      'dayone.json (2023-06-25): entry 3: its "text" is not text',
      'dayone.json (entry 6): its "creationDate" is missing or no date; it begins "A page with no date."',
    ])
    expect(verbatim(j, '2023-06-21')).toBe('Solstice.')
    expect(verbatim(j, '2023-01-08')).toBe('### 00:30\n\nOnly rich text.')
    expect(verbatim(j, '2023-07-01').split('\n\n')).toEqual([
      '### 20:10 ★',
      '# Ferry home',
      "Missed the 7 o'clock (again). Saved it under C:\\Users\\kit, matching `a\\.b`!",
      '![](../attachments/2023/07/0a1b.jpeg)',
      '[2c3d.m4a](../attachments/2023/07/2c3d.m4a)',
      'Place: Swartz Bay, Canada\nWeather: Clear, 18 °C\n#ferry #long-day #[[C++]]',
    ])
    expect(trackers(j, '2023-07-01')).toEqual(['#ferry', '#long-day', '#c++'])
    expect((await j.ok(['note', 'search', 'clock'])).matches).toMatchObject([{ date: '2023-07-01' }])
  })

  test('the zip supplies the files that the JSON alone lacked, and no second text', async () => {
    const { j, result } = await imported(fixture('dayone.json'))
    expect(result.missing_attachments).toHaveLength(2)
    const note = j.read('journal/2023-07-01.md')
    const members = {
      'Tagebuch.json': fixtureText('dayone.json'),
      'photos/0a1b.jpg': 'a ferry',
      'audios/2c3d.m4a': 'gulls',
    }
    const again = await j.ok(['import', await zipOf('export.zip', members)])
    expect(again).toMatchObject({ added: 0, unchanged: 4, attachments: 2, missing_attachments: [] })
    expect(j.read('attachments/2023/07/0a1b.jpeg')).toBe('a ferry')
    expect(j.read('journal/2023-07-01.md')).toBe(note)
  })

  test.each(['{"crea', '{"text":nope},{}]}'])(
    'a file that breaks at %s gives what is above, and says so',
    async (end) => {
      const entry = (day) => `{"creationDate":"2023-05-0${day}T10:00:00Z","text":"Day ${day} ]}, \\" ,"}`
      const { result } = await imported(fileOf('a.json', `{"entries":[${entry(1)},7,${entry(2)},${end}`))
      expect(when(result)).toEqual(['2023-05-01 10:00', '2023-05-02 10:00'])
      expect(causes(result.skipped)).toEqual([
        'a.json (entry 2): not an entry',
        'a.json: its JSON is broken or cut short after item 3 of "entries"; export it again',
      ])
    },
  )
})

describe('jrnl', () => {
  test('only a timestamp opens an entry', async () => {
    const { j, result } = await imported(fixture('jrnl.txt'))
    expect(when(result)).toEqual(['2023-11-04 00:15', '2023-11-04 13:40', '2023-11-06 23:59'])
    expect(causes(result.skipped)).toEqual([
      'jrnl.txt (2023-11-31 09:00:00 AM): no such date or time; the entry begins "A day that November lacks."',
    ])
    expect(verbatim(j, '2023-11-04')).toBe(
      '### 00:15\n\nBread with @Noor. It rose at last. #baking\n[2] cups of flour\n[tomorrow] buy yeast\n\n' +
        '### 13:40 ★\n\nFirst frost\nThe beans are done for.',
    )
    expect(trackers(j, '2023-11-04')).toEqual(['@noor', '#baking'])
    expect(await j.ok(['import', fixture('jrnl.json')])).toMatchObject({ entries: 3, added: 0, skipped: [] })
  })

  test('in a folder the path gives the day', async () => {
    expect(when((await imported(fixture('jrnl-folder'))).result)).toEqual(['2023-11-09 08:05', '2023-11-09 21:30'])
  })

  test('version 1 has no brackets', async () => {
    const { result } = await imported(fileOf('old', '2012-03-04 08:00 One.\n\n2012-03-05 21:00 Two.\n'))
    expect(when(result)).toEqual(['2012-03-04 08:00', '2012-03-05 21:00'])
  })

  test('in version 1, a timestamp in brackets is pasted text', async () => {
    const text = '2010-06-10 15:00 Title\n[2019-08-03 12:55] Pasted\n\n2010-06-11 09:00 Next\n'
    const { j, result } = await imported(fileOf('old.journal', text))
    expect(when(result)).toEqual(['2010-06-10 15:00', '2010-06-11 09:00'])
    expect(verbatim(j, '2010-06-10')).toBe('### 15:00\n\nTitle\n[2019-08-03 12:55] Pasted')
  })

  test('a journal of several pieces loses nothing at their seams', async () => {
    const words = 'Long line, café.\r\n'.repeat(30_000)
    const text = [1, 2, 3, 4, 5].map((day) => `[2020-01-0${day} 09:00] ${words}`).join('')
    const { result } = await imported(fileOf('big.txt', text))
    expect(result.imported.map(({ chars }) => chars)).toEqual(Array(5).fill(17 * 30_000 - 1))
  })

  test('a chat that is pasted into a page is no journal', async () => {
    const { result } = await imported(fileOf('2023-02-01.md', 'She wrote:\n[2020-01-01 10:00] hello\n'))
    expect(when(result)).toEqual(['2023-02-01'])
  })
})

describe('Daylio', () => {
  test('moods become self-reports of pleasure alone', async () => {
    const { j, result } = await imported(fixture('daylio.csv'))
    expect(when(result)).toEqual(['2023-03-02 12:10', '2023-03-04 01:30', '2023-03-14 21:05'])
    expect(verbatim(j, '2023-03-14')).toBe(
      '### 21:05 Concert\n\nWe sang **well**, "really" well.\n\nI <3 <altos> & tenors\n\n' +
        'Mood: rad\nSleep-Quality:: 8/10 points\nSleep-Time:: 7:30\n#choir #good-meal',
    )
    expect(trackers(j, '2023-03-14')).toEqual(['sleep-quality 8/10', 'sleep-time 7.5h', '#choir', '#good-meal'])
    const own = { provenance: 'self_report', source: 'imported from daylio' }
    expect(points(j)).toEqual([
      { ...own, date: '2023-03-03', slot: '01:30', P: 2, word: 'bad' },
      { ...own, date: '2023-03-14', slot: '21:05', P: 5, word: 'rad' },
    ])
    expect(j.records('pad').map((record) => record.entered_by)).toEqual(['import', 'import'])
  })

  test('an unknown label stays as text until --mood maps it', async () => {
    const { j, result } = await imported(fixture('daylio.csv'))
    expect(result.unknown_moods).toEqual([{ label: 'wobbly', entries: 1 }])
    expect(result.warnings.join()).toContain('--mood')
    expect(verbatim(j, '2023-03-02')).toBe('### 12:10\n\nMood: wobbly')
    const args = ['import', fixture('daylio.csv'), '--mood', 'Wobbly=2,5, other=1']
    expect(await j.ok(args)).toMatchObject({ added: 0, moods: 1, unknown_moods: [] })
    expect(points(j).at(-1)).toMatchObject({ date: '2023-03-02', P: 2.5, word: 'wobbly' })
    await j.ok(['pad', 'remove', 'PAD-20230302-1'])
    expect(await j.ok(args)).toMatchObject({ moods: 0 })
    expect((await j.run([...args, '--mood', 'x=6'])).stderr).toContain('must be LABEL=LEVEL')
  })

  test('its HTML becomes Markdown, and spaces and line ends stay', async () => {
    const note =
      'a  b<b> bold </b><a href=""https://example.org"">site</a>\nnext<ol><li>one</li><li><i>two</i></li></ol>'
    const { j } = await imported(fileOf('d.csv', `full_date,mood,note\n2023-03-14,,"${note}"`))
    expect(verbatim(j, '2023-03-14')).toBe('a  b **bold** [site](https://example.org)\nnext\n1. one\n2. *two*')
  })

  test('a mood replaces no reading', async () => {
    const j = await newJournal()
    await j.ok(['pad', 'log', '1', '1', '1', '--date', '2023-03-14', '--at', '21:59'])
    await j.ok(['import', fileOf('d.csv', 'full_date,time,mood\n2023-03-14,21:59,good\n2023-03-14,21:59,meh')])
    expect(points(j).map(({ slot, P }) => `${slot} ${P}`)).toEqual(['21:59 1', '21:58 4', '21:57 3'])
  })

  test('the oldest header has the year apart, and the month in any language', async () => {
    const csv =
      'year,date,weekday,time,mood,activities,note\n2018,21 settembre,venerdì,18:50,good,"",""\n2018,May 3,Thursday,07:00,meh,"",""'
    expect(when((await imported(fileOf('d.csv', csv))).result)).toEqual(['2018-05-03 07:00', '2018-09-21 18:50'])
  })

  test('the rows that a stray quote takes with it are listed', async () => {
    const rows = [
      '\n2023-01-01,good,"never closed',
      '2023-01-02,good,"two\nlines"',
      '2023-01-03,meh,a 5" nail, bent',
      'total,3,',
      '2023-01-04,good,"""So""\nshe said"',
      '2023-01-05,good,"open',
    ]
    const { j, result } = await imported(fileOf('d.csv', ['full_date,mood,note', ...rows].join('\n')))
    expect(when(result)).toEqual(['2023-01-03', '2023-01-04'])
    expect(result.skipped.map(({ path }) => path)).toEqual([
      'd.csv (lines 3 to 4)',
      'd.csv (line 5)',
      'd.csv (line 7)',
      'd.csv (line 10 and all below it)',
    ])
    expect(verbatim(j, '2023-01-03')).toContain('a 5" nail, bent')
  })

  test('a backup gives custom moods their level, and has photos', async () => {
    const backup = {
      dayEntries: [
        { year: 2023, month: 0, day: 31, hour: 7, minute: 5, mood: 9, note: 'Up early', tags: [4], assets: [1] },
      ],
      customMoods: [{ id: 9, custom_name: 'wobbly', mood_group_id: 4 }],
      tags: [{ id: 4, name: 'swim' }],
      assets: [{ id: 1, checksum: 'f00d', type: 1 }],
    }
    const wrapped = Buffer.from(JSON.stringify(backup)).toString('base64').replace(/.{76}/g, '$&\n')
    const { j } = await imported(
      await zipOf('b.daylio', { 'backup.daylio': wrapped, 'assets/photos/2023/1/f00d': 'a pool' }),
    )
    expect(verbatim(j, '2023-01-31')).toBe(
      '### 07:05\n\nUp early\n\n![](../attachments/2023/01/f00d.jpg)\n\nMood: wobbly\n#swim',
    )
    expect(points(j)).toMatchObject([{ slot: '07:05', P: 2 }])
    expect(j.read('attachments/2023/01/f00d.jpg')).toBe('a pool')
  })
})

test("an Obsidian daily note keeps its front matter, dates and files, under the vault's own naming", async () => {
  const { j, result } = await imported(fixture('vault'))
  expect(result.imported).toMatchObject([{ date: '2022-05-03', source: 'Daily/03-05-22 Tue.md', format: 'obsidian' }])
  expect(result.skipped).toMatchObject([{ path: 'Projects/Shed.md', reason: expect.stringContaining('--date') }])
  expect(causes(result.missing_attachments)).toEqual([
    'Daily/03-05-22 Tue.md (2022-05-03): lost.png: not in the export',
  ])
  expect(j.read('journal/2022-05-03.md')).toMatch(/^---\ntags: \[garden\]\nsleep: 7.5\nmood: calm\n---\n/)
  expect(verbatim(j, '2022-05-03')).toBe(
    'Planted the leeks. ![the first bed](../attachments/2022/05/bed-one.png) See [[Shed]] and [the plan](../attachments/2022/05/plan.pdf).\n\n' +
      '## 2022-06-01\nThin them out.\n\n## 2022-09-01\nPull them. `![[code.png]]` ![[lost.png]]',
  )
  expect(j.read('attachments/2022/05/bed-one.png')).toBe('a bed\n')
  expect(trackers(j, '2022-05-03')).toEqual(['#garden', 'sleep 7.5'])
  expect(points(j)).toMatchObject([{ P: 3, A: 2, D: 3, word: 'calm', slot: '12:00' }])
})

test('in a note that exists, front matter is kept below, and trackers still see it', async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', '--date', '2022-05-03', 'Mine'])
  await j.ok(['import', fixture('vault')])
  expect(verbatim(j, '2022-05-03')).toMatch(/^```yaml\ntags: \[garden\]\nsleep: 7.5\nmood: calm\n```\n\nPlanted/)
  expect(trackers(j, '2022-05-03')).toEqual(['#garden', 'sleep 7.5'])
})

test('a Logseq graph gives its journals, without empty days and old copies', async () => {
  const { j, result } = await imported(fixture('graph'))
  expect(when(result)).toEqual(['2022-04-05', '2022-04-07'])
  expect(causes(result.skipped)).toEqual(['journals/04_06_2022.md: empty'])
  expect(verbatim(j, '2022-04-05')).toBe(
    '- DONE Oil the chain\n  distance:: 31\n- ![bike](../attachments/2022/04/bike.jpg)',
  )
})

test('an Apple Journal page is dated by its header', async () => {
  const { j, result } = await imported(fixture('apple'))
  expect(result).toMatchObject({
    entries: 1,
    first: '2024-12-01',
    skipped: [],
    attachments: 1,
    missing_attachments: [],
  })
  expect(verbatim(j, '2024-12-01').split('\n\n')).toEqual([
    '### Kites & wind',
    '> What lifted you?',
    'The red one *flew*.',
    '- string\n- gloves',
    'Cold hands.\nWarm soup.',
    '![](../attachments/2024/12/K1.heic)',
    'Mood: Happy, Calm',
  ])
  expect(points(j)).toMatchObject([{ P: 3.5, word: 'Happy, Calm', source: expect.stringContaining('no time of day') }])
})
