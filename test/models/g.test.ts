import fc from 'fast-check'
import { expect, test } from 'vitest'
import { gScores } from '../../src/features/g/g.ts'
import { contextOn } from '../support/context.ts'
import { newJournal } from '../support/journal.ts'
import { allItems, CODES, DAY, dayAfter, gDays, item, NOTE, predict, refused } from './inputs.ts'

test('scores are weighted sums, shown rounded as on paper', async () => {
  const j = await newJournal()
  const result = await predict(j, DAY, allItems([6, 7, 5, 4, 8, 6, 5, 7]))
  expect([result.B, result.E, result.G].map((value) => value.toFixed(9))).toEqual([
    '5.460000000',
    '6.360000000',
    '5.910000000',
  ])
  await predict(j, DAY, allItems([3, 3, 5, 10, 9, 1, 5, 0]))
  const { text, prediction } = await j.ok(['g', 'report'])
  expect([prediction, text.includes('· G 4.5\n'), j.read(NOTE).includes(text)]).toEqual(['P-20260315-2', true, true])
})

test('a prediction stays frozen while its day is refilled', async () => {
  const j = await newJournal()
  await predict(j, '2026-03-01', [item('B1', 2)])
  const frozen = await predict(j, '2026-03-02', [])
  await predict(j, '2026-03-05', [item('B1', 10)])
  expect((await gDays(j))[1]).toMatchObject({ revision: 2, items: { 0: { value: 4, provenance: 'gap_fill' } } })
  expect(await j.ok(['g', 'report', '2026-03-02'])).toMatchObject({ G: frozen.G, items: { 0: { value: 2 } } })
  expect(frozen.training_eligible).toBe(false)
})

test('resubmitting part of a day names the items that become fills', async () => {
  const j = await newJournal()
  await predict(j, DAY, [item('B1', 2), item('B2', 3), item('E4', 4)])
  const { warnings, filled } = await predict(j, DAY, [item('B2', 3)])
  expect([warnings.length, warnings[0].includes('B1, E4: left out, so now filled'), filled.length]).toEqual([
    1,
    true,
    7,
  ])
})

test('bad items and bad feedback are refused', async () => {
  const j = await newJournal()
  const items = [item('B1', 11), item('B1', 5, { self_value: 7 }), item('B2', 5, { provenance: 'gap_fill' })]
  expect((await refused(j, ['g', 'predict', '-'], { date: DAY, items })).sort()).toEqual(
    ['[0].value', '[1].code', '[1].reason', '[2].provenance'].map((field) => `items${field}`),
  )
  const { prediction: prediction_id } = await predict(j, DAY, [], { now: '2026-03-15T19:00:00Z' })
  const feedback = (fields) => refused(j, ['g', 'feedback', '-'], { prediction_id, ...fields })
  expect(await feedback({ text: ' ' })).toEqual(['targets'])
  expect(await feedback({ targets: { G: 11, B5: 1 } })).toEqual(['targets.G', 'targets.B5'])
  expect(await feedback({ text: 'no', expressed_at: '2026-03-15T20:00:00+01:00' })).toEqual(['expressed_at'])
  expect(await feedback({ text: 'no', expressed_at: '2026-03-15T20:00:01Z' })).toEqual(['expressed_at'])
  expect(await feedback({ text: 'no', prediction_id: 'P-20260315-9' })).toEqual(['prediction_id'])
})

test("a self-report that differs from the person's number is shown as an estimate", async () => {
  const j = await newJournal()
  const changed = item('B1', 3, { provenance: 'self_report', self_value: 9, reason: 'it reads worse' })
  expect((await predict(j, DAY, [changed])).items[0]).toMatchObject({ origin: 'estimate', self_value: 9 })
  expect((await j.ok(['g', 'report'])).text).toMatch(/B1 .*\| 3\.0 \| model_inference \(.* 9\)/)
  expect((await predict(j, DAY, [item('B1', 4)])).items[0].self_value).toBe(9)
})

test('the chart needs three days, hollows fills and breaks at a long gap', async () => {
  const j = await newJournal()
  for (const date of ['2026-02-20', '2026-02-21']) await predict(j, date, allItems(Array(8).fill(0)))
  expect(await refused(j, ['g', 'chart'])).toEqual(['days'])
  await predict(j, '2026-03-14', allItems(Array(8).fill(10)))
  await predict(j, DAY, allItems(Array(8).fill(10)).slice(1))
  expect(await j.ok(['g', 'chart'])).toMatchObject({ days: 4, points: { G: 4 }, filled: [DAY] })
  const svg = j.read(`charts/${DAY}-g-30d.svg`)
  expect([svg.match(/class="mark fill"/g).length, svg.match(/data-line="G"/g).length]).toEqual([2, 2])
})

/** Every day's eight values, from the real ones alone. */
function fromScratch(real: Map<number, Record<string, number>>) {
  const days = [...real.keys()].sort((a, b) => a - b)
  return days.map((day) =>
    CODES.map((code) => {
      const at = (other) => real.get(other)[code]
      if (at(day) !== undefined) return [at(day).toFixed(9), 'model_inference']
      const known = days.filter((other) => at(other) !== undefined)
      const [left, right] = [known.findLast((other) => other < day), known.find((other) => other > day)]
      if (left === undefined) return ['5.000000000', 'scale_prior']
      if (right === undefined) return [at(left).toFixed(9), 'continuity_carry_forward']
      return [((at(left) * (right - day) + at(right) * (day - left)) / (right - left)).toFixed(9), 'historical_bridge']
    }),
  )
}

test('gap fill, step by step and with old days revised, equals a computation from scratch', async () => {
  const values = fc.dictionary(fc.constantFrom('B1', 'B2', 'E4'), fc.nat(10), { maxKeys: 2 })
  const steps = fc.array(fc.tuple(fc.constantFrom(0, 1, 2, 30, 31, 45, 100, 101, 400), values), {
    minLength: 14,
    maxLength: 14,
  })
  const holds = async (submissions) => {
    const j = await newJournal()
    const real = new Map()
    for (const [day, given] of submissions) {
      real.set(day, given)
      await predict(
        j,
        dayAfter('2025-01-01', day),
        Object.entries(given).map(([code, value]) => item(code, value)),
      )
      const current = [...new Map(j.records('g').map((record) => [record.date, record.items]))].sort()
      const stored = current.map(([, items]) => items.map((it) => [it.value.toFixed(9), it.method ?? it.provenance]))
      expect(stored).toEqual(fromScratch(real))
    }
  }
  await fc.assert(fc.asyncProperty(steps, holds), { seed: 3, numRuns: 8 })
})

test('a self-report that a later submission leaves out stays, and is never filled', async () => {
  const j = await newJournal()
  const said = (code) => item(code, 1, { provenance: 'self_report' })
  await predict(j, DAY, [said('B1'), said('B2'), item('B3', 2)])
  await predict(j, DAY, [item('B2', 4, { reason: 'it reads better', self_value: 1 })])
  const { items, filled } = await predict(j, DAY, [item('E1', 7)])
  expect(items.slice(0, 2)).toMatchObject([1, 1].map((value) => ({ value, provenance: 'self_report' })))
  expect(filled).toEqual(['B3', 'B4', 'E2', 'E3', 'E4'])
})

test('a group that lacks any one of its four items has no score, and then neither has G', async () => {
  const preset = contextOn(await newJournal()).read((folder) => folder.preset.g)
  const items = CODES.map((code) => ({ code, value: 10 }))
  for (const { code } of items) {
    const scores = gScores(
      items.filter((item) => item.code !== code),
      preset,
    )
    expect(scores, code).toEqual({ B: expect.closeTo(10), E: expect.closeTo(10), [code[0]]: null, G: null })
  }
})
