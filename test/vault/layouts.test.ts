import { join } from 'node:path'
import { expect, test } from 'vitest'
import { usualOn } from '../../src/features/checkin/usual.ts'
import { contextOn } from '../support/context.ts'
import { etrace, newJournal } from '../support/journal.ts'
import { adopted, coverageOf, daysOf, notesAt, vaultOf } from './support.ts'

const form = (day, filled = '') => [
  `Daily/${day}.md`,
  `---\ntags:\n  - daily\ncreated: ${day} 08:00\nmood:\n---\n<< [[${day}|Back]] >>\n## Tasks\n- [ ] Inbox\n\n**What went well?**\n${filled}`,
]

test('the notes of an earlier template are not written, here or in a restored export', async () => {
  const vault = await adopted({
    '.obsidian/daily-notes.json': { folder: 'Daily', template: 'T' },
    'T.md': '## Log\n',
    ...Object.fromEntries([form('2026-03-01'), form('2026-03-02', 'The bread rose.\n'), form('2026-03-03')]),
    'Daily/2026-03-04.md': '## Log\n',
    'Daily/2026-03-05.md': '## We are engaged\n',
  })
  expect((await coverageOf(vault)).written).toBe(2)
  const out = join(vault.home, 'all.json')
  await vault.ok(['export', '--out', out])
  const restored = await newJournal()
  await restored.ok(['import', out])
  expect((await coverageOf(restored)).written).toBe(2)
})

test('the same few words on many days are no template', async () => {
  const days = ['01', '02', '03', '04'].map((day) => [`Daily/2026-03-${day}.md`, '## Log\n- [x] Gym\nmood:: 3\n'])
  expect((await coverageOf(await adopted(Object.fromEntries(days)))).written).toBe(4)
})

test('notes with a title after the date are daily notes, and a new one has none', async () => {
  const vault = await adopted(
    notesAt('diary/2026-03-01 Lake.md', 'diary/2026-03-02 - Work day.md', 'diary/2026-03-03 Rain.md'),
  )
  expect(vault.result.adopted).toMatchObject({ notes: 3, note_path: 'diary/{YYYY-MM-DD}.md' })
  vault.write('diary/2026-03-04 Snow (conflicted copy).md', 'A copy.\n')
  expect(await daysOf(vault)).toEqual(['2026-03-01', '2026-03-02', '2026-03-03'])
  await vault.ok(['note', 'add', 'More', '--date', '2026-03-01'])
  expect(vault.read('diary/2026-03-01 Lake.md')).toContain('More')
})

test('titled notes beside the daily ones are not', async () => {
  const paths = ['01 Ann', '02 Bob', '03 Cy'].flatMap((name) => [name, name.slice(0, 2)])
  const vault = await adopted(notesAt(...paths.map((name) => `Daily/2026-03-${name}.md`)))
  expect(vault.result.adopted.notes).toBe(3)
})

test("an archive in another spelling is read, and recall names a line's file", async () => {
  const vault = await adopted({
    ...notesAt('Daily/2026-03-01 Sunday.md', 'Daily/2026-03-02 Monday.md', 'Daily/2026-03-03 Tuesday.md'),
    'Archive/2026-03-02.md': '---\nplace: Oslo\n---\nFirst.\n\nA heron stood there.\n',
  })
  const best = async (question) => (await vault.ok(['recall', question])).passages[0]
  expect(await best('heron')).toMatchObject({ path: 'Archive/2026-03-02.md', line: 6 })
  expect(await best('Oslo')).toMatchObject({ path: 'Archive/2026-03-02.md', line: 2 })
})

test("a check-in does not offer the template's tags as habits", async () => {
  const top = '---\ntags: [daily]\n---\n#journal\n'
  const vault = await adopted({
    '.obsidian/daily-notes.json': { folder: 'Daily', template: 'T' },
    'T.md': `${top}- [ ] #run\n`,
    ...Object.fromEntries(['11', '12', '13'].map((day) => [`Daily/2026-03-${day}.md`, `${top}- [x] #run\n`])),
  })
  const { habits } = (await contextOn(vault)).read((folder) => usualOn(folder, '2026-03-14'))
  expect(habits.map(({ name }) => name)).toEqual(['run'])
})

test('given a folder inside a vault, init names the vault', async () => {
  const vault = vaultOf({ '.obsidian/app.json': {}, ...notesAt('Daily/2026-03-01.md') })
  const { json } = await etrace(['init', join(vault.root, 'Daily'), '--dry-run'], { env: { HOME: vault.home } })
  expect(json.warnings.join()).toContain(`part of the vault ${vault.root}`)
})

test.each([
  ['that still has the note', { 'Daily/2026-03-15.md': 'A walk.\n' }],
  ['that has lost it', {}],
])("an export puts the AI's blocks back into the sidecar, in a vault %s", async (_, kept) => {
  const older = notesAt('Daily/2026-03-01.md')
  const vault = await adopted({ ...older, 'Daily/2026-03-15.md': 'A walk.\n' })
  await vault.ok(['note', 'write', '2026-03-15', 'headline', '-'], { stdin: 'Out of doors' })
  vault.write('etrace/2026-03-14.etrace.md', vault.read('etrace/2026-03-15.etrace.md'))
  const out = join(vault.home, 'all.json')
  await vault.ok(['export', '--out', out])
  const restored = await adopted({ ...older, ...kept })
  await restored.ok(['import', out])
  for (const path of ['Daily/2026-03-15.md', 'etrace/2026-03-15.etrace.md', 'etrace/2026-03-14.etrace.md'])
    expect(restored.read(path)).toBe(vault.read(path))
  expect(restored.exists('Daily/2026-03-14.md')).toBe(false)
  expect((await restored.ok(['import', out])).added).toBe(0)
})
