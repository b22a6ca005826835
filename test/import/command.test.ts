import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createHarvest } from '../../src/adapters/importers/harvest.ts'
import { createClock } from '../../src/core/clock.ts'
import { parseNote } from '../../src/document/note.ts'
import { withoutPrivate } from '../../src/document/public-note.ts'
import { startModel } from '../ai/server.ts'
import { etrace, newJournal, openJournal, tempDir } from '../support/journal.ts'
import { causes, fileOf, fixture, folderOf, imported, refusals, verbatim, zipOf } from './support.ts'

const publicNote = (note) => withoutPrivate(note).note

const dayOne = (...entries) => JSON.stringify({ entries })
const statuses = (result) => result.imported.map(({ status }) => status)

test('the result has a row for each entry, and a dry run tells the same without writing', async () => {
  const j = await newJournal()
  const folder = folderOf({ '2020-01-01.md': 'Tea 🍵', 'b/2020-01-01.md': 'More', 'c/2020-01-01.md': 'Tea 🍵' })
  const args = ['import', folder, fixture('graph'), fixture('daylio.csv')]
  const before = j.snapshot()
  const dry = await j.ok([...args, '--dry-run'])
  expect(j.snapshot()).toEqual(before)
  const { store_revision, ...real } = await j.ok(args)
  expect(real).toMatchObject({
    dry_run: false,
    entries: 8,
    days: 6,
    added: 7,
    unchanged: 1,
    new_notes: 6,
    ran: [],
    ai_ready: false,
  })
  expect(real.imported.slice(0, 3)).toMatchObject([
    { date: '2020-01-01', source: '2020-01-01.md', chars: 5, created: true, status: 'added' },
    { source: 'b/2020-01-01.md', created: false, status: 'added' },
    { source: 'c/2020-01-01.md', created: false, status: 'already there' },
  ])
  expect(dry).toMatchObject({
    ...JSON.parse(JSON.stringify(real).replaceAll('"status":"added"', '"status":"would add"')),
    dry_run: true,
  })
  const after = j.snapshot()
  const made = Object.keys(after).filter((path) => !(path in before) && !path.startsWith('.etrace/undo/'))
  expect(dry.changes.map(({ path }) => path).sort()).toEqual(made)
  expect(verbatim(j, '2020-01-01')).toBe('Tea 🍵\n\nAdded on 2026-03-15 | happened on 2020-01-01\n\nMore')
  expect(new Set(statuses(await j.ok([...args, '--dry-run'])))).toEqual(new Set(['already there']))
  expect(await j.ok(args)).toMatchObject({ added: 0, moods: 0, attachments: 0 })
  expect(j.snapshot()).toEqual(after)
  expect((await j.run(['validate'])).code).toBe(0)
})

describe('importing again', () => {
  test('the same words at different times are two entries', async () => {
    const times = ['08:00:00', '08:00:20', '21:00:00']
    const { j, result } = await imported(
      fileOf('a.json', dayOne(...times.map((time) => ({ creationDate: `2020-01-01T${time}Z`, text: 'Tea' })))),
    )
    expect(result.added).toBe(3)
    const jrnl = fileOf('j.txt', times.map((time) => `[2020-01-02 ${time}] Tea\n`).join(''))
    expect((await j.ok(['import', jrnl])).added).toBe(3)
  })

  test('leaves an edited entry alone, and brings back a deleted note', async () => {
    const file = fileOf('2020-01-01.md', 'Teh tea')
    const { j } = await imported(file)
    j.write('journal/2020-01-01.md', j.read('journal/2020-01-01.md').replace('Teh', 'The'))
    expect(statuses(await j.ok(['import', file]))).toEqual(['already there'])
    rmSync(join(j.root, 'journal/2020-01-01.md'))
    expect(statuses(await j.ok(['import', file]))).toEqual(['added'])
  })

  test('knows what the Python etrace imported', async () => {
    const j = await newJournal()
    const note =
      '<!-- trace:verbatim -->\n## Original\n\nOne.\n\nAdded on 2025-01-01 | happened on 2020-01-01\n\nTwo.\n'
    j.write('journal/2020-01-01.md', note)
    const file = fileOf(
      'a.json',
      dayOne(...['One\\.', 'Two\\.', 'Two\\.'].map((text, at) => ({ creationDate: `2020-01-01T1${at}:00:00Z`, text }))),
    )
    expect(statuses(await j.ok(['import', file]))).toEqual(['already there', 'already there', 'added'])
    expect((await j.ok(['import', file])).added).toBe(0)
  })

  test('finishes an import that stopped between two commits', async () => {
    const days = ['2020-01-01', '2020-01-02']
    const minute = (at) => `${String(Math.floor(at / 60) + 10)}:${String(at % 60).padStart(2, '0')}`
    const file = fileOf(
      'j.txt',
      days.flatMap((day) => Array.from({ length: 300 }, (_, at) => `[${day} ${minute(at)}] Tea\n`)).join(''),
    )
    const j = await newJournal()
    j.write('journal/2020-01-02.md/in-the-way', '')
    expect((await j.run(['import', file])).code).toBe(1)
    expect(j.records('imports')).toHaveLength(1)
    rmSync(join(j.root, 'journal/2020-01-02.md'), { recursive: true })
    expect(await j.ok(['import', file])).toMatchObject({ added: 300, unchanged: 300 })
    for (const day of days) expect(verbatim(j, day).match(/Tea/g)).toHaveLength(300)
  })
})

describe("the person's text", () => {
  test('what looks like a marker or a hint is made inert, and can be found', async () => {
    const file = fileOf('2020-01-01.md', 'a\n<!-- trace:ai:headline -->\nb\n <!--TRACE: x\n<!-- hint: quince -->')
    const { j } = await imported(file)
    expect(verbatim(j, '2020-01-01')).toBe(
      'a\n&lt;!-- trace:ai:headline -->\nb\n &lt;!--TRACE: x\n&lt;!-- hint: quince -->',
    )
    expect((await j.ok(['note', 'search', 'quince'])).total).toBe(1)
  })

  test("another app's note keeps its bytes, and a damaged one is listed", async () => {
    const j = await newJournal()
    j.write('journal/2020-01-01.md', 'Mine\r\n')
    j.write('journal/2020-01-02.md', 'Mine\n<!-- trace:user:journal\n')
    const result = await j.ok(['import', folderOf({ '2020-01-01.md': 'One', '2020-01-02.md': 'Two' })])
    expect(j.read('journal/2020-01-01.md')).toMatch(/^Mine\r\n[\s\S]*\r\nOne\r\n/)
    expect(causes(result.skipped)).toEqual([
      expect.stringContaining('(2020-01-02): journal/2020-01-02.md line 2: a damaged marker'),
    ])
  })

  test('a private entry stays private as a whole', async () => {
    const j = await newJournal()
    await j.ok(['note', 'add', '--date', '2020-01-01', 'Open words'])
    const text = 'secret one\n\n# secret heading\n\n- secret two'
    const files = {
      'a.json': dayOne({ creationDate: '2020-01-01T10:00:00Z', text, tags: ['Private'] }),
      'j.txt': `[2020-01-01 11:00] A title #private\n\n${text}`,
      '2020-01-01.md': `---\nprivate: true\n---\n${text}`,
      '2020-01-02.md': `---\nprivate: true\n---\n${text}`,
    }
    expect((await j.ok(['import', folderOf(files)])).added).toBe(4)
    const seen = (day) => publicNote(parseNote(Buffer.from(j.read(`journal/${day}.md`)))).bytes.toString()
    expect(seen('2020-01-01')).toContain('Open words')
    expect(seen('2020-01-01') + seen('2020-01-02')).not.toContain('secret')
  })
})

describe('attachments', () => {
  const withPhoto = dayOne({
    creationDate: '2020-01-01T10:00:00Z',
    text: 'Words',
    photos: [{ identifier: 'A', md5: 'aa', type: 'png' }],
  })
  const patch = (path, from, to) => writeFileSync(path, readFileSync(path, 'latin1').replaceAll(from, to), 'latin1')

  test('two files of one name are both kept', async () => {
    const page = '![](pic.png)'
    const { j, result } = await imported(
      folderOf({ 'a/2020-01-01.md': page, 'a/pic.png': 'one', 'b/2020-01-02.md': page, 'b/pic.png': 'two' }),
    )
    const linked = (day) => j.read(/attachments[^)]+/.exec(verbatim(j, day))[0])
    expect([result.attachments, linked('2020-01-01'), linked('2020-01-02')]).toEqual([2, 'one', 'two'])
  })

  test('a link fetches nothing but media from outside the folder', async () => {
    const folder = folderOf({ 'keys.env': 'x', 'notes/2020-01-01.md': '![](../keys.env) ![[linked.png]]' })
    symlinkSync(join(folder, 'keys.env'), join(folder, 'notes/linked.png'))
    const { j, result } = await imported(join(folder, 'notes'))
    expect(result.missing_attachments).toHaveLength(2)
    expect(j.exists('attachments')).toBe(false)
  })

  test('a name that leads out of a zip is listed, and the rest is imported', async () => {
    const zip = await zipOf('a.zip', { 'J.json': withPhoto, 'up/up/photos/aa.png': 'x' })
    patch(zip, 'up/up/', '../../')
    const { j, result } = await imported(zip)
    expect(causes(result.skipped)).toEqual(['a.zip/../../photos/aa.png: its name leads out of the zip'])
    expect(result).toMatchObject({ added: 1, attachments: 0 })
    expect(readdirSync(dirname(j.root))).toEqual(['journal'])
  })

  test('a damaged photo is listed, by a dry run too, and leaves nothing behind', async () => {
    const zip = await zipOf('a.zip', { 'J.json': withPhoto, 'photos/aa.png': 'sound bytes' })
    patch(zip, 'sound', 'wrong')
    const j = await newJournal()
    for (const flags of [['--dry-run'], []]) {
      const result = await j.ok(['import', zip, ...flags])
      expect(result).toMatchObject({
        added: 1,
        missing_attachments: [{ reason: expect.stringContaining('wrong checksum') }],
      })
    }
    expect(Object.keys(j.snapshot()).filter((path) => /scratch|attachments/.test(path))).toEqual([])
  })
})

test('a file that gives nothing is listed too', async () => {
  const files = { 'a.csv': 'full_date,mood\n', 'backup.daylio': Buffer.from('{"dayEntries":[]}').toString('base64') }
  expect(await refusals(folderOf(files))).toEqual(['a.csv: holds no entries', 'backup.daylio: holds no entries'])
})

describe('refusals', () => {
  test('a path must exist and lie apart from the journal', async () => {
    const j = await newJournal()
    const link = join(tempDir(), 'link')
    symlinkSync(join(j.root, 'journal'), link)
    const { code, json } = await j.run(['import', 'nowhere', link, dirname(j.root)])
    expect(code).toBe(2)
    expect(json.error.problems.map((problem) => problem.split(' ').slice(2, 5).join(' '))).toEqual([
      'does not exist',
      'is in the',
      'holds the journal',
    ])
  })

  test('a zip past the limit is refused unread, and a file past its own is listed', async () => {
    const j = await newJournal()
    const [zip, text] = [fileOf('big.zip', ''), fileOf('2020-01-01.txt', '')]
    truncateSync(zip, 20 * 2 ** 30 + 1)
    truncateSync(text, 200 * 2 ** 20 + 1)
    expect(await j.run(['import', zip])).toMatchObject({ code: 2, stderr: expect.stringContaining('limit of 20 GB') })
    expect(await refusals(text)).toEqual([expect.stringContaining('larger than 200 MB')])
  })

  test('so is one entry more than 200,000', () => {
    const harvest = createHarvest({ clock: createClock(0, () => 0) })
    const draft = { source: 'a.txt', date: { day: '2020-01-01' }, text: 'x' }
    for (let count = 0; count < 200_000; count++) harvest.add(draft)
    expect(() => harvest.add(draft)).toThrow('past the limit of 200,000 entries')
  })
})

test('with no journal, a real import makes one, and a dry run does not', async () => {
  const env = { HOME: tempDir(), TZ: 'Asia/Shanghai' }
  const root = join(env.HOME, 'existence-trace-data')
  const args = ['import', fixture('jrnl.txt'), '--language', 'zh']
  expect((await etrace([...args, '--dry-run'], { env })).json).toMatchObject({ no_folder_yet: true, added: 3 })
  expect(existsSync(root)).toBe(false)
  expect((await etrace(args, { env })).json).toMatchObject({ created_folder: root, added: 3 })
  expect(openJournal(root).read('trace.toml')).toMatch(/Asia\/Shanghai[\s\S]*"zh"/)
})

describe('--run', () => {
  const diary = () => fileOf('j.txt', [1, 2, 3, 4].map((day) => `[2025-01-0${day} 09:00] Day ${day}.\n`).join(''))

  test('is refused before anything is written unless a model is set, but for a dry run', async () => {
    const j = await newJournal()
    const before = j.snapshot()
    expect(await j.run(['import', diary(), '--run'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('ai set'),
    })
    expect((await j.run(['import', diary(), '--days', '0'])).code).toBe(2)
    expect(await j.ok(['import', diary(), '--run', '--dry-run'])).toMatchObject({ added: 4, ran: [] })
    expect(j.snapshot()).toEqual(before)
  })

  test('scores the latest days, oldest first, and stops at a failure with the import kept', async () => {
    const j = await newJournal()
    const headline = { name: 'note_write', input: { date: '2025-01-02', block: 'headline', text: 'A second day' } }
    await startModel(j, 'openai', [{ calls: [headline] }, { text: 'Done.' }])
    const { code, json } = await j.run(['import', diary(), '--run', '--days', '3'])
    expect(code).toBe(1)
    expect(json).toMatchObject({ added: 4, ai_ready: true })
    expect(json.ran).toMatchObject([
      { date: '2025-01-02', finished: true, steps: 1 },
      { date: '2025-01-03', finished: false, error: expect.stringContaining('no headline') },
    ])
    await j.ok(['note', 'add', 'More', '--expect-revision', json.store_revision])
  })
})

test('a terminal gets a progress bar, the counts and the causes', async () => {
  const j = await newJournal()
  const { stdout, stderr } = await j.run(['import', fixture('jrnl.txt')], { terminal: 40 })
  expect(stderr).toContain('0/3 Importing')
  expect(stdout).toMatch(/3 entries[\s\S]*2023-11-04 00:15[\s\S]*Not imported \(1\)/)
})
