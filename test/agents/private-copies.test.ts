import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { batch, NOTE } from './operations.ts'

test('a decision that retells feedback is withheld once that is private', async () => {
  const journal = await newJournal()
  await journal.ok(['feedback', 'add', 'Never bring up Quentin in a headline'])
  const rule = { rule_id: 'names', scope: 'headline:subject', scope_reason: 'About Quentin.', text: 'Name nobody.' }
  const decision = {
    feedback_ids: { $ref: 'results[0].pending' },
    decision_text: 'No Quentin.',
    value_source: 'user',
    rule_changes: [{ ...rule, expressed_at: journal.now }],
  }
  expect((await batch(journal, [{ command: 'feedback ingest' }, { command: 'decide', input: decision }])).code).toBe(0)
  journal.write(NOTE, journal.read(NOTE).replace('in a headline', 'in a headline #private'))
  for (const words of ['decision list', 'rules why names']) {
    expect(JSON.stringify(await journal.ok(words.split(' ')))).not.toContain('Quentin')
    expect(JSON.stringify(await journal.ok([...words.split(' '), '--show-private']))).toContain('No Quentin.')
  }
})

test("a private row's number counts before it is stored, and its words do not", async () => {
  const journal = await newJournal()
  journal.write(
    NOTE,
    journal.read(NOTE).replace(/^\| Morning .*/m, '| Morning | 1 | | | wretched | a biopsy #private |'),
  )
  expect((await journal.ok(['review'])).coverage.self_reported).toBe(1)
  for (const words of ['note show', 'note list', 'review']) {
    const shown = JSON.stringify(await journal.ok(words.split(' ')))
    expect(shown).toContain(words === 'review' ? '"self_reported":1' : '"P":1')
    expect(shown).not.toMatch(/wretched|biopsy/)
  }
})

test('a batch shows private text when the person asks, and stores none of it', async () => {
  const journal = await newJournal()
  await journal.ok(['feedback', 'add', 'Leave out the biopsy #private'])
  const operations = [{ command: 'feedback ingest' }, { command: 'note context' }]
  const run = (id, ...flags) =>
    journal.ok(['batch', '-', ...flags], { stdin: JSON.stringify({ request_id: id, operations }) })
  expect(JSON.stringify(await run('a', '--show-private'))).toContain('biopsy')
  expect(journal.read('data/requests.jsonl')).not.toContain('biopsy')
  for (const id of ['a', 'b']) expect(JSON.stringify(await run(id))).not.toContain('biopsy')
})

test('#private is no tracker', async () => {
  const journal = await newJournal()
  const { trackers } = await journal.ok(['note', 'add', 'A worry #run', '--private', '--show-private'])
  expect(trackers.map(({ name }) => name)).toEqual(['run'])
})

test('the feedback of a deleted note is pending until the person withdraws it', async () => {
  const journal = await newJournal()
  await journal.ok(['feedback', 'add', 'Shorter, please'])
  const pending = async () => (await journal.ok(['feedback', 'ingest'])).pending
  const [id] = await pending()
  expect((await journal.run(['feedback', 'withdraw', id])).code).toBe(2)
  rmSync(`${journal.root}/${NOTE}`)
  expect(await pending()).toEqual([id])
  await journal.ok(['feedback', 'withdraw', id])
  expect(await pending()).toEqual([])
})
