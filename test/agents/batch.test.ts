import fc from 'fast-check'
import { expect, test } from 'vitest'
import { resolveReferences } from '../../src/features/batch/references.ts'
import { newJournal } from '../support/journal.ts'
import { addCheck, batch, DAY, NOTE, question, reading, write } from './operations.ts'

test('later operations see earlier ones, and can refer to their ids', async () => {
  const j = await newJournal()
  const { json } = await batch(j, [
    { command: 'note new', input: { date: 'tomorrow' } },
    write('headline', 'Ahead of time', 'tomorrow'),
    question(),
    { command: 'question follow-up', input: { id: { $ref: 'results[2].question.id' }, text: 'Any word will do.' } },
    { command: 'note context', input: { date: 'tomorrow' } },
  ])
  expect(json.results[4].days[0].blocks.headline.text).toBe('Ahead of time')
  expect(json.results[4].open_questions).toMatchObject([{ id: 'Q-20260315-1', follow_up: 'Any word will do.' }])
  expect(j.read('journal/2026-03-16.md')).toContain('Ahead of time')
})

test.each([
  ['a bad value', reading({ P: 9 }), 'operations[2].points[0].P: must be within 0-5, got 9'],
  ['a missing note', write('headline', 'x', '2020-01-01'), 'operations[2].date: no note for 2020-01-01'],
  ['a broken rule', write('narrative', 'One. Two.'), 'operations[2].text: breaks rule checked'],
  ['an unknown command', { command: 'pad ad' }, 'operations[2].command: there is no command "pad ad"; did you mean'],
  ['a later result', write('xp', { $ref: 'results[2].hash' }), 'operation 2 is not an earlier one'],
  ['an absent field', write('xp', { $ref: 'results[0].id' }), 'there is no "id"; at that point are added, days'],
  ["the person's words", { command: 'note add', input: { text: 'x' } }, "records the person's own words"],
  ['git', { command: 'checkpoint' }, 'waits on a network or git'],
  ['a batch', { command: 'batch', input: { operations: [] } }, 'cannot be part of a transaction'],
])('a last operation with %s leaves the folder byte-identical', async (_, last, problem) => {
  const j = await newJournal()
  await addCheck(j, { block: 'narrative', max_sentences: 1 })
  const before = j.snapshot()
  const { code, json } = await batch(j, [reading(), write('headline', 'Lunch'), last], { request_id: 'r' })
  expect([code, json.error.problems]).toEqual([2, [expect.stringContaining(problem)]])
  expect(j.snapshot()).toEqual(before)
})

test('the problems of every input are reported together', async () => {
  const { json } = await batch(await newJournal(), [reading({ A: 7 }), { command: 'note write', input: { date: DAY } }])
  expect(json.error.problems.map((problem) => problem.split(':')[0])).toEqual([
    'operations[0].points[0].A',
    'operations[1].block',
    'operations[1].text',
  ])
})

test('an operation that would exit 1 by itself stops the batch', async () => {
  const j = await newJournal()
  j.write('journal/2026-03-01.md', '<!-- trace:user:feedback ->\nHello\n')
  const before = j.snapshot()
  const { code, json } = await batch(j, [reading(), { command: 'feedback ingest' }])
  expect([code, json.error.problems[0]]).toEqual([1, expect.stringMatching(/^operations\[1\]\..*damaged marker/)])
  expect(j.snapshot()).toEqual(before)
})

test('a preview commits as shown', async () => {
  const j = await newJournal()
  const [before, operations] = [j.snapshot(), [reading(), write('headline', 'Lunch')]]
  const { json: preview } = await batch(j, operations, { flags: ['--dry-run'], request_id: 'r' })
  expect(j.snapshot()).toEqual(before)
  expect(preview.changes.find(({ path }) => path === NOTE).diff).toContain('+Lunch')
  const { json } = await batch(j, operations, { flags: ['--expect-revision', preview.store_revision], request_id: 'r' })
  expect(json.results).toEqual(preview.results)
  const changed = Object.entries(j.snapshot()).filter(([path, text]) => text !== before[path] && !path.startsWith('.'))
  expect(changed.map(([path]) => path)).toEqual(preview.changes.map(({ path }) => path).sort())
})

test.each([
  ['writes the note', write('headline', 'Lunch')],
  ['only names its day', { command: 'g predict', input: { date: 'today', items: [] } }],
])('a batch that %s is refused once the person has saved it', async (_, operation) => {
  const j = await newJournal()
  const { json: preview } = await batch(j, [operation], { flags: ['--dry-run'] })
  j.append(NOTE, 'One more thought.\n')
  const before = j.snapshot()
  const { code, json } = await batch(j, [operation], { flags: ['--expect-revision', preview.store_revision] })
  expect([code, json.error.code]).toEqual([2, 'stale_revision'])
  expect(j.snapshot()).toEqual(before)
})

test('a retry returns the first result and writes nothing, also weeks later', async () => {
  const j = await newJournal()
  const { store_revision } = await j.ok(['note', 'context'])
  const options = { request_id: 'day-1', flags: ['--expect-revision', store_revision] }
  const { json: first } = await batch(j, [question(), reading()], options)
  const before = j.snapshot()
  j.now = '2026-05-01T10:00:00Z'
  const reordered = { input: reading().input, command: 'Pad_Add' }
  for (const retry of [options, { request_id: 'day-1' }]) {
    const { json } = await batch(j, [question(), reordered], retry)
    expect([json.results, json.replayed]).toEqual([first.results, true])
  }
  const other = await batch(j, [reading({ P: 1 })], { request_id: 'day-1' })
  expect([other.code, other.json.error.code]).toEqual([2, 'conflict'])
  const fresh = await batch(j, [reading({ P: 1 })], { ...options, request_id: 'day-2' })
  expect(fresh.json.error.code).toBe('stale_revision')
  expect(j.snapshot()).toEqual(before)
})

test('ingest and outreach do their note half, and say so', async () => {
  const j = await newJournal({ toml: 'outreach = "note+email"\n[credentials]\nemail = "absent.toml"' })
  const { json } = await batch(j, [{ command: 'feedback ingest' }, { command: 'outreach send', input: { scan: 'ok' } }])
  expect(json.results.map(({ note_only }) => note_only.split(':')[0])).toEqual(['no mail was read', 'no mail was sent'])
  expect(json.warnings).toHaveLength(2)
  expect(j.records('notifications').map(({ channel }) => channel)).toEqual(['note'])
})

test('an input without references is passed on as it is', () => {
  const unchanged = (value) => JSON.stringify(resolveReferences(value, [])) === JSON.stringify(value)
  fc.assert(fc.property(fc.jsonValue(), unchanged), { seed: 6 })
})

test('a stored result holds no path of this machine, and is replayed with the paths of the folder as it now lies', async () => {
  const j = await newJournal()
  const send = async (journal) => (await batch(journal, [{ command: 'note' }], { request_id: 'moved' })).json
  expect((await send(j)).results[0].note).toBe(`${j.root}/${NOTE}`)
  expect(j.read('data/requests.jsonl')).not.toContain(j.root)
  const moved = j.copy()
  expect(await send(moved)).toMatchObject({ replayed: true, results: [{ note: `${moved.root}/${NOTE}` }] })
})
