import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { writeNotes } from './journal.ts'

test('an agent finds nothing private, even after the person has searched', async () => {
  const journal = await newJournal()
  writeNotes(journal, {
    '2026-03-02': 'A secret walk #private #smoke\n\nAn open walk',
    '2026-03-03': '---\nprivate: true\n---\nAnother secret walk',
  })
  expect((await journal.ok(['note', 'search', 'walk', '--show-private'])).total).toBe(3)
  expect((await journal.ok(['findings', '--show-private'])).too_few_days).toContainEqual({ name: 'smoke', kind: 'tag' })
  const operations = [
    { command: 'note search', input: { query: 'walk' } },
    { command: 'note search', input: { tag: ['smoke'] } },
    { command: 'findings', input: {} },
    { command: 'note list', input: {} },
  ]
  const { results } = await journal.ok(['batch', '-'], { stdin: { operations } })
  expect(results.slice(0, 3)).toMatchObject([
    { total: 1, withheld: 2, matches: [{ line: 3, text: 'An open walk' }] },
    { total: 0 },
    { withheld: 2, too_few_days: [] },
  ])
  expect(JSON.stringify(results)).not.toContain('secret')
  expect(JSON.stringify(results.slice(2))).not.toContain('smoke')
})

test('a note is shown with what was written on its date in earlier years', async () => {
  const journal = await newJournal()
  writeNotes(journal, { '2025-03-15': '- 08:00 Last spring', '2024-03-15': '\n', '2016-03-15': 'Long ago' })
  expect((await journal.ok(['note', 'show'])).on_this_day).toEqual([
    { date: '2025-03-15', years_ago: 1, excerpt: 'Last spring' },
    { date: '2016-03-15', years_ago: 10, excerpt: 'Long ago' },
  ])
})
