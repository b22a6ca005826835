/** The whole simulation: prints each rate over 1,000 journals, and fails if a promise is broken. */
import { rates, shiftRate } from './simulation.ts'

const CASES = [
  ['no effect', {}],
  ['0.8 SD the same day', { effect: 0.8 }],
  ['0.8 SD the next day', { effect: 0.8, lag: 1 }],
  ['0.8 SD, 30% of days missing', { effect: 0.8, skipped: 0.3 }],
  ['no effect, mood drifts over months', { seasons: true }],
  ['no effect, whole numbers with a ceiling', { coarse: true }],
  ['no effect, 45 days', { days: 45 }],
  ['0.4 SD the same day', { effect: 0.4 }],
  ['no effect on a habit', { measure: 'habit' }],
  ['no effect on a habit that comes in runs', { measure: 'habitInRuns' }],
  ['no effect on a skewed amount', { measure: 'skewed' }],
  ['no effect on a weight that wanders', { measure: 'weight' }],
]

const percent = (share) => `${(100 * share).toFixed(1)}%`

for (const [name, options] of CASES) {
  const { wrong, found } = rates(1000, options)
  const holds = wrong <= 0.05 && (options.effect !== 0.8 || found >= 0.8)
  console.log(
    `${holds ? 'ok  ' : 'FAIL'} ${name}: false ${percent(wrong)}${options.effect ? `, found ${percent(found)}` : ''}`,
  )
  if (!holds) process.exitCode = 1
}

const SHIFTS = [
  { correlation: 0 },
  { correlation: 0.6 },
  { correlation: 0.9 },
  { days: 20 },
  { days: 40 },
  { isHabit: true },
  { step: 1.5 },
  { step: 1, correlation: 0.3 },
]

for (const options of SHIFTS) {
  const clear = shiftRate(1000, options)
  const holds = options.step ? clear >= 0.8 : clear <= 0.05
  console.log(`${holds ? 'ok  ' : 'FAIL'} before and after, ${JSON.stringify(options)}: clear in ${percent(clear)}`)
  if (!holds) process.exitCode = 1
}
