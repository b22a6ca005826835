import fc from 'fast-check'
import { expect, test } from 'vitest'
import { eachDay } from '../../src/core/days.ts'
import { smoothAt, trendRuns } from '../../src/features/charts/smoothing.ts'
import { gChart, valueAxis } from '../../src/features/g/chart.ts'
import { newJournal } from '../support/journal.ts'
import { estimate, padAdd } from './inputs.ts'

test('the smoother is a local linear regression', () => {
  const points = [9.5, 12.5, 16].map((x, at) => ({ x, y: [2, 4, 3][at] }))
  expect(smoothAt(points, 2.5, 12)).toBeCloseTo(3.189575440571892, 12)
})

test('a century has a mark a month, and a month of fills stays hollow', () => {
  const G = eachDay('1926-01-01', '2025-12-31').map((date) => ({
    date,
    value: 5,
    mark: date < '1927' ? 'fill' : 'self',
  }))
  const svg = gChart(
    '1926-01-01',
    '2025-12-31',
    { B: [], E: [], G },
    { language: 'en', labels: { B: 'B', E: 'E', G: 'G' } },
  )
  expect([svg.match(/class="mark self"/g).length, svg.match(/class="mark fill"/g).length]).toEqual([1188, 12])
})

test('a curve stays within its readings, and breaks at a long gap', () => {
  const points = fc.array(fc.record({ x: fc.nat(40), y: fc.nat(5) }), { minLength: 1 })
  const holds = (given) => {
    const runs = trendRuns(given, 2.5, 7)
    const xs = [...new Set(given.map(({ x }) => x))].sort((a, b) => a - b)
    expect(runs).toHaveLength(1 + xs.filter((x, at) => x - xs[at - 1] > 7).length)
    for (const run of runs) {
      const ys = given.filter(({ x }) => x >= run[0].x && x <= run.at(-1).x).map(({ y }) => y)
      expect(run.every(({ y }) => y >= Math.min(...ys) && y <= Math.max(...ys))).toBe(true)
    }
  }
  fc.assert(fc.property(points, holds), { seed: 2 })
})

test.each([
  [5, 5, 4.4, 5.6],
  [5.53, 6.26, 5.2, 6.6],
  [0, 0.1, 0, 1.2],
  [9.9, 10, 8.8, 10],
  [0, 10, 0, 10],
])('the G axis for %d to %d runs from %d to %d', (lowest, highest, low, high) => {
  expect(valueAxis(lowest, highest)).toMatchObject({ low, high })
})

test('the week runs from Monday to Sunday, wherever its readings start', async () => {
  const j = await newJournal()
  await padAdd(j, ...['2026-03-08', '2026-03-12'].map((date) => estimate('noon', 3, 3, 3, { date })))
  expect((await j.ok(['pad', 'chart', '--week'])).points).toBe(1)
  expect(j.read('charts/2026-W11-pad.svg')).toMatch(/>Mon 03-09<.*>Sun 03-15</)
})
