import { expect, test } from 'vitest'
import { addDays, eachDay } from '../../src/core/days.ts'
import { newJournal } from '../support/journal.ts'
import { LEAST_WORK, onlyTasks, startAgent, tickAt, withoutGit } from './agent.ts'

const FIRST = '2026-03-01'

/** The agent does nothing on so many days, each of which has words. */
async function failingFor(count) {
  const j = withoutGit(await newJournal({ now: `${FIRST}T08:00:00Z`, toml: onlyTasks({ daily: '19:30' }) }))
  const work = { daily() {} }
  await startAgent(j, work)
  const days = eachDay(FIRST, addDays(FIRST, count))
  for (const day of days) j.write(`journal/${day}.md`, `Words of ${day}.\n`)
  for (const day of days.slice(0, -1))
    for (const time of ['19:30', '19:45', '20:45']) await tickAt(j, `${day}T${time}:00Z`)
  return { j, days, mend: () => Object.assign(work, LEAST_WORK), status: () => j.ok(['schedule', 'status']) }
}

const scored = (days) => days.map((day) => `daily ${day} ok`)

test('five days on which the agent failed are named, and scored on the sixth', async () => {
  const { j, days, mend, status } = await failingFor(5)
  expect((await status()).problems.join()).toContain(`has not scored ${days.slice(0, 5).join(', ')}; it will try again`)
  mend()
  j.hasGit = true
  expect(await tickAt(j, `${days[5]}T19:30:00Z`)).toEqual(scored(days))
  expect(await status()).toMatchObject({ ok: true, unscored: [] })
})

test('an agent that is mended between two attempts catches up that evening', async () => {
  const { j, days, mend } = await failingFor(2)
  await tickAt(j, `${days[2]}T19:30:00Z`)
  mend()
  const ran = [...(await tickAt(j, `${days[2]}T19:45:00Z`)), ...(await tickAt(j, `${days[2]}T19:50:00Z`))]
  expect(ran.sort()).toEqual(scored(days))
})

test('days beyond the reach of a catch-up are named until they are scored by hand', async () => {
  const { j, days, mend, status } = await failingFor(8)
  mend()
  j.hasGit = true
  expect(await tickAt(j, `${days[8]}T19:30:00Z`)).toEqual(scored(days.slice(2)))
  expect(await status()).toMatchObject({
    ok: false,
    problems: [expect.stringContaining(`${days[0]}, ${days[1]}; it will not`)],
  })
  for (const day of days.slice(0, 2)) await LEAST_WORK.daily(j, day)
  expect((await status()).ok).toBe(true)
})

test('so are the days of a sleep of two months', async () => {
  const { j, mend, status } = await failingFor(0)
  mend()
  await tickAt(j, `${FIRST}T08:00:00Z`)
  await tickAt(j, '2026-05-01T19:30:00Z')
  expect((await status()).unscored).toEqual([{ task: 'daily', date: FIRST, given_up: '2026-05-01' }])
})
