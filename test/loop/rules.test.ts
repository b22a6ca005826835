import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { addRule } from '../../src/features/rules/rules.ts'
import { loopJournal, NOTE } from './steps.ts'

const TWO_SENTENCES = { rule_id: 'two', check: { block: 'narrative', max_sentences: 2 } }
const active = async (j, scope = 'narrative:length') =>
  (await j.ok(['rules', 'list', '--scope', scope])).rules.map(({ id }) => id)

describe('decide', () => {
  test.each([
    [{ expressed_at: '2099-01-01T00:00:00Z' }, 'expressed_at: 2099-01-01T00:00:00+00:00 is in the future'],
    [{ expressed_at: '2026-03-15T10:00:00' }, 'expressed_at: must be an ISO date and time with an offset'],
    [{ rule_id: 'first' }, 'rule_id: first is taken'],
    [{ source_feedback_id: 'other' }, 'source_feedback_id: other is not in feedback_ids'],
    [{ scope: 'narrative:tone' }, 'stands beside narrative:length (first: "Be brief.")'],
    [{ scope_reason: 'new' }, 'scope_reason: leave it out'],
    [{ check: { block: 'xp', must_contain: [] } }, 'check: needs at least one of'],
    [{ check: { block: 'journal', max_words: 3 } }, 'check.block: must be one of'],
    [{ check: { block: 'xp', must_contain: ['the user'], must_not_contain: ['User'] } }, 'no text could pass'],
  ])('refuses a second change of %j, and stores neither', async (change, problem) => {
    const j = await loopJournal()
    const feedback = await j.say('Shorter.')
    const before = j.snapshot()
    const { code, stderr } = await j.tryDecide(feedback, [{ rule_id: 'first' }, change])
    expect(code).toBe(2)
    expect(stderr).toContain(problem)
    expect(j.snapshot()).toEqual(before)
  })

  test('any order of rules leaves one active in each scope, the newest', () => {
    const rule = fc.record({ scope: fc.constantFrom('a', 'a:b', 'c'), hour: fc.nat(9), zone: fc.nat(3) })
    fc.assert(
      fc.property(fc.array(rule, { maxLength: 12 }), (rules) => {
        const book = { version: 0, rules: [] }
        for (const [at, { scope, hour, zone }] of rules.entries())
          addRule(book, { id: `${at}`, scope, text: 't', expressed_at: `2026-03-01T0${hour}:00:00+0${zone}:00` })
        for (const scope of new Set(rules.map((one) => one.scope))) {
          const newest = rules.filter((one) => one.scope === scope).sort((a, b) => a.hour - a.zone - (b.hour - b.zone))
          const inForce = book.rules.filter((one) => one.scope === scope && one.status === 'active')
          expect(inForce.map(({ id }) => Number(id))).toEqual([rules.indexOf(newest.at(-1))])
        }
      }),
      { seed: 3, numRuns: 300 },
    )
  })

  test('so does any order of decisions, and the history is in the order of saying', async () => {
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray([1, 2, 3, 4], { minLength: 4 }), async (days) => {
        const j = await loopJournal()
        const feedback = await j.say('Shorter.')
        for (const day of days)
          await j.decide(feedback, [{ rule_id: `r${day}`, expressed_at: `2026-03-0${day}T00:00Z` }])
        expect(await active(j)).toEqual(['r4'])
        const { rules } = await j.ok(['rules', 'history', 'narrative:length'])
        expect(rules.map(({ id }) => id)).toEqual(['r1', 'r2', 'r3', 'r4'])
      }),
      { seed: 3, numRuns: 5 },
    )
  })
})

describe('note write', () => {
  test('a text that breaks a rule is refused with the words that made it', async () => {
    const j = await loopJournal()
    await j.teach('Two sentences, please.', TWO_SENTENCES)
    const before = j.snapshot()
    const { code, json } = await j.compose('一。二。三。')
    expect([code, json.error.code]).toEqual([2, 'rule_broken'])
    expect(json.error.problems[0]).toMatch(/rule two: it has 3 sentences.*"Two sentences, please\."/)
    expect(j.snapshot()).toEqual(before)
    expect((await j.compose('One. Two. Three.', [], 'headline')).json.receipts).toEqual([])
  })

  test('a limit that is null is no limit', async () => {
    const j = await loopJournal()
    const feedback = await j.say('Short.')
    const check = { block: 'xp', max_words: null, must_contain: null }
    expect((await j.tryDecide(feedback, [{ check }])).stderr).toContain('needs at least one')
    await j.decide(feedback, [{ rule_id: 'one', check: { ...check, max_sentences: 1 } }])
    expect((await j.ok(['rules', 'why', 'one'])).rule.check).toEqual({ block: 'xp', max_sentences: 1 })
  })

  test('a text that keeps it stores one receipt, and an empty one none', async () => {
    const j = await loopJournal()
    const decision = await j.teach('Two sentences, please.', TWO_SENTENCES)
    for (const text of ['One. Two.', 'One. Two.\n', '']) expect((await j.compose(text)).code).toBe(0)
    expect(j.records('usage')).toMatchObject([
      {
        target: NOTE,
        decision_ids: [decision.id],
        rule_id: 'two',
        status: 'changed',
        proof: 'check',
        after: 'One. Two.',
      },
    ])
  })

  test('two rules in conflict do not stop the day', async () => {
    const j = await loopJournal()
    await j.teach('Few words.', { rule_id: 'few', check: { block: 'narrative', max_words: 2 } })
    const check = { block: 'narrative', must_contain: ['how I slept'] }
    await j.teach('Say how I slept.', { rule_id: 'sleep', scope: 'narrative:sleep', scope_reason: 'content', check })
    for (const flags of [
      [],
      ['--override', 'few'],
      ['--override', 'fw', '--reason', 'x'],
      ['--override', 'sleep', '--reason', 'x'],
    ])
      expect((await j.compose('How I slept: well', flags)).code).toBe(2)
    await j.compose('How I slept: well', ['--override', 'few', '--reason', 'sleep wins'])
    expect(j.records('usage')).toMatchObject([
      { rule_id: 'few', status: 'blocked', reason: 'sleep wins' },
      { rule_id: 'sleep', status: 'changed' },
    ])
    const { scope_overlaps, stored } = await j.audit()
    expect(scope_overlaps).toEqual([['few', 'sleep']])
    expect(stored.scope_overlaps).toMatchObject([{ only_one_applied: [`daily -> ${NOTE}`], scope_reason: 'content' }])
  })

  test('an empty text clears the block, with a warning', async () => {
    const j = await loopJournal()
    await j.compose('First.')
    expect((await j.compose('')).json.warnings).toEqual([expect.stringContaining('now empty')])
    expect(j.read(NOTE)).not.toContain('First.')
  })

  test('--expect refuses a block that changed since it was read', async () => {
    const j = await loopJournal()
    const { hash } = (await j.compose('First.')).json
    expect((await j.compose('Second.', ['--expect', hash])).code).toBe(0)
    expect((await j.compose('Third.', ['--expect', hash])).json.error.code).toBe('conflict')
    expect(j.read(NOTE)).toContain('Second.')
  })
})

test('a retired rule is no longer enforced, and the one before it does not come back', async () => {
  const j = await loopJournal()
  await j.teach('Shorter.')
  await j.teach('Two sentences.', TWO_SENTENCES)
  expect(await j.ok(['rules', 'retire', 'two', '--reason', 'too terse'])).toMatchObject({ version: 12 })
  expect(await active(j)).toEqual([])
  expect((await j.compose('One. Two. Three.')).code).toBe(0)
  expect((await j.run(['rules', 'retire', 'two', '--reason', 'again'])).code).toBe(2)
  expect((await j.run(['rules', 'why', 'twoo'])).stderr).toContain('did you mean "two"')
})

test("rules why tells a rule's story on one screen", async () => {
  const j = await loopJournal()
  await j.teach('Shorter.', { rule_id: 'vague' })
  const { id } = await j.ask()
  const { added } = await j.ok(['question', 'answer', id, 'Bored. Two sentences will do.'])
  await j.decide(added[0], [TWO_SENTENCES, { scope: 'xp:length', check: { block: 'xp', max_words: 5 } }])
  await j.compose('A dull day.')
  await j.compose('Little.', [], 'xp')
  expect((await j.ok(['rules', 'why', 'two'])).applied).toEqual({ check: 1, quote: 0, claimed: 0 })
  const screen = await j.ok(['rules', 'why', 'two'], { terminal: 80 })
  for (const text of ['What slowed', 'Two sentences will do.', 'Will do.', 'vague', 'A dull day.'])
    expect(screen).toContain(text)
  expect(screen.split('\n').length).toBeLessThan(32)
})

describe('a rule that replaces another', () => {
  const AHEAD = '2026-03-16T09:00:00+00:00'

  test('wins over one that was dated ahead', async () => {
    const j = await loopJournal()
    await j.teach('Shorter.', { rule_id: 'ahead', expressed_at: AHEAD })
    j.now = '2026-03-15T21:00:00Z'
    await j.teach('Longer after all.', { rule_id: 'later' })
    expect(await active(j)).toEqual(['later'])
  })

  test('wins over one that is stored with a time ahead of its decision', async () => {
    const j = await loopJournal()
    await j.teach('Shorter.', { rule_id: 'ahead' })
    const book = JSON.parse(j.read('data/rules.json'))
    book.rules.at(-1).expressed_at = AHEAD
    j.write('data/rules.json', JSON.stringify(book))
    j.now = '2026-03-17T08:00:00Z'
    await j.teach('Longer after all.', { rule_id: 'later', expressed_at: '2026-03-15T21:00:00Z' })
    expect(await active(j)).toEqual(['later'])
  })

  test('inherits its check, unless the decision says null', async () => {
    const j = await loopJournal()
    await j.teach('No journeys.', { check: { block: 'narrative', must_not_contain: ['journey'] } })
    await j.teach('Say it more kindly.', { text: 'Please never write "journey".' })
    expect((await j.compose('What a journey.')).json.error.code).toBe('rule_broken')
    await j.teach('Journeys are fine.', { check: null })
    expect((await j.compose('What a journey.')).code).toBe(0)
  })
})
