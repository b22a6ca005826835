import { describe, expect, test } from 'vitest'
import { pickedIn } from '../../src/features/loop/answer.ts'
import { newJournal } from '../support/journal.ts'
import { DAY } from './operations.ts'

const OPTIONS = ['at peace', 'hurt']

test('a late answer comes with its question and the option that was picked', async () => {
  const j = await newJournal()
  const evidence = { kind: 'behavior', text: 'The note stops at the call.' }
  const asked = { date: '2026-02-01', uncertainty: 'How did the call leave you?', candidates: OPTIONS }
  await j.ok(['question', 'add', '-'], {
    stdin: { ...asked, evidence, source: 'note', dimensions: ['P'], dedupe_key: 'call' },
  })
  await j.ok(['question', 'answer', 'Q-20260201-1', '2'])
  const answer = [{ question: { ...asked, evidence: evidence.text }, picked: 'hurt' }]
  expect((await j.ok(['prompt', 'feedback', '--with-context'])).context.pending_feedback).toMatchObject(answer)
  expect((await j.ok(['note', 'context'])).pending_feedback).toMatchObject(answer)
})

test.each([
  ['1', 'at peace'],
  ['２。', 'hurt'],
  ['b) mostly', 'hurt'],
  ['The second, always.', 'hurt'],
  ['第一个', 'at peace'],
  ['Hurt\nand tired', 'hurt'],
  ['At peace, I think', 'at peace'],
  ['2.5 at most', undefined],
  ['2 hours later I was fine', undefined],
  ['A bit of both', undefined],
  ['not hurt', undefined],
  ['hurt is too strong', undefined],
  ['First I cried', undefined],
])('the answer %j picks %s', (answer, picked) => {
  expect(pickedIn(`[Q-20260201-1] ${answer}`, OPTIONS)).toBe(picked)
})

const estimate = (j, slot, [P, A, D], more = {}) => {
  const point = { date: DAY, slot, P, A, D, provenance: 'model_inference', source: 'x', confidence: 'low', ...more }
  return j.ok(['pad', 'add', '-'], { stdin: { points: [point] } })
}

describe('the automatic word', () => {
  test.each([
    ['en', ['uneasy', 'anxious', 'panicked', 'worried', 'devastated']],
    ['zh', ['不安', '焦虑', '恐慌', '担忧', '崩溃']],
  ])('grows with the distance from neutral, in %s', async (language, words) => {
    const j = await newJournal({ language })
    for (const [at, levels] of ['242', '142', '151', '232', '030'].entries())
      await estimate(j, `1${at}:00`, [...levels].map(Number))
    expect((await j.ok(['pad', 'list'])).readings.map(({ word }) => word)).toEqual(words)
  })

  test("is marked beside the person's numbers, and no agent's word is among theirs", async () => {
    const j = await newJournal()
    await j.ok(['note', 'add', 'A day.'])
    await j.ok(['pad', 'log', '2', '4', '2', '--at', '09:00'])
    await j.ok(['pad', 'log', '2', '4', '2', '--at', '10:00', '--word', 'jittery'])
    expect((await j.ok(['pad', 'list'])).readings.map(({ word }) => word)).toEqual(['~uneasy', 'jittery'])
    for (const file of [`journal/${DAY}.md`, `charts/${DAY}-pad.svg`]) expect(j.read(file)).not.toMatch(/[^~]uneasy/)
    await estimate(j, 'noon', [1, 1, 1], { provenance: 'self_report', word: 'worthless' })
    expect((await j.ok(['note', 'list'])).notes[0].mood.words).toEqual(['jittery'])
  })
})

test('accuracy counts only estimates that came before a rating by the person', async () => {
  const j = await newJournal()
  expect(await j.ok(['pad', 'accuracy'])).toMatchObject({ pairs: 0, P: { error: null, bias: null } })
  expect((await j.ok(['note', 'context'])).pad_accuracy).toBeUndefined()
  const rate = (at, ...levels) => j.ok(['pad', 'log', ...levels, '--at', at])
  await estimate(j, 'morning', [4, 3, 3])
  await rate('09:00', '2', '3', '4')
  await estimate(j, '12:00', [3, 3, 3])
  await rate('12:00', '4')
  await rate('15:00', '1')
  await estimate(j, 'afternoon', [1, 3, 3])
  await estimate(j, 'evening', [5, 3, 3])
  await estimate(j, 'evening', [5, 3, 3], { provenance: 'self_report' })
  expect(await j.ok(['pad', 'accuracy'])).toMatchObject({
    pairs: 2,
    P: { pairs: 2, error: 1.5, bias: 0.5, baseline_error: 1 },
    A: { pairs: 1, error: 0, bias: 0 },
    D: { pairs: 1, error: 1, bias: -1 },
  })
  expect((await j.ok(['pad', 'accuracy', '--to', 'yesterday'])).pairs).toBe(0)
  await j.ok(['note', 'add', 'A day.'])
  const line = 'n = 2: P off by 1.5, bias +0.5 (guessing the mean: 1)'
  expect((await j.ok(['prompt', 'daily', '--with-context'])).context.pad_accuracy).toContain(line)
  expect((await j.ok(['audit', 'weekly'])).pad_accuracy).toContain(line)
  expect(j.read('audits/2026-W11.md')).toContain(line)
})

test('a check on * holds in each block, and a banned word in the plural and any case', async () => {
  const j = await newJournal()
  await j.ok(['feedback', 'add', 'No clichés.'])
  const { pending } = await j.ok(['feedback', 'ingest'])
  const check = { block: '*', must_not_contain: ['journey', 'Small victory', 'crisis', 'win'] }
  const rule_changes = [{ rule_id: 'plain', scope: 'tone:plain', text: 'No clichés.', expressed_at: j.now, check }]
  await j.ok(['decide', '-'], {
    stdin: { feedback_ids: pending, decision_text: 'Yes.', value_source: 'user', rule_changes },
  })
  const write = async (block, stdin) => (await j.run(['note', 'write', DAY, block, '-'], { stdin })).json.error?.code
  for (const block of ['headline', 'xp', 'narrative']) {
    for (const text of ['Two JOURNEYS', 'small victories', 'Crises pass'])
      expect(await write(block, text)).toBe('rule_broken')
    expect(await write(block, 'The journeyman brought wines.')).toBeUndefined()
  }
  expect(j.records('usage').map(({ block }) => block)).toEqual(['ai:headline', 'ai:xp', 'ai:narrative'])
})
