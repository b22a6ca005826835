import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'

test("a past day's mood takes no time from the clock, and replaces no reading", async () => {
  const journal = await newJournal()
  const log = (...words) => journal.ok(['pad', 'log', ...words, '--date', 'yesterday'])
  expect((await log('4')).reading.slot).toBe('12:00')
  expect((await log('4')).added).toEqual([])
  expect(await log('2')).toMatchObject({ reading: { slot: '12:01' }, replaced: null })
})

test('a dash between the number and the word is no part of the word', async () => {
  expect((await (await newJournal()).ok(['pad', 'log', '4', '--', 'calm'])).reading.word).toBe('calm')
})
