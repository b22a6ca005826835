import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'

const NOTE = 'journal/2026-03-15.md'
const moods = async (j, day = 'today') => (await j.ok(['show', day])).pad?.readings.map(({ P }) => P) ?? []
const words = async (j, day = 'today') => (await j.ok(['show', day, '--show-private'])).journal

test('a corrected reading is one value, and keeps its remark when it moves', async () => {
  const j = await newJournal()
  await j.ok(['mood', '4', '--note', 'after the call'])
  await j.ok(['amend', '2'], { now: '2026-03-15T20:10:00Z' })
  expect(await moods(j)).toEqual([2])
  const { reading } = await j.ok(['amend', '--last', '--date', 'yesterday'])
  expect(reading).toMatchObject({ date: '2026-03-14', slot: '20:00', note: 'after the call' })
  expect([await moods(j), await moods(j, 'yesterday')]).toEqual([[], [2]])
})

test('takes what was given last, whichever day it was for, and keeps the old words', async () => {
  const j = await newJournal()
  await j.ok(['add', 'Today'])
  await j.ok(['mood', '4'])
  await j.ok(['add', 'monday: Dinner at hoem'])
  const { kept } = await j.ok(['amend', 'Dinner at home'])
  expect(await words(j, 'monday')).toBe('- 20:00 Dinner at home')
  expect(readFileSync(kept, 'utf8')).toContain('Dinner at hoem')
  await j.ok(['amend', '--date', 'today', '--at', '8:00'])
  expect([await words(j, 'monday'), await words(j)]).toEqual(['', '- 08:00 Dinner at home\n- 20:00 Today'])
  expect(await moods(j)).toEqual([4])
})

test('changes no other byte of the note', async () => {
  const j = await newJournal()
  const note = (entry) =>
    Buffer.from(`\xef\xbb\xbf- 09:00 ${entry}\r\nby hand \xff\r\n\r\n\`\`\`\r\n- 09:00 code\r\n\`\`\``, 'latin1')
  j.write(NOTE, '')
  writeFileSync(`${j.root}/${NOTE}`, note('One\r\n  two'))
  await j.ok(['amend', '--id', '9:00', 'Three\nfour'])
  expect(readFileSync(`${j.root}/${NOTE}`)).toEqual(note('Three\r\n  four'))
})

test.each([
  ['- 09:00 Secret #private\n', ['A new secret']],
  ['- 09:00 Secret\n', ['--private']],
  ['---\nprivate: true\n---\n- 09:00 Secret\n', ['--date', 'yesterday']],
  ['## Mine #private\n\n- 09:00 Secret\n\n## Open\n', ['--at', '10:00']],
])('private words stay private: %j', async (note, change) => {
  const j = await newJournal()
  j.write(NOTE, note)
  expect(JSON.stringify(await j.ok(['amend', ...change]))).not.toMatch(/secret/i)
  expect((await j.run(['read'])).stdout).not.toMatch(/secret/i)
  expect((await j.run(['read', '--show-private'])).stdout).toMatch(/secret/i)
})

test('refuses to guess, and writes nothing then', async () => {
  const j = await newJournal()
  expect((await j.run(['amend', 'Words'])).json.error.code).toBe('not_found')
  await j.ok(['add', 'A line'])
  await j.ok(['mood', '3', '--at', '9:00'])
  await j.ok(['mood', '4'])
  const before = j.snapshot()
  for (const argv of [[], ['A better line'], ['--at', '9:00'], ['--id', '20:00', '--date', 'monday'], ['7']])
    expect((await j.run(['amend', ...argv])).code).toBe(2)
  await j.ok(['amend', '1', '--dry-run'])
  expect(j.snapshot()).toEqual(before)
})

test('a terminal offers a list, and the line to edit', async () => {
  const j = await newJournal()
  await j.ok(['add', 'Walked', '--at', '9:00'])
  await j.ok(['mood', '4'])
  await j.ok(['amend'], { typed: ['1', ' far', ''], terminal: 80 })
  expect(await words(j)).toBe('- 09:00 Walked far')
})
