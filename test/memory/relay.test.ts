import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { sync, twoMachines } from '../sync/machines.ts'

const ID = 'RELAYED-20260315-1'
const relay = { command: 'feedback relay', input: { text: 'stop saying journey' } }
const rule = {
  rule_id: 'no-journey',
  scope: 'narrative:words',
  text: 'Avoid "journey".',
  expressed_at: '2026-03-15T20:00:00Z',
}
const decision = { feedback_ids: [ID], decision_text: 'That word goes.', value_source: 'user', rule_changes: [rule] }

test('relayed feedback enters the loop, is marked wherever it shows, and stays out of their text', async () => {
  const j = await newJournal()
  await j.ok(['batch', '-'], { stdin: [relay, relay] })
  await j.ok(['feedback', 'ingest'])
  expect((await j.ok(['note', 'context'])).pending_feedback).toMatchObject([{ id: ID, relayed: true }])
  await j.ok(['decide', '-'], { stdin: decision })
  await j.ok(['outreach', 'send', '--scan', 'ok'])
  const views = ['feedback list', 'decision list', 'rules list', 'rules why no-journey']
  const shown = await Promise.all(views.map((words) => j.ok(words.split(' '), { terminal: 120 })))
  for (const text of [...shown, j.read('journal/2026-03-15.md')]) {
    expect(text).toMatch(/relayed by the agent/i)
    expect(text).not.toMatch(/you said|as you asked/i)
  }
  expect(await j.ok(['note', 'show'])).toMatchObject({ journal: '', feedback: '' })
  expect((await j.ok(['validate'])).problems).toEqual([])
})

test('the person alone withdraws it, which ends its rules for good', async () => {
  const j = await newJournal()
  await j.ok(['batch', '-'], { stdin: [relay, { command: 'decide', input: decision }] })
  expect((await j.run(['batch', '-'], { stdin: [{ command: 'feedback withdraw', input: { id: ID } }] })).code).toBe(2)
  expect(await j.ok(['feedback', 'withdraw', ID])).toMatchObject({ withdrawn: ID, retired: ['no-journey'] })
  expect((await j.ok(['feedback', 'list'])).feedback).toEqual([])
  expect((await j.run(['batch', '-'], { stdin: [relay] })).json.error.problems.join()).toContain('withdrew')
  expect((await j.ok(['validate'])).problems).toEqual([])
})

test('so it does where another machine made the rule meanwhile', async () => {
  const { laptop, server } = await twoMachines()
  await laptop.ok(['batch', '-'], { stdin: [relay] })
  for (const machine of [laptop, server]) await sync(machine)
  await server.ok(['decide', '-'], { stdin: decision })
  await sync(server)
  await laptop.ok(['feedback', 'withdraw', ID])
  for (const machine of [laptop, server]) {
    await sync(machine)
    expect((await machine.ok(['rules', 'list'])).rules.map(({ id }) => id)).not.toContain('no-journey')
    expect((await machine.ok(['validate'])).problems).toEqual([])
  }
})

test("a relayed text is no source for a quote of the person's", async () => {
  const j = await newJournal()
  await j.ok(['feedback', 'relay', 'I hate my mother'])
  const doubt = {
    source: 'chat',
    date: '2026-03-15',
    candidates: ['a', 'b'],
    uncertainty: 'Why?',
    dimensions: ['P'],
    dedupe_key: 'k',
  }
  const stdin = { ...doubt, evidence: { kind: 'quote', text: 'I hate my mother' } }
  expect((await j.ok(['question', 'add', '-'], { stdin })).question.evidence.verified).toBe(false)
})

test('pad list narrows by word and by pleasure, before its limit', async () => {
  const j = await newJournal()
  for (const [date, mood, word] of [
    ['2026-03-01', '1', 'Worried'],
    ['2026-03-02', '2', 'worrying'],
    ['2026-03-03', '5', 'glad'],
  ])
    await j.ok(['pad', 'log', mood, '--word', word, '--date', date, '--at', '12:00'])
  const days = async (flags) =>
    (await j.ok(['pad', 'list', ...flags.split(' ')])).readings.map(({ date }) => date.at(-1))
  expect(await days('--word worry')).toEqual(['1', '2'])
  expect(await days('--min 2')).toEqual(['2', '3'])
  expect(await days('--max 2 --limit 1')).toEqual(['2'])
  expect((await j.run(['pad', 'list', '--min', '4', '--max', '2'])).code).toBe(2)
})

test.each([['feedback relay'], ['remember']])('%s does not store a lone dash as its text', async (command) => {
  const j = await newJournal()
  expect((await j.run([...command.split(' '), '-'])).code).toBe(2)
})
