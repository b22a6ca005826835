import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { spawnEtrace } from '../support/spawn.ts'

test('8 processes at a time, adding 25 readings each, store 200 readings with 200 ids', async () => {
  const journal = await newJournal()
  const writer = async (_, number) => {
    const ids = []
    for (let minute = 10; minute < 35; minute++) {
      const point = { date: '2026-03-15', slot: `1${number}:${minute}`, P: 3, A: 3, D: 3, provenance: 'self_report' }
      const { json, stderr } = await spawnEtrace(['pad', 'add', '-'], { env: journal.env(), stdin: [point] })
      expect(stderr).toBe('')
      ids.push(...json.added)
    }
    return ids
  }
  const acknowledged = (await Promise.all(Array.from({ length: 8 }, writer))).flat()
  expect(new Set(acknowledged).size).toBe(200)
  expect(
    journal
      .records('pad')
      .map(({ id }) => id)
      .sort(),
  ).toEqual(acknowledged.sort())
})
