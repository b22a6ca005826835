import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'

test('an estimate counts as one again when the rating that it stood beside is no longer in the log', async () => {
  const journal = await newJournal()
  await journal.ok(['pad', 'log', '4', '--at', '09:00'])
  const estimate = { P: 2, A: 2, D: 2, provenance: 'model_inference', source: 'a line', confidence: 'low' }
  await journal.ok(['pad', 'add', '-'], { stdin: [{ date: '2026-03-15', slot: '09:00', ...estimate }] })
  journal.write('data/pad.jsonl', `${JSON.stringify(journal.records('pad').find(({ beside }) => beside))}\n`)
  expect((await journal.ok(['pad', 'list'])).readings).toMatchObject([{ P: 2, provenance: 'model_inference' }])
})
