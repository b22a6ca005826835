import fc from 'fast-check'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { allItems, CODES, dayAfter, jsonl, WEIGHTS } from './inputs.ts'

const START = '2024-01-01'
const sum = (values) => values.reduce((a, b) => a + b, 0)
const mean = (values) => sum(values) / values.length
const dot = (a, b) => sum(a.map((value, at) => value * b[at]))

let serial = 0
/** Writes a prediction and feedback on it straight into the logs. */
function store(j, { day, predicted, targets, frozen = `${dayAfter(START, day)}T20:00:00+00:00`, ...changed }) {
  serial += 1
  const date = dayAfter(START, day)
  const id = `P-${date.replaceAll('-', '')}-${serial}`
  const common = { date, rubric_version: '1.4.0' }
  const said = new Date(Date.parse('2026-03-01') + serial * 1000).toISOString()
  const content = { revision: 1, g_record_id: 'G', items: allItems(predicted), training_eligible: true }
  j.append('data/predictions.jsonl', jsonl([{ id, ...common, ...content, created_at: frozen, ...changed }]))
  const feedback = {
    id: `GF${id.slice(1)}`,
    ...common,
    prediction_id: id,
    targets,
    expressed_at: said,
    created_at: said,
  }
  j.append('data/g_feedback.jsonl', jsonl([feedback]))
}

const calibration = async (j, day = 0) => (await j.ok(['g', 'report', dayAfter(START, day)])).calibration
const underrated = (day, more = {}) => ({ day, predicted: Array(8).fill(6), targets: { B1: 8 }, ...more })

test('it turns on after ten days to learn from and ten to test on', async () => {
  const j = await newJournal()
  for (let day = 0; day < 19; day++) store(j, underrated(day))
  expect(await calibration(j)).toMatchObject({ enabled: false, mae_raw: null, G: null, test_days: 9 })
  store(j, underrated(19))
  const { enabled, bias, mae_raw, mae_corrected, G } = await calibration(j)
  expect([enabled, mae_raw, bias.B2]).toEqual([true, 2, 0])
  expect(bias.B1).toBeCloseTo(1.5644785581124423, 12)
  expect(mae_corrected).toBeCloseTo(0.5584357794331044, 12)
  expect(G).toBeCloseTo(6 + 0.14 * 1.5644785581124423, 12)
})

test('it turns off when it has lately made things worse', async () => {
  const j = await newJournal()
  for (let day = 0; day < 60; day++) store(j, underrated(day, day >= 50 && { targets: { B1: 6 } }))
  const found = await calibration(j)
  expect([found.status, found.mae_raw - found.mae_corrected > 0.2]).toEqual(['recently_worse', true])
})

test('fills and another rubric teach nothing, and lateness is judged in the configured zone', async () => {
  const j = await newJournal({ timezone: 'America/Los_Angeles' })
  for (let day = 0; day < 10; day++) store(j, underrated(day))
  store(j, underrated(10, { training_eligible: false }))
  store(j, underrated(11, { rubric_version: '2.0.0' }))
  store(j, underrated(12, { frozen: `${dayAfter(START, 14)}T07:59:00+00:00` }))
  store(j, underrated(13, { frozen: `${dayAfter(START, 15)}T08:01:00+00:00` }))
  expect(await calibration(j)).toMatchObject({ labelled_days: 12, test_days: 1 })
})

/** The method written out directly: a whole fit for each test day, solved by iteration. */
function fromScratch(entries) {
  const last = new Map()
  for (const { day, predicted, targets, frozen } of entries) {
    for (const [target, value] of Object.entries(targets)) {
      const share = (code, at) =>
        target === 'G' ? WEIGHTS[at] / 2 : target === code[0] ? WEIGHTS[at] : +(target === code)
      last.set(`${day} ${target}`, { day, value, predicted, x: CODES.map(share), late: !!frozen })
    }
  }
  const labels = [...last.values()]
  const on = (day) => labels.filter((label) => label.day === day)
  const days = [...new Set(labels.map(({ day }) => day))].sort((a, b) => a - b)
  const fit = (used, reference) => {
    const weighted = used.map((label) => ({ ...label, w: 2 ** ((label.day - reference) / 60) / on(label.day).length }))
    const A = CODES.map((_, i) =>
      CODES.map((_, k) => sum(weighted.map(({ w, x }) => w * x[i] * x[k])) + (i === k ? 5 : 0)),
    )
    const b = CODES.map((_, i) =>
      sum(weighted.map(({ w, x, value, predicted }) => w * x[i] * (value - dot(x, predicted)))),
    )
    const delta = Array(8).fill(0)
    for (let step = 0; step < 120; step++)
      delta[step % 8] += (b[step % 8] - dot(A[step % 8], delta)) / A[step % 8][step % 8]
    return delta.map((value) => Math.max(-2, Math.min(2, value)))
  }
  const error = (day, delta) =>
    mean(
      on(day).map(({ value, x, predicted }) =>
        Math.abs(
          value -
            dot(
              x,
              predicted.map((v, at) => Math.max(0, Math.min(10, v + delta[at]))),
            ),
        ),
      ),
    )
  const tests = days.slice(10).filter((day) => !on(day).some(({ late }) => late))
  const corrected = tests.map((day) =>
    error(
      day,
      fit(
        labels.filter((label) => label.day < day),
        day,
      ),
    ),
  )
  const raw = tests.map((day) => error(day, Array(8).fill(0)))
  return [...fit(labels, days.at(-1)), mean(raw), mean(corrected), mean(corrected.slice(-10)), tests.length]
}

test('calibration, step by step and with old days revised, equals a computation from scratch', async () => {
  const entry = (day) =>
    fc.record({
      day,
      predicted: fc.array(fc.nat(10), { minLength: 8, maxLength: 8 }),
      targets: fc.dictionary(fc.constantFrom('B1', 'B3', 'E2', 'B', 'E', 'G'), fc.nat(10), { minKeys: 1, maxKeys: 3 }),
      frozen: fc.constantFrom(...Array(9).fill(undefined), '2026-02-01T00:00:00+00:00'),
    })
  const history = fc.tuple(...Array.from({ length: 32 }, (_, at) => entry(fc.constant(at * 15))))
  const anyDay = fc.oneof(
    fc.nat(33).map((at) => at * 15),
    fc.integer({ min: 440, max: 600 }),
  )
  const holds = async (first, later) => {
    const j = await newJournal()
    const entries = []
    for (const step of [first, ...later.map((one) => [one])]) {
      for (const one of step) store(j, one)
      entries.push(...step)
      const { bias, mae_raw, mae_corrected, recent_mae_corrected, test_days } = await calibration(j)
      const found = [...Object.values(bias), mae_raw, mae_corrected, recent_mae_corrected, test_days]
      expect(found).toEqual(fromScratch(entries).map((value) => expect.closeTo(value, 8)))
    }
  }
  const revisions = fc.array(entry(anyDay), { minLength: 8, maxLength: 8 })
  await fc.assert(fc.asyncProperty(history, revisions, holds), { seed: 7, numRuns: 5 })
})
