import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { DAY, refused } from './inputs.ts'

const levels = { rhythm: 1, learning: 2, boundaries: 2, action: 2, reflection: 2, connection: 2 }
const day = (date, event_id?) => {
  return { date, levels, ordinary: 12, events: event_id ? [{ event_id, occurred_on: date, points: 5 }] : [] }
}
const score = (j, stdin) => j.ok(['xp', 'score', '-'], { stdin })

test('a total rounds half up, and a week lists its unscored days', async () => {
  const j = await newJournal()
  await score(j, day('2026-03-08'))
  await score(j, day('2026-03-09'))
  const result = await score(j, day('today', 'exam'))
  expect(result).toMatchObject({ xp: 'XP-20260315-r1', total: 56, week: { start: '2026-03-09', total: 107 } })
  expect(result.week.missing).toEqual([10, 11, 12, 13, 14].map((date) => `2026-03-${date}`))
  expect(result.warnings).toEqual(['ordinary: 12 is off the scale, and counts as 10'])
  expect((await score(j, day(DAY, 'exam'))).xp).toBe('XP-20260315-r1')
  expect((await score(j, day(DAY))).xp).toBe('XP-20260315-r2')
  expect(await j.ok(['xp', 'list', '--limit', '2'])).toMatchObject({ days: [{ total: 51 }, { total: 51 }], total: 102 })
  expect(await j.ok(['xp', 'list'], { terminal: 40 })).toContain('5 days not scored')
})

test.each(['exam', '__proto__'])('the event %s counts once, until its day is scored without it', async (id) => {
  const j = await newJournal()
  await score(j, day('2024-01-05', id))
  expect(await refused(j, ['xp', 'score', '-'], day(DAY, id))).toEqual(['events[0].event_id'])
  await score(j, day('2024-01-05'))
  expect((await score(j, day(DAY, id))).total).toBe(56)
})

test('every problem is reported at once', async () => {
  const j = await newJournal()
  const event = { event_id: 'a', occurred_on: DAY, points: 1 }
  const input = {
    date: DAY,
    levels: { ...levels, rhythm: 1.5, action: undefined, lerning: 1 },
    ordinary: 'some',
    events: [event, { ...event, occurred_on: '2026-03-01', points: -1 }],
  }
  expect((await refused(j, ['xp', 'score', '-'], input)).sort()).toEqual([
    ...['event_id', 'occurred_on', 'points'].map((field) => `events[1].${field}`),
    ...['action', 'lerning', 'rhythm'].map((id) => `levels.${id}`),
    'ordinary',
  ])
})
