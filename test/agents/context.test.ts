import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { batch, DAY, NOTE, reading, write } from './operations.ts'

test('one call gives the words, ratings, readings, rules, questions and feedback', async () => {
  const j = await newJournal({ demo: true })
  j.write(NOTE, j.read(NOTE).replace('| Morning |  |', '| Morning | 3,5 |'))
  const before = j.snapshot()
  const context = await j.ok(['note', 'context'])
  const [day] = context.days
  expect(day.words[0].text).toContain('Gave back the recipe book.')
  expect(day.self_ratings.pad).toMatchObject([{ slot: 'morning', P: 3.5 }])
  expect(day.readings.map(({ provenance }) => provenance)).toContain('self_report')
  expect(context.rules.find(({ id }) => id === 'short-headline').check).toEqual({ block: 'headline', max_words: 8 })
  expect(context.open_questions.map(({ id }) => id)).toEqual(['Q-20260315-1'])
  expect(context.pending_feedback.map(({ text }) => text)).toEqual([
    'Leave the weather out of headlines.',
    'Go easy on the adjectives.',
  ])
  expect(context.booked_events.map(({ event_id }) => event_id)).toContain('first-commission')
  expect(j.snapshot()).toEqual(before)
})

test('it says what is missing, and makes no note', async () => {
  const j = await newJournal()
  await batch(j, [reading(), write('headline', 'Lunch')])
  const rest = ['xp score', 'g prediction', 'xp block', 'narrative']
  expect((await j.ok(['note', 'context'])).missing).toEqual(['morning reading', 'afternoon reading', ...rest])
  expect((await j.ok(['note', 'context', 'yesterday'])).missing[0]).toBe('note')
  expect(j.exists('journal/2026-03-14.md')).toBe(false)
})

test("a block's hash is good for one write", async () => {
  const j = await newJournal()
  const { hash } = (await j.ok(['note', 'context'])).days[0].blocks.headline
  const writeOver = (stdin) => j.run(['note', 'write', DAY, 'headline', '-', '--expect', hash], { stdin })
  expect([(await writeOver('First')).code, (await writeOver('Second')).code]).toEqual([0, 2])
})

test('over the budget the oldest days go, no rule does, and the named command gets the rest', async () => {
  const j = await newJournal({ demo: true })
  const datesOf = ({ days }) => days.map(({ date }) => date)
  const whole = await j.ok(['note', 'context', '--days', '14'])
  expect(whole.omitted).toBeNull()
  for (const budget of [9000, 14_000, 20_000]) {
    const { json, stdout } = await j.run(['note', 'context', '--days', '14', '--budget', String(budget)])
    expect(stdout.length).toBeLessThanOrEqual(budget)
    expect(json.rules).toEqual(whole.rules)
    const rest = await j.ok(json.omitted.command.split(' ').slice(1))
    expect([...datesOf(rest), ...datesOf(json)]).toEqual(datesOf(whole))
  }
  const least = await j.ok(['note', 'context', '--budget', '1'])
  expect([datesOf(least), least.rules, least.scales]).toEqual([[DAY], whole.rules, null])
  expect(least.warnings[0]).toContain('over the budget')
})
