import { expect, test } from 'vitest'
import { findAssociations } from '../../src/features/findings/associations.ts'
import { criticalValue } from '../../src/features/findings/student.ts'
import { newJournal } from '../support/journal.ts'
import { recentDays, writeG, writeNotes, writeReadings } from './journal.ts'
import { rates, seeded, simulate } from './simulation.ts'

/** `describe(random, at)` gives a day's `text` and mood `P`; either may be missing. */
async function journalOf(count, describe, by = 'person') {
  const journal = await newJournal({ now: '2026-03-15T20:00:00Z' })
  const random = seeded(1)
  const days = recentDays(count).map((date, at) => ({ date, ...describe(random, at) }))
  writeNotes(journal, Object.fromEntries(days.flatMap(({ date, text }) => (text === undefined ? [] : [[date, text]]))))
  writeReadings(
    journal,
    days.flatMap(({ date, P }) => (P === undefined ? [] : { date, P, by })),
  )
  return { journal, days }
}

function runner(random) {
  const ran = random.uniform() < 0.4
  return {
    text: `A day. ${ran ? '#run' : ''} ${random.uniform() < 0.5 ? '#tea' : ''}`,
    P: 2 + Number(ran) + random.uniform(),
  }
}

test.each([
  [0.05, 1, 12.706],
  [0.05, 2, 4.303],
  [0.01, 25, 2.787],
  [0.001, 120, 3.373],
])('the t that leaves %f with %i degrees of freedom is the tabled %f', (probability, freedom, t) => {
  expect(criticalValue(probability, freedom)).toBeCloseTo(t, 3)
})

test('in simulated journals, false findings are rare and a planted one is found on its own day', () => {
  expect(rates(200).wrong).toBeLessThanOrEqual(0.05)
  for (const lag of [0, 1]) {
    const { found, wrong } = rates(60, { effect: 0.8, lag })
    expect(found).toBeGreaterThanOrEqual(0.8)
    expect(wrong).toBeLessThanOrEqual(0.05)
  }
})

test('a mood that never moves goes with nothing, nor does one mistyped amount', () => {
  const { mood, tags } = simulate(1)
  expect(findAssociations(new Map([...mood.keys()].map((day) => [day, 3.3])), tags).associations).toEqual([])
  const values = new Map([...mood.keys()].map((day) => [day, day === 90 ? 750 : 7 + (day % 3) / 2]))
  expect(findAssociations(new Map(mood).set(90, 8), [{ values }]).associations).toEqual([])
})

test('a finding has its effect, interval and days, and says what it rests on', async () => {
  const { journal, days } = await journalOf(60, runner)
  const result = await journal.ok(['findings'])
  const days_with = days.filter(({ text }) => text.includes('#run')).length
  expect(result).toMatchObject({ status: 'found', basis: 'self_report', comparisons: 4 })
  expect(result.findings).toMatchObject([{ name: 'run', when: 'same_day', days: 60, days_with }])
  const [{ effect, interval }] = result.findings
  expect([interval[0] < 1 && interval[1] > 1, Math.abs(effect - 1) < 0.2]).toEqual([true, true])
  expect((await journal.ok(['findings', '--from', '2026-03-01'])).message).toMatch(/^too few days: 14 days/)
})

test('an amount is compared by a round step, also with the next day', async () => {
  let steps = 8000
  const { journal } = await journalOf(60, (random) => {
    const P = 1 + steps / 4000 + random.uniform() / 2
    steps = Math.round(4000 + 8000 * random.uniform())
    return { text: `steps:: ${steps}`, P }
  })
  const { findings } = await journal.ok(['findings'])
  expect(findings).toMatchObject([{ name: 'steps', by: 'amount', when: 'next_day', per: 2000, days: 59 }])
  expect(findings[0].effect).toBeCloseTo(0.5, 1)
})

test('with no self-reports it rests on estimates, and says so', async () => {
  const { journal } = await journalOf(40, runner, 'estimate')
  expect(await journal.ok(['findings'])).toMatchObject({ basis: 'estimate', findings: [{ name: 'run' }] })
  expect((await journal.run(['findings'], { terminal: 200 })).stdout).toContain("the agent's estimates")
  expect((await journal.ok(['findings', '--basis', 'self_report'])).status).toBe('too_few_days')
})

test('a day with no note, or an empty one, is not a day without the habit', async () => {
  const { journal } = await journalOf(80, (random) =>
    random.uniform() < 0.5
      ? { text: '#run', P: 4 + random.uniform() }
      : { text: random.uniform() < 0.5 ? '\n' : undefined, P: 1 + random.uniform() },
  )
  expect(await journal.ok(['findings'])).toMatchObject({ status: 'too_few_days', too_few_days: [{ name: 'run' }] })
})

test('a G with a fill is never counted', async () => {
  const { journal, days } = await journalOf(60, runner)
  writeG(
    journal,
    days.map(({ date, P }, at) => ({ date, value: 2 * P, filled: at < 15 })),
  )
  expect((await journal.ok(['findings', '--measure', 'G'])).findings).toMatchObject([{ name: 'run', days: 45 }])
})
