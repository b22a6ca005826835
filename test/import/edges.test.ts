import { expect, test } from 'vitest'
import { eachDay } from '../../src/core/days.ts'
import { parseNote } from '../../src/document/note.ts'
import { describedIn } from '../track/reading.ts'
import { fileOf, folderOf, imported, points, verbatim, when } from './support.ts'

const creationDate = '2021-03-17T10:00:00Z'

test('entries that share their time and words keep their own photos and moods, once', async () => {
  const withPhoto = (md5) => ({ creationDate, text: 'Beach', photos: [{ md5, type: 'jpeg' }] })
  const row = (mood) => `2021-03-18,21:00,${mood},Home`
  const exported = (order) =>
    folderOf({
      'a.json': { entries: order(['aa', 'bb']).map(withPhoto) },
      'b.csv': ['full_date,time,mood,note', ...order(['meh', 'bad']).map(row)].join('\n'),
      'photos/aa.jpeg': 'one',
      'photos/bb.jpeg': 'two',
    })
  const { j, result } = await imported(exported((list) => list))
  expect(result).toMatchObject({ added: 4, attachments: 2 })
  expect(points(j).map(({ P }) => P)).toEqual([3, 2])
  expect(await j.ok(['import', exported((list) => list.toReversed())])).toMatchObject({ added: 0, moods: 0 })
})

test('a code block that an entry leaves open hides no tracker below it', async () => {
  const entries = [
    { creationDate, text: '```\nmake all', tags: ['work'] },
    { creationDate: '2021-03-17T12:00:00Z', text: 'Then a #run' },
  ]
  const { j } = await imported(fileOf('a.json', { entries }))
  const note = parseNote(Buffer.from(j.read('journal/2021-03-17.md')))
  expect(describedIn(note)).toEqual(['#work', '#run'])
})

test("a recording's transcript comes in as text", async () => {
  const audios = [{ md5: 'aa', transcription: 'Rain on the roof.' }]
  const { j } = await imported(fileOf('a.json', { entries: [{ creationDate, audios }] }))
  expect(verbatim(j, '2021-03-17')).toContain('Transcript: Rain on the roof.')
})

test('times and dates are read as other locales write them', async () => {
  const stamps = ['2020-06-01  9:00:00 pm BST', '2020-06-02 下午 10时05分00秒', '2020-06-03 오전 07시 30분']
  const { result } = await imported(
    folderOf({
      'journal.txt': stamps.map((stamp) => `[${stamp}] Words.\n`).join('\n'),
      'daylio.csv': 'year,date,weekday,time,mood,activities,note\n2018,9月20日,星期四,下午8:00,开心,"",""',
    }),
  )
  expect(when(result)).toEqual(['2018-09-20 20:00', '2020-06-01 21:00', '2020-06-02 22:05', '2020-06-03 07:30'])
})

test("a day's page stays whole with a chat pasted in, and needs no extension", async () => {
  const page = 'Tom wrote:\n[2012-12-30 10:00] Tom: hi\n[2012-12-30 10:01] me: yo\nI was glad. ![[Dr. Who]]'
  const { j, result } = await imported(
    folderOf({ '2013-01-02.txt': page, '2013-01-03': 'Snow.', 'Drawing 2013-01-04.excalidraw.md': '{}' }),
  )
  expect(when(result)).toEqual(['2013-01-02', '2013-01-03'])
  expect(verbatim(j, '2013-01-02')).toBe(page)
  expect(result).toMatchObject({ skipped: [], missing_attachments: [] })
})

test('a dry run names every note, with diffs for the first 500', async () => {
  const entries = eachDay('2020-01-01', '2021-05-15').map((date) => ({ date, title: 'Words' }))
  const { result } = await imported(fileOf('a.json', { entries }), '--dry-run')
  const notes = result.changes.filter(({ path }) => path.startsWith('journal/'))
  expect(notes.filter(({ diff }) => diff)).toHaveLength(500)
  expect(notes.slice(500)).toEqual([{ path: 'journal/2021-05-15.md', action: 'create', bytes: expect.any(Number) }])
})
