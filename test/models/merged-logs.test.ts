/** Two copies of a journal are written to apart, and their logs are then joined in either order. */
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { refillAround } from '../../src/features/g/g-fill.ts'
import { redrawCharts } from '../../src/services/sync/charts.ts'
import { newJournal } from '../support/journal.ts'
import { contextOf, DAY, estimate, fillRow, gDays, item, jsonl, NOTE, padAdd, predict, readings } from './inputs.ts'

async function merged(base, earlier, later) {
  const a = await newJournal()
  await base(a)
  const b = a.copy()
  a.now = '2026-03-15T21:00:00Z'
  b.now = '2026-03-15T22:00:00Z'
  const logs = ['pad', 'xp', 'g', 'predictions']
  const shared = new Set(logs.flatMap((log) => a.records(log).map(({ id }) => id)))
  await earlier(a)
  await later(b)
  const suffixed = (record) =>
    JSON.parse(JSON.stringify(record).replace(/\b[A-Z]+-\d{8}-r?\d+/g, (id) => (shared.has(id) ? id : `${id}-kqzw`)))
  for (const log of logs) {
    const records = [
      ...a.records(log),
      ...b
        .records(log)
        .filter(({ id }) => !shared.has(id))
        .map(suffixed),
    ]
    a.write(`data/${log}.jsonl`, jsonl(records))
    b.write(`data/${log}.jsonl`, jsonl(records.toReversed()))
  }
  a.now = b.now = '2026-03-15T23:00:00Z'
  return [a, b]
}

const nothing = () => {}
const log = (P) => (j) => j.ok(['pad', 'log', P, '--at', 'noon'])
const guess = (P) => (j) => padAdd(j, estimate('noon', P, 3, 3))
const remove = (j) => j.ok(['pad', 'remove', '--last'])

test.each([
  ['the later estimate', nothing, guess(1), guess(2), [2]],
  ['the later self-report', log('3'), log('1'), log('2'), [2]],
  ['a self-report over a later estimate', guess(3), log('1'), guess(2), [1]],
  ['a self-report that an estimate saw', log('3'), nothing, guess(2), [3]],
  ['a reading that the removal had not seen', log('3'), log('1'), remove, [1]],
  ['a removal', log('3'), remove, nothing, []],
])('mood: %s stands', async (_, base, earlier, later, expected) => {
  for (const j of await merged(base, earlier, later)) expect((await readings(j)).map(({ P }) => P)).toEqual(expected)
})

test('mood: a rival that lost does not come back', async () => {
  const [a, b] = await merged(nothing, log('1'), log('2'))
  await guess(5)(a)
  await remove(b)
  expect([await readings(a), await readings(b)]).toMatchObject([[{ P: 2, estimate: { P: 5 } }], []])
})

test('XP: the later score stands, though the other has the higher revision', async () => {
  const levels = { rhythm: 0, learning: 0, boundaries: 0, action: 0, reflection: 0, connection: 0 }
  const score = (j, ordinary) => j.ok(['xp', 'score', '-'], { stdin: { date: DAY, levels, ordinary } })
  const twice = (j) => score(j, 1).then(() => score(j, 2))
  for (const j of await merged(nothing, twice, (b) => score(b, 3))) expect((await j.ok(['xp', 'list'])).total).toBe(3)
})

const submit = (value) => (j) => predict(j, DAY, [item('B1', value)])
const causeRefill = (j) => predict(j, 'yesterday', [item('E1', 9)])
const rate = (value) => (j) => {
  fillRow(j, 'B1', value)
  return j.ok(['note', 'read-ratings'])
}

test.each([
  ['the later submission', nothing, submit(1), submit(2), 2],
  ['a submission over a later refill', submit(3), submit(1), causeRefill, 1],
  ['a self-report over a later estimate', submit(3), rate(1), submit(2), 1],
  ['the later self-report', nothing, rate(1), rate(2), 2],
  ['a self-report that an estimate saw, over a later refill', rate(3), submit(1), causeRefill, 3],
])('G: %s stands', async (_, base, earlier, later, expected) => {
  for (const j of await merged(base, earlier, later)) {
    // Only the logs were joined, and one side's table would speak for itself.
    rmSync(join(j.root, NOTE))
    expect((await gDays(j)).at(-1).items[0].value).toBe(expected)
    await submit(8)(j)
    const { value, estimate = value } = (await gDays(j)).at(-1).items[0]
    expect(estimate).toBe(8)
  }
})

test('fills and charts are brought up to date, alike on both sides and only once', async () => {
  const base = async (j) => {
    for (const date of ['2026-03-11', '2026-03-13', '2026-03-14'])
      await predict(j, date, date < '2026-03-12' ? [item('B1', 2)] : [])
    await j.ok(['g', 'chart'])
    await guess(3)(j)
  }
  const mend = (j) =>
    contextOf(j).mutate((tx) => {
      const refilled = refillAround(tx, ['2026-03-12', DAY])
      return { refilled, drawn: redrawCharts(tx, { pad: [DAY], g: [DAY, ...refilled] }) }
    })
  const earlier = (j) => predict(j, '2026-03-12', [item('B1', 4)]).then(() => log('1')(j))
  const [a, b] = await merged(base, earlier, submit(10))
  const drawn = [`charts/${DAY}-pad.svg`, `charts/${DAY}-g-30d.svg`]
  for (const j of [a, b]) {
    expect(mend(j)).toEqual({ refilled: ['2026-03-13', '2026-03-14'], drawn })
    expect((await gDays(j)).map(({ items }) => items[0].value)).toEqual([2, 4, 6, 8, 10])
    expect(j.read(NOTE)).toContain('| noon | 1 |')
    expect(mend(j).refilled).toEqual([])
  }
  expect(drawn.map(a.read)).toEqual(drawn.map(b.read))
})
