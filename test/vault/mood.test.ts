import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { adopted, vaultOf } from './support.ts'

const NOTE = 'Daily/2026-03-15.md'
const levels = async (vault, ...flags) => (await vault.ok(['pad', 'list', ...flags])).readings.map(({ P }) => P)
const front = (yaml) => `---\n${yaml}\n---\nA day.\n`

test.each([
  [front('mood: 0'), 'mood', '0-9', [1]],
  [front('Mood: "9"'), 'mood', '0-9', [5]],
  [front('mood: 0'), 'mood', '0-5', [0]],
  [front('mood: -1 # so-so'), 'mood', '-2..2', [2]],
  [front('wellbeing:\n  mood: 5,5'), 'wellbeing.mood', '1-10', [3]],
  [front('mood:\n  - 🙂'), 'mood', '1-10', [4]],
  [front('mood:\nenergy: 4'), 'mood', '1-5', []],
  ['- 09:00 mood:: meh\n- Tea [mood:: 5/10] `mood:: 1`\n', 'mood', '1-5', [3, 3]],
  ['**Mood:** 4\n\nIn no mood: 2 meetings.\n', 'mood', '1-5', [4]],
])('%j is a self-report', async (note, field, scale, expected) => {
  expect(await levels(await adopted({ [NOTE]: note }, ['--mood', field, `--mood-scale=${scale}`]))).toEqual(expected)
})

test('it is read live, reaches the review, the chart and the context, and is never stored', async () => {
  const vault = await adopted({ [NOTE]: front('mood: 🙂') })
  expect(await levels(vault)).toEqual([4])
  vault.write(NOTE, front('mood: awful'))
  expect((await vault.ok(['pad', 'list'])).readings).toMatchObject([
    { P: 1, provenance: 'self_report', entered_by: 'note' },
  ])
  expect((await vault.ok(['review'])).coverage.self_reported).toBe(1)
  expect(JSON.stringify(await vault.ok(['note', 'context']))).toContain('NOTE-20260315-1')
  await vault.ok(['pad', 'chart', 'today'])
  expect(vault.read('charts/2026-03-15-pad.svg')).toContain('awful')
  expect(vault.records('pad')).toEqual([])
})

test.each(['11', '3-4', '😀😞', 'purple'])('%s is reported, and gives no number', async (value) => {
  const vault = await adopted({ [NOTE]: front(`mood: ${value}`) }, ['--mood', 'mood', '--mood-scale', '1-10'])
  const { readings, warnings } = await vault.ok(['pad', 'list'])
  expect(readings).toEqual([])
  expect(warnings.join()).toContain(`${NOTE}: mood is left out`)
})

test("a private note's mood reaches no agent and no chart", async () => {
  const vault = await adopted({ [NOTE]: front('private: true\nmood: awful') })
  expect([await levels(vault), await levels(vault, '--show-private')]).toEqual([[], [1]])
  await vault.ok(['pad', 'log', '4'])
  expect(vault.read('charts/2026-03-15-pad.svg')).not.toContain('awful')
})

test('piped, init guesses no scale and names the flags, which a second init takes', async () => {
  const vault = await adopted({ [NOTE]: front('mood: 4') })
  expect(vault.result.warnings.join()).toContain('--mood mood --mood-scale')
  expect(await levels(vault)).toEqual([])
  await vault.init(['--mood', 'mood', '--mood-scale', '1-7'])
  expect(await levels(vault)).toEqual([3])
})

test('a terminal offers the likely field, and asks for its scale', async () => {
  const vault = vaultOf({ [NOTE]: front('wellbeing:\n  mood: 9') })
  await vault.init([], { typed: ['', 'ten', '0 to 9', ''], terminal: 80 })
  expect(await levels(vault)).toEqual([5])
})

test('pad log 5/10 is neutral, and a row that was stored halved stays as it is', async () => {
  const journal = await newJournal()
  const path = 'journal/2026-03-15.md'
  for (const cell of ['2.5', '5/10']) {
    journal.write(path, journal.read(path).replace(/\| Morning \|.*/, `| Morning | ${cell} | | | | |`))
    await journal.ok(['note', 'read-ratings'])
  }
  await journal.ok(['pad', 'log', '5/10'])
  expect(await levels(journal)).toEqual([2.5, 3])
})

const withTemplate = (mood, notes) => ({
  '.obsidian/daily-notes.json': { folder: 'Daily', template: 'T' },
  'T.md': `---\nmood: ${mood}\n---\n## Log\n`,
  ...notes,
})
const ON_TEN = ['--mood', 'mood', '--mood-scale', '0-10']

test("a note that etrace makes does not take the template's mood", async () => {
  const vault = await adopted(withTemplate(5, {}), ON_TEN)
  await vault.ok(['note', 'new'])
  expect((await vault.ok(['review'])).coverage.written).toBe(0)
  await vault.ok(['note', 'add', 'A line'])
  expect(await levels(vault)).toEqual([])
})

test.each([
  [-1, [], undefined],
  [0, [], /is left out.*template's value/],
  [5, [3], undefined],
])("the template's mood of %d in a written note", async (mood, expected, warning) => {
  const vault = await adopted(withTemplate(mood, { [NOTE]: front(`mood: ${mood}`) }), ON_TEN)
  expect(vault.result.warnings.join()).toContain(`your template sets mood to ${mood}`)
  const { readings, warnings } = await vault.ok(['pad', 'list'])
  expect(readings.map(({ P }) => P)).toEqual(expected)
  expect(warnings).toEqual(warning && [expect.stringMatching(warning)])
})

test('a full-width colon opens a value too', async () => {
  expect(await levels(await adopted({ [NOTE]: '心情：🙂\n' }, ['--mood', '心情']))).toEqual([4])
})
