import { describe, expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { fencesIn, runExamples } from './examples.ts'
import { DAY } from './operations.ts'

const bytesOf = ({ stdout, stderr }) => Buffer.byteLength(stdout + stderr)
const assigned = (j, task) => j.run(['prompt', task, '--with-context'])
const times = (text, part) => text.split(part).length - 1

/** Does what a prompt's examples say. The pending feedback takes the place of the example's. */
async function follow(j, { prompt, context }) {
  const ids = context?.pending_feedback?.map(({ id }) => id)
  const decide = { command: 'decide', input: { feedback_ids: ids, decision_text: 'Noted.', value_source: 'user' } }
  const settling = `"operations": [${ids ? `${JSON.stringify(decide)},` : ''}`
  await runExamples(j, prompt.replace('"operations": [', settling).replace(/^.*"usage add".*\n/m, ''))
}

describe.each(['en', 'zh'])('in %s', (language) => {
  test('daily comes in 14 KB, with the words and each rule once', async () => {
    const j = await newJournal({ demo: true, language })
    const given = await assigned(j, 'daily')
    const raw = await j.ok(['prompt', 'daily', '--with-context', '--raw'])
    expect(bytesOf(given)).toBeLessThanOrEqual(14_000)
    const whole = await j.ok(['note', 'context'])
    expect(whole.rules.length).toBeGreaterThan(9)
    for (const text of [...whole.rules.map((rule) => rule.text), ...whole.scales.pad]) expect(times(raw, text)).toBe(1)
    expect(given.json.context.days[0].words).toContain(whole.days[0].words[0].text)
    expect(JSON.parse(fencesIn(raw).at(-1).body)).toEqual(given.json.context)
  })

  test("a day's four tasks take at most 10 calls and 30 KB", async () => {
    const j = await newJournal({ demo: true, language })
    const [calls, run] = [[], j.run]
    j.run = async (...call) => calls[calls.push(await run(...call)) - 1]
    for (const task of ['calibrate', 'feedback', 'daily', 'g']) await follow(j, (await assigned(j, task)).json)
    expect(calls.filter(({ json }) => json.commands)).toHaveLength(3)
    expect(calls.length).toBeLessThanOrEqual(10)
    expect(calls.reduce((sum, call) => sum + bytesOf(call), 0)).toBeLessThanOrEqual(30_000)
  })

  test.each(['calibrate', 'feedback', 'daily', 'g'])('%s with nothing to do says so in under 1 KB', async (task) => {
    const j = await newJournal({ language })
    await j.ok(['note', 'add', '--private', 'Only for me.'])
    const given = await assigned(j, task)
    expect([given.json.nothing_to_do, bytesOf(given) < 1000]).toEqual([true, true])
    expect(await runExamples(j, given.json.prompt)).toHaveLength(task === 'calibrate' ? 1 : 0)
  })

  test('two weeks of context are not cut by a host', async () => {
    const j = await newJournal({ demo: true, language })
    const given = await j.run(['note', 'context', '--days', '14'])
    expect([given.json.days.length, given.json.omitted]).toEqual([14, null])
    expect(bytesOf(given)).toBeLessThanOrEqual(28_000)
    for (const day of ['03', '04']) j.write(`journal/2026-03-${day}.md`, '很长的一天。'.repeat(600))
    const cut = await j.run(['note', 'context', '--days', '14'])
    expect([bytesOf(cut) <= 28_000, cut.json.omitted.to]).toEqual([true, '2026-03-04'])
  })
})

test('feedback that was only typed is stored first, and the revision goes stale once the person writes', async () => {
  const j = await newJournal()
  j.write(`journal/${DAY}.md`, '<!-- trace:user:journal -->\nA walk.\n\n<!-- trace:user:feedback -->\nBe plain.\n')
  expect((await assigned(j, 'feedback')).json.context.pending_feedback).toMatchObject([{ text: 'Be plain.' }])
  const { prompt } = (await assigned(j, 'daily')).json
  await j.ok(['note', 'add', 'Then it rained.'])
  await expect(runExamples(j, prompt)).rejects.toThrow(/exited 2.*revision/s)
})

test('long days are left out oldest first, and private words always, even for the person', async () => {
  const j = await newJournal()
  for (const day of ['12', '13', '14', '15'])
    j.write(`journal/2026-03-${day}.md`, `${'很长的一天。'.repeat(300)}\n\nThe safe code is zebra. #private\n`)
  const raw = await j.ok(['prompt', 'calibrate', '--with-context', '--raw', '--show-private'])
  const { days, omitted } = JSON.parse(fencesIn(raw).at(-1).body)
  expect([days.map(({ date }) => date), omitted]).toEqual([['2026-03-14', DAY], expect.stringContaining('2026-03-13')])
  expect([Buffer.byteLength(raw) < 24_000, raw.includes('zebra')]).toEqual([true, false])
})

test('batch --brief returns the new ids, the warnings and whole reads', async () => {
  const j = await newJournal()
  await j.ok(['pad', 'log', '4', '--at', '09:00'])
  await j.ok(['note', 'write', DAY, 'xp', '-'], { stdin: 'Something.' })
  const point = {
    date: DAY,
    slot: 'noon',
    P: 2,
    A: 3,
    D: 3,
    provenance: 'model_inference',
    source: 'x',
    confidence: 'low',
  }
  const operations = [
    { command: 'pad add', input: { points: [point] } },
    { command: 'note write', input: { date: DAY, block: 'xp', text: '' } },
    { command: 'pad list' },
  ]
  const { results, warnings } = await j.ok(['batch', '-', '--brief'], { stdin: { operations } })
  expect(results).toEqual([{ ids: ['PAD-20260315-2'] }, {}, { readings: [expect.anything(), expect.anything()] }])
  expect(warnings).toEqual([expect.stringContaining('is now empty')])
})
