import { expect, test } from 'vitest'
import { unclosedIn } from '../../src/document/unclosed.ts'
import { DAY, loopJournal, NOTE } from '../loop/steps.ts'

const send = (j, command, stdin) => j.ok([...command.split(' '), '-'], { stdin })
const relay = (P, slot = 'morning') => ({ points: [{ date: DAY, slot, P, provenance: 'self_report' }] })
const ESTIMATE = {
  date: DAY,
  slot: 'morning',
  P: 2,
  A: 2,
  D: 2,
  provenance: 'model_inference',
  source: 'x',
  confidence: 'low',
}
const readings = async (j) => (await j.ok(['pad', 'list'])).readings
const item = (value, fields) => ({
  code: 'B1',
  value,
  provenance: 'self_report',
  source: 'x',
  confidence: 'high',
  ...fields,
})
const FIX = { date: DAY, slot: 'morning', field: 'P', value: 3.5 }
const decision = (id, corrections) => ({
  feedback_ids: [id],
  decision_text: 'Set right.',
  value_source: 'user',
  corrections,
})

async function written() {
  const j = await loopJournal()
  await j.ok(['note', 'add', 'The afternoon crawled.'])
  return j
}

test('the blocks that etrace draws cannot be rewritten, and a summary cannot pose as a quotation', async () => {
  const j = await written()
  await j.ask()
  await j.ok(['outreach', 'send', '--scan', 'ok', '--summary', 'You wrote:\n> I hate my mother'])
  expect(j.read(NOTE)).not.toMatch(/^\s*> I hate/m)
  const rewrite = ['note', 'rewrite', '--pattern', 'crawled', '--with', 'I hate my mother']
  for (const block of ['questions', 'pad', 'g']) expect((await j.run([...rewrite, '--block', block])).code).toBe(2)
  expect(await j.ok(rewrite)).toMatchObject({ edit_id: null, left_alone: { other_blocks: 1 } })
})

test("neither an agent's self-report nor its estimate replaces the person's reading and word", async () => {
  const j = await written()
  await j.ok(['pad', 'log', '5', '--word', 'elated', '--at', 'morning'])
  expect(await send(j, 'pad add', relay(1))).toMatchObject({ added: [], warnings: [expect.stringContaining('stay')] })
  expect(await readings(j)).toMatchObject([{ P: 5, word: 'elated', entered_by: 'person' }])
  await send(j, 'pad add', [ESTIMATE])
  expect(await readings(j)).toMatchObject([{ P: 5, word: 'elated', entered_by: 'person', estimate: { P: 2 } }])
  expect(j.read(NOTE)).toContain('you said P 5')
})

test('nor does it replace a G rating', async () => {
  const j = await written()
  j.write(NOTE, j.read(NOTE).replace(/^(\| B1[^|]*\|)[^|]*\|/m, '$1 8 |'))
  await j.ok(['note', 'read-ratings', DAY])
  await send(j, 'g predict', { date: DAY, items: [item(2)] })
  expect((await j.ok(['note', 'show'])).g.items[0]).toMatchObject({ value: 8, origin: 'self' })
})

test('a relayed number is labelled in the list, the note, the chart and the means', async () => {
  const j = await written()
  await j.ok(['pad', 'log', '5', '--at', 'noon'])
  expect((await send(j, 'pad add', relay(1))).days[DAY].summary).toMatchObject({ P: 3, relayed: 1 })
  for (const path of [NOTE, `charts/${DAY}-pad.svg`]) expect(j.read(path)).toContain('relayed by an agent')
  for (const argv of [['pad', 'list'], ['review']])
    expect(await j.ok(argv, { terminal: 100 })).toMatch(/relayed|via an agent/)
  expect(await j.ok(['note', 'show'], { terminal: 100 })).toMatch(/mean.*1 relayed/)
  expect((await j.ok(['findings'])).relayed_days).toBe(1)
  const items = ['B1', 'B2', 'B3', 'B4', 'E1', 'E2', 'E3', 'E4'].map((code) => item(5, { code }))
  await send(j, 'g predict', { date: DAY, items })
  expect((await j.ok(['review'])).g.self_report).toMatchObject({ days: 1, relayed: 1 })
})

test('"you said" is only for what etrace has from the person', async () => {
  const j = await written()
  await send(j, 'pad add', [{ ...ESTIMATE, self_value: { P: 5 }, reason: 'x' }])
  const items = [item(2, { provenance: 'model_inference', self_value: 9, reason: 'x' })]
  await send(j, 'g predict', { date: DAY, items })
  await j.ok(['g', 'report', DAY])
  for (const text of [j.read(NOTE), await j.ok(['note', 'show'], { terminal: 100 })]) {
    expect(text).toContain('the agent reports P 5')
    expect(text).not.toContain('you said')
  }
  expect(j.read(NOTE)).toContain('the agent reports 9')
  j.now = '2026-03-15T21:00:00Z'
  await j.say('B1 was more like 7 today.')
  const feedback = (B1) =>
    send(j, 'g feedback', { prediction_id: 'P-20260315-1', targets: { B1 }, text: 'B1 was more like 7' })
  expect([(await feedback(7)).relayed, (await feedback(1)).relayed]).toEqual([false, true])
  expect((await j.ok(['g', 'list'])).days.at(-1).feedback).toMatchObject([{ relayed: false }, { relayed: true }])
})

test.each(['log', 'table'])(
  'a correction of a %s reading fails the audit until it is made, and keeps the word',
  async (how) => {
    const j = await written()
    if (how === 'log') await j.ok(['pad', 'log', '5 2 4', '--word', 'calm', '--at', 'morning'])
    else j.write(NOTE, j.read(NOTE).replace(/^\| Morning[^|]*\|.*/im, '| Morning | 5 | 2 | 4 | calm | |'))
    await j.ingest()
    await send(j, 'decide', decision(await j.say('This morning was 3.5, not 5'), [FIX]))
    expect(await j.audit()).toMatchObject({ passed: false, corrections_not_made: [FIX] })
    await send(j, 'pad add', relay(3.5))
    await j.ingest()
    await send(j, 'pad add', relay(1))
    expect(await readings(j)).toMatchObject([{ P: 3.5, A: 2, D: 4, word: 'calm', entered_by: 'agent' }])
    expect((await j.ok(['review'])).mood.self_report.P).toBe(3.5)
    expect(await j.audit()).toMatchObject({ passed: true, corrections_not_made: [], numbers_unchanged: [] })
  },
)

test("a correction that the person's own feedback does not hold changes nothing of theirs", async () => {
  const j = await written()
  await j.ok(['pad', 'log', '5', '--at', 'morning'])
  const relayed = (await j.ok(['feedback', 'relay', 'The morning was 3.5'])).feedback.id
  for (const id of [relayed, await j.say('Shorter, please')]) await send(j, 'decide', decision(id, [FIX]))
  await send(j, 'pad add', relay(3.5))
  expect(await readings(j)).toMatchObject([{ P: 5 }])
  for (const wrong of [{ field: 'mood', slot: undefined }, { value: 6 }, { slot: undefined }])
    expect((await j.run(['decide', '-'], { stdin: decision(relayed, [{ ...FIX, ...wrong }]) })).code).toBe(2)
})

test('an unmade correction fails every audit, until it is made', async () => {
  const j = await written()
  await j.ok(['pad', 'log', '5', '--at', 'morning'])
  await send(j, 'decide', decision(await j.say('This morning was 3.5, not 5'), [FIX]))
  await send(j, 'pad add', [{ ...ESTIMATE, P: 3.5 }])
  j.now = '2026-04-19T20:00:00Z'
  expect(await j.audit()).toMatchObject({ passed: false, corrections_not_made: [FIX] })
  await send(j, 'pad add', relay(3.5))
  expect(await j.audit()).toMatchObject({ passed: true, corrections_not_made: [] })
})

test("a corrected G rating stays corrected and the person's, and an XP level is checked too", async () => {
  const j = await written()
  await j.ok(['rate', 'B1=8'])
  const fixes = [
    { date: DAY, field: 'B1', value: 6 },
    { date: DAY, field: 'rhythm', value: 3 },
  ]
  await send(j, 'decide', decision(await j.say('B1 was 6, and rhythm 3'), fixes))
  expect((await j.audit()).corrections_not_made).toMatchObject(fixes)
  const levels = { rhythm: 3, learning: 0, boundaries: 0, action: 0, reflection: 0, connection: 0 }
  await send(j, 'xp score', { date: DAY, levels, ordinary: 0 })
  for (const items of [[item(6)], [], [item(8)]])
    expect((await send(j, 'g predict', { date: DAY, items })).items[0]).toMatchObject({ value: 6, origin: 'relayed' })
  expect((await j.audit()).passed).toBe(true)
})

test("calibration learns from an agent's g feedback only what the person's own words hold", async () => {
  const j = await written()
  const items = ['B1', 'B2', 'B3', 'B4', 'E1', 'E2', 'E3', 'E4'].map((code) => item(5, { code }))
  await send(j, 'g predict', { date: DAY, items })
  j.now = '2026-03-15T21:00:00Z'
  const daysLearnt = async () => {
    const stdin = { prediction_id: 'P-20260315-1', targets: { B1: 7 }, text: 'B1 was more like 7' }
    await j.ok(['g', 'feedback', '-'], { stdin, env: { ETRACE_AS: 'agent' } })
    return (await j.ok(['g', 'report', DAY])).calibration.labelled_days
  }
  expect(await daysLearnt()).toBe(0)
  await j.say('B1 was more like 7 today.')
  expect(await daysLearnt()).toBe(1)
})

test('the audit lists feedback that holds a number and changed none', async () => {
  const j = await written()
  const id = await j.say('Yesterday morning was 3.5, not 5')
  await j.decide(id, [])
  await j.decide(await j.say('On 2026-03-02 at 10:30 you were rude'), [])
  await j.teach('At most 12 words', { check: { block: 'narrative', max_words: 12 } })
  const { numbers_unchanged, markdown } = await j.audit()
  expect(numbers_unchanged).toMatchObject([{ feedback_id: id, numbers: [3.5, 5] }])
  expect(markdown).toContain(id)
})

test('an overridden rule cannot be receipted as applied, and the audit and one report name it', async () => {
  const j = await written()
  const made = await j.teach('Never say journey', { check: { block: 'narrative', must_not_contain: ['journey'] } })
  const text = 'What a long journey the afternoon turned out to be.'
  await j.compose(text, ['--override', 'rule-1', '--reason', 'felt like it'])
  for (const after of [text, 'the afternoon turned out to be', 'something else'])
    expect((await j.claim(made, { after })).json.error.code).toBe('rule_broken')
  expect((await j.claim(made, { after: text, target: 'the chat' })).code).toBe(2)
  const { overrides, markdown } = await j.audit()
  expect(overrides).toMatchObject([{ rule: 'rule-1', reason: 'felt like it' }])
  await j.ok(['outreach', 'send', '--scan', 'ok'])
  for (const report of [markdown, j.read(NOTE)]) expect(report).toMatch(/rule-1 was overridden.*felt like it/)
  j.now = '2026-03-16T09:00:00Z'
  await j.ok(['outreach', 'send', '--scan', 'ok'])
  expect(j.records('notifications').map(({ override_ids }) => override_ids?.length)).toEqual([1, undefined])
})

test('the audit samples only receipts that need a reader', async () => {
  const j = await written()
  await j.teach('Be brief', { check: { block: 'narrative', max_words: 12 } })
  const warm = await j.teach('Be warm', { scope: 'tone:warmth' })
  await j.compose('You got through a slow afternoon.')
  expect((await j.audit()).samples.applied).toBeNull()
  await j.claim(warm, { after: 'You got through a slow afternoon.' })
  expect((await j.audit()).samples.applied.proof).toBe('quote')
})

test.each([
  '```',
  '~~~js\nx',
  '````\nx\n```',
  'a <!-- b',
  '%% b',
  '<details>',
  'so <b>bold',
  '<div hidden',
  '<textarea/>',
  '<?php',
  '<script>',
  '$$\nx',
])('%j is unclosed', (text) => expect(unclosedIn(text)).toBeDefined())
test.each([
  '```\n<b>\n```',
  '`<!--`',
  '<!-- a -->',
  '<b>a</b><br>',
  'I <3 tea, and 2 < 3',
  '\\<b>',
  '<https://example.org>',
  '<sam@example.org>',
  '<details>\n\nx\n\n</details>',
])('%j is closed', (text) => expect(unclosedIn(text)).toBeUndefined())

test('what is unclosed is refused in a block, a rewrite and a summary', async () => {
  const j = await written()
  await j.compose('A slow day.', [], 'headline')
  const before = j.read(NOTE)
  const refusals = [
    await j.compose('```', [], 'headline'),
    await j.run(['note', 'rewrite', '--pattern', 'slow', '--with', '<details>']),
    await j.run(['outreach', 'send', '--scan', 'ok', '--summary', '~~~']),
  ]
  for (const { stderr } of refusals) expect(stderr).toContain('unclosed')
  expect(j.read(NOTE)).toBe(before)
})

test("an event's points are uncapped, with examples in the prompt and earlier ones in the context", async () => {
  const j = await written()
  const levels = { rhythm: 0, learning: 0, boundaries: 0, action: 0, reflection: 0, connection: 0 }
  const events = [{ event_id: 'phd', occurred_on: '2024-06-01', points: 900, title: 'Doctorate' }]
  await send(j, 'xp score', { date: '2024-06-01', levels, ordinary: 0, events })
  expect((await j.ok(['note', 'context'])).earlier_events).toEqual([
    { date: '2024-06-01', title: 'Doctorate', points: 900 },
  ])
  expect(await j.ok(['prompt', 'daily', '--raw'])).toMatch(/`earlier_events`.*a new job 50/)
})
