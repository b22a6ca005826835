import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as z from 'zod'
import { StoredDay } from '../../src/core/fields.ts'
import { contextOn } from '../support/context.ts'
import { newJournal } from '../support/journal.ts'

const schema = z.object({ id: z.string(), date: StoredDay })
const log = { name: 'trial', schema: () => schema, dayOf: ({ date }) => date }
const everyId = { name: 'ids', log, start: () => [], add: (ids, { id }) => ids.push(id) }
const PATH = 'data/trial.jsonl'

const date = fc
  .tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 10, max: 12 }))
  .map(([month, day]) => `2026-0${month}-${day}`)
const step = fc.record({
  kind: fc.constantFrom('commit', 'commit', 'append', 'insert', 'cut', 'junk', 'crlf', 'spoil', 'forget'),
  date,
  place: fc.nat(),
  junk: fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('', '{"id":', 'null', '[]', '{"id":"x"}', '=======')),
})

function replay(text) {
  return text
    .replace(/^\ufeff/, '')
    .split('\n')
    .flatMap((line) => {
      try {
        return schema.safeParse(JSON.parse(line)).success ? [JSON.parse(line)] : []
      } catch {
        return []
      }
    })
}

test('the indexed answer equals a full replay, whatever befalls the log or the cache', async () => {
  const journal = await newJournal()
  const cache = join(journal.root, '.etrace/cache')
  let count = 0
  const act = ({ kind, date, place, junk }) => {
    const record = { id: `R-${count++}`, date, text: `日記 ${junk}` }
    const text = journal.read(PATH)
    const lines = text.split('\n')
    if (kind === 'commit') {
      contextOn(journal).mutate((tx) => tx.append(log, record))
      expect(replay(journal.read(PATH)).at(-1)).toEqual(record)
    }
    if (kind === 'append') journal.append(PATH, `${JSON.stringify(record)}\n`)
    if (kind === 'insert')
      journal.write(PATH, lines.toSpliced(place % lines.length, 0, JSON.stringify(record)).join('\n'))
    if (kind === 'cut') journal.write(PATH, Buffer.from(text).subarray(0, -1 - (place % 40)))
    if (kind === 'junk') journal.append(PATH, `${junk}\n`)
    if (kind === 'crlf') journal.write(PATH, `\ufeff${text.replace(/^\ufeff/, '').replaceAll('\n', '\r\n')}`)
    if (kind === 'forget') rmSync(cache, { recursive: true, force: true })
    if (kind !== 'spoil' || !journal.exists('.etrace/cache')) return
    for (const name of readdirSync(cache)) {
      journal.write(`.etrace/cache/${name}`, journal.read(`.etrace/cache/${name}`).slice(0, -1 - (place % 9)) + junk)
    }
  }
  fc.assert(
    fc.property(fc.array(step, { minLength: 4, maxLength: 12 }), (steps) => {
      journal.write(PATH, '')
      for (const next of steps) {
        act(next)
        const expected = replay(journal.read(PATH))
        contextOn(journal).read((folder) => {
          expect([...folder.scan(log)]).toEqual(expected)
          expect(folder.summary(everyId)).toEqual(expected.map(({ id }) => id))
          const inSpan = expected.filter(({ date }) => date >= '2026-01-11' && date <= '2026-03-11')
          expect(folder.records(log, '2026-01-11', '2026-03-11')).toEqual(inSpan)
        })
      }
    }),
    { seed: 20260315, numRuns: 60 },
  )
})

test('a transaction reads its own records, and a failed one leaves none in the cache', async () => {
  const journal = await newJournal()
  const failing = (tx) => {
    tx.append(log, { id: 'R-1', date: '2026-03-01' })
    expect([tx.summary(everyId), tx.months(log)]).toEqual([['R-1'], ['2026-03']])
    throw new Error('later step')
  }
  expect(() => contextOn(journal).mutate(failing)).toThrow('later step')
  expect(contextOn(journal).read((folder) => folder.summary(everyId))).toEqual([])
})

test('a torn line is passed over with a warning, and the next record starts a new line', async () => {
  const journal = await newJournal()
  const point = (slot) => [{ date: '2026-03-15', slot, P: 3, A: 3, D: 3, provenance: 'self_report' }]
  await journal.ok(['pad', 'add', '-'], { stdin: point('morning') })
  journal.append('data/pad.jsonl', '{"id": "PAD-2026')
  const { days, warnings } = await journal.ok(['pad', 'add', '-'], { stdin: point('noon') })
  expect(days['2026-03-15'].points).toBe(2)
  expect(warnings).toEqual([expect.stringContaining('data/pad.jsonl: line 2')])
  expect(journal.read('data/pad.jsonl').split('\n')[1]).toBe('{"id": "PAD-2026')
})
