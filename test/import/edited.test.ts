import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { fileOf, imported, shownToAgent, verbatim } from './support.ts'

const DAY = '2020-01-01'
const NOTE = `journal/${DAY}.md`
const other = { uuid: 'B', creationDate: `${DAY}T20:00:00Z`, text: 'Evening' }
const dayOne = (fields) =>
  fileOf('a.json', { entries: [{ uuid: 'A', creationDate: `${DAY}T10:00:00Z`, text: 'First', ...fields }, other] })
const on = (day) => ({ modifiedDate: `2021-01-0${day}T00:00:00Z` })

test('an untouched import is replaced in its place, and the old words are kept aside', async () => {
  const { j } = await imported(dayOne())
  await j.ok(['note', 'add', '--date', DAY, 'Mine'])
  const edited = dayOne({ text: 'Wholly other' })
  expect((await j.ok(['import', edited, '--dry-run'])).imported[0].status).toBe('would update')
  expect(await j.ok(['import', edited])).toMatchObject({ added: 0, updated: 1, unchanged: 1, kept_both: [] })
  expect(verbatim(j, DAY)).toBe('### 10:00\n\nWholly other\n\n### 20:00\n\nEvening')
  expect(j.read(NOTE)).toContain('Mine')
  expect(Object.entries(j.snapshot()).filter(([path]) => path.startsWith('recovered/'))).toHaveLength(1)
  for (const again of [edited, dayOne()]) expect(await j.ok(['import', again])).toMatchObject({ unchanged: 2 })
  expect((await j.run(['validate'])).code).toBe(0)
})

test('one that the person has changed stays beside the new version, which is as private', async () => {
  const text = 'A long talk with the doctor about the secret'
  const { j } = await imported(dayOne({ text }))
  j.write(NOTE, j.read(NOTE).replace('secret', 'secret #private'))
  const result = await j.ok(['import', dayOne({ text: `${text} again` })])
  expect(result).toMatchObject({ added: 1, updated: 0, kept_both: [{ path: `a.json (${DAY})` }] })
  expect(result.warnings.join()).toContain('both versions are kept')
  expect(verbatim(j, DAY).match(/doctor/g)).toHaveLength(2)
  expect(shownToAgent(j, DAY)).not.toContain('doctor')
})

test('a new date moves it, a new tag counts, and an older export takes nothing back', async () => {
  const { j } = await imported(dayOne(on(1)))
  const moved = { creationDate: '2020-02-02T10:00:00Z' }
  expect((await j.ok(['import', dayOne({ ...moved, ...on(3) })])).updated).toBe(1)
  expect([verbatim(j, DAY), verbatim(j, '2020-02-02')]).toEqual(['### 20:00\n\nEvening', '### 10:00\n\nFirst'])
  expect((await j.ok(['import', dayOne({ ...moved, ...on(4), tags: ['private'] })])).updated).toBe(1)
  expect(shownToAgent(j, '2020-02-02')).not.toContain('First')
  const older = await j.ok(['import', dayOne({ text: 'Between', ...on(2) })])
  expect(older).toMatchObject({ added: 0, updated: 0, skipped: [{ reason: expect.stringContaining('older version') }] })
})

test('without an id, it takes the same minute and much the same words; its mood counts once', async () => {
  const csv = (mood, note) => fileOf('d.csv', `full_date,time,mood,note\n${DAY},21:00,${mood},${note}`)
  const { j } = await imported(csv('good', 'Walked to teh lake with Kit'))
  expect(await j.ok(['import', csv('good', 'Walked to the lake with Kit')])).toMatchObject({ updated: 1, moods: 0 })
  expect(await j.ok(['import', csv('bad', 'Walked to the lake with Kit. Fell.')])).toMatchObject({ updated: 1 })
  expect(j.records('pad').map(({ point, retracts }) => point?.P ?? retracts)).toEqual([4, 'PAD-20200101-1', 2])
  expect(await j.ok(['import', csv('', 'Something else')])).toMatchObject({ added: 1, kept_both: [{}] })
})

test('a page is known by its file, and its front matter is replaced too', async () => {
  const page = (sleep, more) => `---\nsleep: ${sleep}\n---\nPlanted the leeks.${more}`
  const file = fileOf(`${DAY}.md`, page(7, ''))
  const { j } = await imported(file)
  writeFileSync(file, page(8, ' And beans.'))
  expect((await j.ok(['import', file])).updated).toBe(1)
  expect(j.read(NOTE)).toMatch(/^---\nsleep: 8\n---\n# 2020/)
  expect(verbatim(j, DAY)).toBe('Planted the leeks. And beans.')
})
