/** Learns how far each G item is off from the person's feedback, and judges on later days whether that helps. */
import { type Day, daysBetween } from '../../core/days.ts'
import { clamp, halfUp, sum } from '../../core/numbers.ts'
import { G_CODES, type GCode, type GPreset } from '../../journal/preset.ts'
import type { GTarget } from './g.ts'

export const TRAINING_DAYS = 10
export const TEST_DAYS = 10
export const LEAST_GAIN = 0.2
const MOST_RECENT_LOSS = 0.3
const HALF_LIFE_DAYS = 60
const RIDGE = 5
const LARGEST_BIAS = 2
const N = G_CODES.length

/** One value that the person gave, beside the eight that were predicted. */
export interface Label {
  target: GTarget
  value: number
  predicted: number[]
}

export interface LabelledDay {
  date: Day
  labels: Label[]
  /** Whether its predictions were all made by the next day, and so without hindsight. */
  prospective: boolean
}

type Errors = [raw: number, corrected: number]

/** All that the days so far leave behind. It is plain JSON, of one size however many there were. */
export interface Learning {
  last: Day | null
  labelledDays: number
  testDays: number
  /** The normal equations without the ridge, N rows of N + 1, weighted as of `last`. */
  sums: number[]
  total: Errors
  recent: Errors[]
}

export const nothingLearnt = (): Learning => ({
  last: null,
  labelledDays: 0,
  testDays: 0,
  sums: new Array(N * (N + 1)).fill(0),
  total: [0, 0],
  recent: [],
})

/** How much each item counts towards a target. */
function loadings(target: GTarget, preset: GPreset): number[] {
  return G_CODES.map((code) => {
    if (target === 'G') return preset.items[code].weight / 2
    return target === code ? 1 : code.startsWith(target) ? preset.items[code].weight : 0
  })
}

const dot = (a: number[], b: number[]) => a.reduce((total, value, at) => total + value * (b[at] ?? 0), 0)

/** Gauss-Jordan. The ridge makes the matrix positive definite, so no pivot is small. */
function fit(sums: number[]): number[] {
  const matrix = Float64Array.from(sums)
  const cell = (row: number, column: number) => matrix[row * (N + 1) + column] ?? 0
  for (let row = 0; row < N; row++) matrix[row * (N + 2)] = cell(row, row) + RIDGE
  for (let pivot = 0; pivot < N; pivot++) {
    for (let row = 0; row < N; row++) {
      const factor = row === pivot ? 0 : cell(row, pivot) / cell(pivot, pivot)
      for (let column = pivot; factor !== 0 && column <= N; column++)
        matrix[row * (N + 1) + column] = cell(row, column) - factor * cell(pivot, column)
    }
  }
  return G_CODES.map((_, row) => clamp(cell(row, N) / cell(row, row), -LARGEST_BIAS, LARGEST_BIAS))
}

function meanError(labels: Label[], bias: number[], preset: GPreset): number {
  const errors = labels.map(({ target, value, predicted }) => {
    const corrected = predicted.map((item, at) => clamp(item + (bias[at] ?? 0), 0, 10))
    return Math.abs(value - dot(loadings(target, preset), corrected))
  })
  return sum(errors) / labels.length
}

/** Takes in the next labelled day: first as a test of what came before, then as something to learn from. */
export function learn(before: Learning, { date, labels, prospective }: LabelledDay, preset: GPreset): Learning {
  const decay = 2 ** (-daysBetween(before.last ?? date, date) / HALF_LIFE_DAYS)
  const sums = before.sums.map((value) => value * decay)
  const after = { ...before, last: date, labelledDays: before.labelledDays + 1, sums }
  if (prospective && before.labelledDays >= TRAINING_DAYS) {
    const errors: Errors = [meanError(labels, [], preset), meanError(labels, fit(sums), preset)]
    after.testDays += 1
    after.total = [before.total[0] + errors[0], before.total[1] + errors[1]]
    after.recent = [...before.recent, errors].slice(-TEST_DAYS)
  }
  for (const { target, value, predicted } of labels) {
    const x = loadings(target, preset)
    const terms = [...x, value - dot(x, predicted)]
    x.forEach((loading, row) => {
      for (let column = 0, at = row * (N + 1); loading !== 0 && column <= N; column++, at++)
        sums[at] = (sums[at] ?? 0) + (loading * (terms[column] ?? 0)) / labels.length
    })
  }
  return after
}

export interface Calibration {
  enabled: boolean
  status: 'too_few_days' | 'recently_worse' | 'no_gain' | 'on'
  /** What to add to each item; empty until there is a label. It is used only while `enabled`. */
  bias: Partial<Record<GCode, number>>
  labelled_days: number
  test_days: number
  mae_raw: number | null
  mae_corrected: number | null
  recent_mae_raw: number | null
  recent_mae_corrected: number | null
}

export function verdict({ labelledDays, testDays, sums, total, recent }: Learning): Calibration {
  const tested = testDays >= TEST_DAYS
  const [raw, corrected] = [total[0] / testDays, total[1] / testDays]
  const recentRaw = sum(recent.map((errors) => errors[0])) / recent.length
  const recentCorrected = sum(recent.map((errors) => errors[1])) / recent.length
  let status: Calibration['status'] = 'no_gain'
  if (!tested) status = 'too_few_days'
  else if (halfUp(recentCorrected - recentRaw, 9) >= MOST_RECENT_LOSS) status = 'recently_worse'
  else if (halfUp(raw - corrected, 9) >= LEAST_GAIN) status = 'on'
  return {
    enabled: status === 'on',
    status,
    bias: labelledDays > 0 ? Object.fromEntries(fit(sums).map((bias, at) => [G_CODES[at], bias])) : {},
    labelled_days: labelledDays,
    test_days: testDays,
    mae_raw: tested ? raw : null,
    mae_corrected: tested ? corrected : null,
    recent_mae_raw: tested ? recentRaw : null,
    recent_mae_corrected: tested ? recentCorrected : null,
  }
}
