/** Seeded journals whose truth is known, to count false and missed findings. */
import { findAssociations } from '../../src/features/findings/associations.ts'
import { shiftInterval } from '../../src/features/findings/shift.ts'

export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) || 1
  const uniform = () => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return ((Math.imul(state, 0x2545f491) >>> 0) + 0.5) / 2 ** 32
  }
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) }
}

/** A series with a standard deviation of 1 and this correlation from one day to the next. */
function drifting(random, days, correlation) {
  let level = random.normal()
  return Array.from({ length: days }, () => {
    level = correlation * level + Math.sqrt(1 - correlation ** 2) * random.normal()
    return level
  })
}

/** On 10% to 50% of days: scattered, or in runs that last a week on average. */
function habit(random, days, inRuns) {
  const share = 0.1 + 0.4 * random.uniform()
  let on = random.uniform() < share
  return Array.from({ length: days }, () => {
    const chance = !inRuns ? share : on ? 6 / 7 : share / (1 - share) / 7
    on = random.uniform() < chance
    return Number(on)
  })
}

/** Trackers that stand where mood does, in `findings --measure NAME`. */
const MEASURES = {
  habit: (random, days) => habit(random, days, false),
  habitInRuns: (random, days) => habit(random, days, true),
  skewed: (random, days) => drifting(random, days, 0.3).map(Math.exp),
  weight: (random, days) => drifting(random, days, 0.995).map((level) => 74 + 3 * level + 0.3 * random.normal()),
}

/**
 * Mood with a lag-1 correlation of 0.6 and 20 unrelated tags, half of them in runs. `effect` plants one more, in
 * standard deviations, on a random third of the days. The other options make the journal less like the model.
 */
export function simulate(
  seed,
  { days = 180, effect = 0, lag = 0, skipped = 0, seasons = false, coarse = false, measure = undefined } = {},
) {
  const random = seeded(seed)
  const tags = Array.from({ length: 20 }, (_, at) => [`tag${at}`, habit(random, days, at < 10)])
  const planted = Array.from({ length: days }, () => Number(random.uniform() < 1 / 3))
  if (effect) tags.push(['planted', planted])
  const season = drifting(random, days, 0.98)
  const mood = drifting(random, days, 0.6).map((level, day) => {
    const value = (seasons ? (level + season[day]) / Math.SQRT2 : level) + effect * (planted[day - lag] ?? 0)
    return coarse ? Math.max(1, Math.min(5, Math.round(4 + value))) : value
  })
  if (measure) mood.splice(0, days, ...MEASURES[measure](random, days))
  const kept = mood.map(() => random.uniform() >= skipped)
  const byDay = (values) => new Map([...values.entries()].filter(([day]) => kept[day]))
  return { mood: byDay(mood), tags: tags.map(([name, values]) => ({ name, values: byDay(values) })) }
}

/** The share of journals with a false finding, and with the planted one. */
export function rates(journals, options = {}) {
  const { lag = 0 } = options
  const counts = { wrong: 0, found: 0 }
  for (let seed = 0; seed < journals; seed++) {
    const { mood, tags } = simulate(seed, options)
    const { associations } = findAssociations(mood, tags)
    const hit = associations.find((each) => each.candidate.name === 'planted' && each.lag === lag)
    if (associations.some((each) => each !== hit)) counts.wrong += 1
    if (hit) counts.found += 1
  }
  return { wrong: counts.wrong / journals, found: counts.found / journals }
}

/** The share of journals in which a change half way is called clear. `step` is the true one, in standard deviations. */
export function shiftRate(journals, { days = 120, correlation = 0.6, step = 0, isHabit = false } = {}) {
  let clear = 0
  for (let seed = 0; seed < journals; seed++) {
    const random = seeded(seed)
    const values = isHabit ? habit(random, days, true) : drifting(random, days, correlation)
    const [low, high] = shiftInterval(
      values.map((value, day) => [day, value + (day >= days / 2 ? step : 0)]),
      days / 2,
    )
    if (low > 0 || high < 0) clear += 1
  }
  return clear / journals
}
