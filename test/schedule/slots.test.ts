import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createClock } from '../../src/core/clock.ts'
import { dueSlots } from '../../src/features/schedule/due.ts'
import { instantOf, wallTime } from '../../src/features/schedule/slots.ts'

const HOUR = 3_600_000
const FORWARD = Date.parse('2026-03-29T01:00:00Z')
const BACK = Date.parse('2026-10-25T01:00:00Z')
const berlin = (instant) => (instant >= FORWARD && instant < BACK ? 120 : 60)
const settingsWith = (tasks, day_starts_at = '00:00') => ({
  day_starts_at,
  tasks: { calibrate: [], feedback: [], daily: [], g: [], audit: [], ...tasks },
})

test('whenever the ticks come, each time comes due once a day across a change of the clocks', () => {
  const times = fc.constantFrom('00:00', '01:59', '02:00', '02:30', '03:00', '23:59')
  const gaps = fc.array(fc.integer({ min: 1, max: 45 }), { maxLength: 30 })
  const property = fc.property(fc.constantFrom(FORWARD, BACK), times, gaps, (change, time, minutes) => {
    const settings = settingsWith({ daily: [time] })
    const day = new Date(change).toISOString().slice(0, 10)
    const state = { cursor: `${day.slice(0, 8)}${Number(day.slice(8)) - 1} 23:59` }
    let now = change - 4 * HOUR
    const ticks = [...minutes.map((gap) => (now += gap * 60_000)), change + 20 * HOUR, change + 24 * HOUR]
    const due = ticks.flatMap((instant) => {
      const clock = createClock(instant, berlin)
      const slots = dueSlots(state, settings, clock)
      if (slots.length > 0) state.cursor = wallTime(clock)
      return slots
    })
    expect(due.filter((slot) => slot.date === day)).toHaveLength(1)
  })
  fc.assert(property, { seed: 4, numRuns: 200 })
})

test('a skipped time is reached at the end of the gap, and a repeated one the first time', () => {
  const clock = createClock(FORWARD, berlin)
  expect(instantOf(clock, '2026-03-29 02:30')).toBe(FORWARD)
  expect(instantOf(clock, '2026-10-25 02:30')).toBe(BACK - HOUR / 2)
})

test('a time before day_starts_at belongs to the day before', () => {
  const clock = createClock(Date.parse('2026-03-03T01:00:00Z'), berlin, '04:00')
  const slots = dueSlots({ cursor: '2026-03-02 12:00' }, settingsWith({ daily: ['01:30'] }, '04:00'), clock)
  expect(slots).toEqual([{ task: 'daily', due: '2026-03-03 01:30', date: '2026-03-02' }])
})

test('a clock that was once set years ahead does not stop the jobs', () => {
  const clock = createClock(Date.parse('2026-03-03T20:00:00Z'), berlin)
  expect(dueSlots({ cursor: '2036-01-01 00:00' }, settingsWith({ daily: ['19:30'] }), clock)).toHaveLength(1)
})
