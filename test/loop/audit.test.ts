import { describe, expect, test } from 'vitest'
import { loopJournal, NOTE } from './steps.ts'

const LATER = '2026-03-18T20:00:00Z'
const TEXT = 'A long meeting took the whole afternoon. 今天下午的会议开得实在太久了。'

describe('proof', () => {
  test('is a quote only for the whole block, five words or ten Chinese characters of an AI block', async () => {
    const j = await loopJournal()
    const decision = await j.teach('Please write far fewer words than this.')
    await j.compose(TEXT)
    await j.compose('Long day', [], 'headline')
    for (const [fields, proof] of [
      [{ after: 'Long day' }, 'quote'],
      [{ after: 'long meeting took\nthe whole' }, 'quote'],
      [{ after: 'meeting took the whole' }, 'claimed'],
      [{ after: '下午的会议开得实在太' }, 'quote'],
      [{ after: '下午的会议开得实在' }, 'claimed'],
      [{ after: { words: 3 }, quote: 'Long day' }, 'quote'],
      [{ after: TEXT, quote: 'Never written in any block here' }, 'claimed'],
      [{ after: 'Please write far fewer words than this.' }, 'claimed'],
      [{ after: '' }, 'claimed'],
      [{ after: TEXT, target: `${j.root}/${NOTE}#narrative` }, 'quote'],
      [{ after: TEXT, target: `the narrative in ${NOTE}.` }, 'quote'],
      [{ after: TEXT, target: '2026-03-15.md' }, 'quote'],
      [{ after: TEXT, target: '2026-03-15#narrative' }, 'quote'],
      [{ after: TEXT, target: `../journal/${NOTE}` }, 'claimed'],
      [{ after: TEXT, target: 'the evening mail' }, 'claimed'],
      [{ after: TEXT, target: 'data/rules.json' }, 'claimed'],
    ])
      expect([fields, (await j.claim(decision, fields)).json.receipt?.proof]).toEqual([fields, proof])
  })

  test('cannot be given by the agent, nor be had for a file that is not there', async () => {
    const j = await loopJournal()
    const decision = await j.teach('Shorter.')
    for (const target of ['journal/2026-01-01.md', './journal/2026-01-01.md#xp', 'gone/x.svg', 'journal/2026-01-01'])
      expect((await j.claim(decision, { target })).stderr).toContain('target: there is no')
    for (const fields of [{ proof: 'check' }, { decision_ids: [] }, { after: undefined }, { rule_version: 11 }])
      expect((await j.claim(decision, fields)).code).toBe(2)
    expect(j.records('usage')).toEqual([])
  })

  test('is missing too where a receipt names only the feedback, which settles no decision', async () => {
    const j = await loopJournal()
    const decision = await j.teach('Shorter.', { rule_id: 'short' })
    const { json } = await j.claim(decision, { decision_ids: [], feedback_ids: decision.feedback_ids })
    expect(json.warnings).toContainEqual(expect.stringContaining('decision_ids is empty'))
    expect(await j.audit()).toMatchObject({ claimed_only: ['short'], open: [expect.stringContaining(decision.id)] })
  })

  test('is counted apart, and a rule leaves the list of claims once it is proven', async () => {
    const j = await loopJournal()
    const decision = await j.teach('Shorter.', { rule_id: 'short' })
    await j.teach('No "user".', { scope: 'voice', check: { block: 'narrative', must_not_contain: ['user'] } })
    await j.compose(TEXT)
    await j.claim(decision)
    expect(await j.audit()).toMatchObject({ proof: { check: 1, quote: 0, claimed: 1 }, claimed_only: ['short'] })
    await j.claim(decision, { after: TEXT })
    expect(await j.audit()).toMatchObject({ proof: { check: 1, quote: 1, claimed: 1 }, claimed_only: [] })
  })
})

describe('the audit', () => {
  test('fails a decision that goes unused for two days, with exit 1 only under --strict, until it is pending', async () => {
    const j = await loopJournal()
    const decision = await j.teach('Shorter.')
    expect((await j.audit('--strict')).open).toHaveLength(1)
    j.now = LATER
    expect(await j.audit()).toMatchObject({ passed: false, broken: decision.feedback_ids })
    expect(await j.run(['audit', 'weekly', '--strict'])).toMatchObject({ code: 1, json: { passed: false } })
    await j.claim(decision, { status: 'no_match' })
    expect((await j.audit()).problems).toEqual([expect.stringContaining('only no_match')])
    await j.ok(['decision', 'pending', decision.id, '--reason', 'for travel days'])
    expect(await j.audit()).toMatchObject({ passed: true, open: [expect.stringContaining('for travel days')] })
    expect((await j.ok(['decision', 'list'])).decisions).toMatchObject([{ pending: { reason: 'for travel days' } }])
  })

  test('asks no receipt of a decision that was replaced, retired or made no rule', async () => {
    const j = await loopJournal()
    await j.teach('Shorter.')
    await j.teach('Longer.', { rule_id: 'long' })
    await j.decide(await j.say('Thanks.'), [])
    await j.ok(['rules', 'retire', 'long', '--reason', 'moot'])
    j.now = LATER
    const { passed, stored } = await j.audit()
    expect([passed, stored.decisions_without_receipt]).toEqual([true, []])
    expect(stored.chains.flatMap(({ closed }) => closed).join()).toMatch(/replaced.*replaced.*no rule/)
  })

  test('follows an answer that was edited', async () => {
    const j = await loopJournal()
    const { id } = await j.ask()
    j.type(`[${id}] tired`)
    await j.ingest()
    j.type(`[${id}] bored, really`)
    const { added } = await j.ingest()
    j.now = LATER
    expect((await j.audit()).broken).toEqual([id])
    await j.claim(await j.decide(added[0]))
    const { passed, stored } = await j.audit()
    expect([passed, stored.chains.length, stored.chains[0].feedback_ids.length]).toEqual([true, 1, 2])
  })

  test("dates ids and windows by the journal's zone", async () => {
    const j = await loopJournal({ timezone: 'Pacific/Auckland' })
    const decision = await j.teach('Shorter.')
    const { receipt } = (await j.claim(decision, { target: 'today' })).json
    expect([decision.id, receipt.id]).toEqual(['D-20260316-1', 'U-20260316-1'])
    for (const [day, count] of [
      ['15', 0],
      ['16', 1],
      ['22', 1],
      ['23', 0],
    ])
      expect((await j.audit('--as-of', `2026-03-${day}`)).proof.claimed).toBe(count)
  })

  test('takes the last word on a decision, and only an objection needs deciding', async () => {
    const j = await loopJournal()
    const { id } = await j.teach('Shorter.')
    expect((await j.audit()).stored.reactions.silence).toEqual([id])
    j.now = '2026-03-15T21:00:00Z'
    await j.say(`我同意${id}`)
    expect(await j.audit()).toMatchObject({ chains: 1, stored: { reactions: { approved: [{ decision_id: id }] } } })
    j.now = '2026-03-15T22:00:00Z'
    await j.say(`${id} is wrong after all`)
    j.rewrite('feedback', (records) => records.reverse())
    expect(await j.audit()).toMatchObject({ chains: 2, objected: [id] })
  })

  const first = (fields) => (records) => [{ ...records[0], ...fields }]

  test.each([
    ['feedback', () => [], 'which is not stored', true],
    ['decisions', () => [], 'has no decision record', true],
    ['decisions', first({ feedback_ids: [] }), 'cites no feedback', true],
    ['usage', () => [], 'no receipt for over 48 hours', true],
    ['usage', first({ verified_readback: false }), 'was not read back', true],
    ['usage', first({ recorded_at: '2026-03-15T19:00:00+00:00' }), 'is older than decision', false],
    ['usage', first({ rule_version: 9 }), 'used rules from before', false],
  ])('finds a fault in %s.jsonl (%#)', async (log, change, problem, alsoInValidate) => {
    const j = await loopJournal()
    const { added } = await j.ok(['question', 'answer', (await j.ask()).id, 'tired'])
    await j.claim(await j.decide(added[0]))
    j.now = LATER
    expect((await j.audit()).passed).toBe(true)
    j.rewrite(log, change)
    expect((await j.audit()).markdown).toContain(problem)
    expect((await j.run(['validate'])).json.problems.join().includes(problem)).toBe(alsoInValidate)
  })
})
