import { expect, test } from 'vitest'
import { addDays, eachDay } from '../../src/core/days.ts'
import { dayFormatter } from '../../src/core/moment.ts'
import { etrace, newJournal } from '../support/journal.ts'
import { adopted, daysOf, notesAt, vaultOf } from './support.ts'

const DAYS = Array.from({ length: 30 }, (_, at) => addDays('2025-11-20', at * 3))
const named = (format, days = DAYS, locale = 'en') =>
  notesAt(...days.map((day) => `${dayFormatter(format, locale)(day)}.md`))

test.each([
  ['YYYY/MM-MMMM/YYYY-MM-DD-dddd', '2026-03-02', '2026/03-March/2026-03-02-Monday'],
  ['gggg-[W]ww GGGG-[W]WW', '2021-01-03', '2021-W02 2020-W53'],
  ['gggg-[W]ww', '2025-12-28', '2026-W01'],
  ['[Q]Q MMM Do, YY ddd DDDD', '2026-11-22', 'Q4 Nov 22nd, 26 Sun 326'],
  ['Do', '2026-11-12', '12th'],
])('%s is written as Moment writes it', (format, day, text) => {
  expect(dayFormatter(format)(day)).toBe(text)
})

test.each([
  ['YYYY-MM-DD', 'en'],
  ['[Daily]/YYYY/MM-MMMM/YYYY-MM-DD-dddd', 'en'],
  ['YYYY/MMMM/YYYY-MMM-DD', 'en'],
  ['[Log]/YYYY/[W]ww/YYYY-MM-DD', 'en'],
  ['[Log]/YYYY/[W]WW/YYYY-MM-DD', 'en'],
  ['[01 Daily]/YYYY/[Q]Q/YYYYMMDD', 'en'],
  ['[diary]/DD.MM.YYYY', 'en'],
  ['[diary]/M-D-YYYY', 'en'],
  ['[diary]/YYYY/MM/DD', 'en'],
  ['[diary]/YYYY/MM-MMMM/DD dddd', 'en'],
  ['[pages]/MMMM Do, YYYY', 'en'],
  ['[Tagebuch]/YYYY/MMMM/YYYY-MM-DD dddd', 'de'],
  ['[日记]/YYYY年MM月DD日', 'en'],
])('with no settings, %s is found, and the next note follows it', async (format, locale) => {
  const vault = await adopted({ ...named(format, DAYS, locale), 'Ideas.md': 'x' })
  expect(vault.result.adopted).toMatchObject({ notes: 30, from: DAYS[0], to: DAYS.at(-1) })
  expect(await daysOf(vault)).toEqual(DAYS)
  const { note } = await vault.ok(['note', 'add', 'A line', '--date', '2026-03-08'])
  expect(note).toBe(`${vault.root}/${dayFormatter(format, locale)('2026-03-08')}.md`)
})

test('files are believed over settings, archives count, and other dated files are named', async () => {
  const vault = await adopted({
    '.obsidian/daily-notes.json': { folder: 'Gone' },
    ...named('[Archive]/YYYY/YYYY-MM-DD', eachDay('2024-12-01', '2025-01-20')),
    ...named('[Now]/YYYY-MM-DD', ['2026-03-01', '2026-03-02']),
    ...named('[Meetings]/YYYY-MM-DD', ['2026-03-02', '2026-03-09']),
    'Now/2020_01_01.org': '* x',
  })
  expect(vault.result.adopted).toEqual({
    notes: 53,
    from: '2024-12-01',
    to: '2026-03-02',
    note_path: 'Now/{YYYY-MM-DD}.md',
  })
  expect(vault.result.warnings.join()).toMatch(/1 Org file.*2 other dated files, such as Meetings/)
  vault.write('Now/Filed/2026-02-01.md', 'Filed later.')
  expect(await daysOf(vault)).toHaveLength(54)
})

test.each([
  [{ '.obsidian/daily-notes.json': { folder: 'ta\u0308glich', format: 'DD-MM-YYYY' } }, 'Täglich/01-02-2026.md'],
  [{ '.obsidian/daily-notes.json': '\ufeff{"folder": "/D/", "format": "DD-MM-YY"}' }, 'D/01-02-26.md'],
  [
    { '.obsidian/plugins/periodic-notes/data.json': { daily: { folder: 'D', format: 'DD-MM-YYYY' } } },
    'D/01-02-2026.md',
  ],
  [
    { '.obsidian/plugins/periodic-notes/data.json': { calendarSets: [{ day: { format: 'D.M.YYYY' } }] } },
    '1.2.2026.md',
  ],
  [
    { 'logseq/config.edn': '{;; :journals-directory "no"\n :journal/file-name-format "dd_MM_yyyy"}' },
    'journals/01_02_2026.md',
  ],
])('settings say which comes first, day or month: %j', async (settings, path) => {
  expect(await daysOf(await adopted({ ...settings, ...notesAt(path) }))).toEqual(['2026-02-01'])
})

test('names that could be read either way round are not guessed at', async () => {
  const vault = vaultOf(notesAt('d/01-01-2026.md', 'd/02-01-2026.md', 'd/03-01-2026.md'))
  const before = vault.snapshot()
  const { code, stderr } = await vault.init()
  expect([code, vault.snapshot()]).toEqual([2, before])
  expect(stderr).toContain('--note-path "d/{DD-MM-YYYY}.md"')
  expect((await vault.init(['--note-path', 'd/{DD-MM-YYYY}.md'])).json.adopted.to).toBe('2026-01-03')
})

test('an earlier format counts, and a spelling that runs beside the notes does not', async () => {
  const vault = await adopted({
    ...named('[d]/YYYY-MM-DD'),
    ...named('[d]/YYYYMMDD', eachDay('2024-01-10', '2024-01-14')),
    ...named('[d]/YYYY-MM-DD-dddd', DAYS.slice(0, 5)),
  })
  expect(vault.result.adopted).toMatchObject({ notes: 35, note_path: 'd/{YYYY-MM-DD}.md' })
})

test('a dry run says the same, and writes nothing', async () => {
  const vault = vaultOf(named('[d]/YYYY-MM-DD'))
  const before = vault.snapshot()
  const dry = await vault.init(['--dry-run', '--default'])
  expect(vault.snapshot()).toEqual(before)
  expect(dry.json.adopted).toEqual((await vault.init()).json.adopted)
})

test("only a terminal's init or --default makes the default journal, and a terminal keeps the one there is", async () => {
  const [first, second] = [vaultOf(named('[a]/YYYY-MM-DD')), vaultOf(named('[b]/YYYY-MM-DD'))]
  const env = { HOME: first.home }
  const where = async () => (await etrace(['note', 'add', 'A line'], { env })).json.note
  await vaultOf(named('[c]/YYYY-MM-DD')).init([], { env })
  expect(await where()).toBeUndefined()
  const { stdout } = await first.init([], { env, typed: [''], terminal: 80 })
  expect(stdout).toContain('30 notes, 2025-11-20 to 2026-02-15')
  expect(first.read('trace.toml')).toContain('note_template = "plain"')
  await second.init([], { env, typed: [''], terminal: 80 })
  expect(await where()).toBe(`${first.root}/a/2026-03-15.md`)
  await second.init(['--default'], { env })
  expect(await where()).toBe(`${second.root}/b/2026-03-15.md`)
})

test('notes at an earlier note_path still count, and get no second file', async () => {
  const journal = await newJournal()
  const moveTo = (path) => journal.ok(['config', 'set', 'note_path', path])
  await journal.ok(['note', 'add', 'First', '--date', '2026-03-01'])
  await moveTo('a/{YYYY-MM-DD}.md')
  await journal.ok(['note', 'add', 'Second', '--date', '2026-03-02'])
  await moveTo('b/{YYYY}/{MM-DD}.md')
  expect((await journal.ok(['note', 'add', 'More', '--date', '2026-03-02'])).note).toBe(
    `${journal.root}/a/2026-03-02.md`,
  )
  expect(await daysOf(journal)).toEqual(['2026-03-01', '2026-03-02', '2026-03-15'])
})
