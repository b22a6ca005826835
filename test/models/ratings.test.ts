import fc from 'fast-check'
import { expect, test } from 'vitest'
import pad from '../../presets/default/pad.json'
import { readRating } from '../../src/features/ratings/rating-cells.ts'
import { readMoodTable } from '../../src/features/ratings/rating-tables.ts'
import { newJournal } from '../support/journal.ts'
import { DAY, estimate, fillRow, gDays, item, NOTE, padAdd, predict, readings } from './inputs.ts'

const read = (j) => j.ok(['note', 'read-ratings'])
const table = (text) => readMoodTable({ block: 'user:pad-self', line: 1, text }, pad)

test('a number is read as people write it, and nothing else is', () => {
  const values = (top, ...cells) => cells.map((cell) => readRating(cell, top))
  expect(values(5, '3,5', '3.5', '３．５', '**3.5**', '3.5 / 5', '3.5分')).toEqual(Array(6).fill(3.5))
  expect(values(5, '0/10', '5/10', '7/10', '10/10', '11/10')).toEqual([1, 3, 3.8, 5, undefined])
  expect(values(5, '3/5', '0')).toEqual([3, 0])
  expect(values(10, '7/10', '3/5', '10')).toEqual([7, 6, 10])
  expect(values(5, '3-4', '3/4', '3, 5', '6', '-1', '4?', 'good', '1,000', '3½')).toEqual(Array(9).fill(undefined))
})

test.each([
  ['no outer bars', 'Slot | P | A | D\n--- | --- | --- | ---\nnoon | 4 | 2 | 3'],
  ['no header', '| NOON | 4 | 2 | 3 |'],
  ['columns moved and added', '| Slot | D | Weather | P | A |\n|:-:|-|-|-|-|\n| Noon | 3 | 12 | 4 | 2 |'],
  ['Chinese, full width', '｜时段｜愉悦｜激活｜掌控｜\n｜中午｜４｜２｜３｜'],
  [
    'a title, empty rows and dashes',
    'Today\n\n| Slot | P | A | D |\n|-|-|-|-|\n| | | | |\n| Morning | - | n/a | |\n| **Noon** | 4 | 2 | 3 |',
  ],
  ['a quote block', '> | Noon | 4 | 2 | 3 |'],
])('a table with %s', (_, text) => {
  const { ratings, problems } = table(text)
  expect([[...ratings], problems]).toEqual([[['noon', { P: 4, A: 2, D: 3 }]], []])
})

test('rows that say when in their own ways', () => {
  const rows = '| 9:05 pm | 1 |\n| Other 7:15 | 2 |\n| Other | 3 | | | | 22:10 see [[a|b]] |\n| Evening | | | | Calm |'
  expect([...table(rows).ratings]).toEqual([
    ['21:05', { P: 1 }],
    ['07:15', { P: 2 }],
    ['22:10', { P: 3, note: '22:10 see [[a|b]]' }],
    ['evening', { P: 3, A: 2, D: 3, source: 'word', word: 'Calm' }],
  ])
})

test('what is unclear is reported by line, and stored nowhere', () => {
  const rows = ['| Other | 3 |', '| Noon | 3 |', '| Noon | 4 |', '| Morning | | 2 |', '| 25:00 | 3 |', 'Evening: 4 3 3']
  const { ratings, problems } = table(rows.join('\n'))
  expect([ratings.size, problems.map(({ line }) => line)]).toEqual([0, [1, 3, 4, 5, 6]])
})

test('no text makes the reader fail, or yield a value off the scale', () => {
  const piece = fc.constantFrom(
    ...'| | | \n \n --- Noon Other 09:30 3 5 7 , . / \\ * calm P Slot 中午 ｜'.split(' '),
    ' ',
  )
  const texts = fc.array(fc.oneof({ arbitrary: piece, weight: 12 }, { arbitrary: fc.string(), weight: 1 }), {
    size: 'large',
  })
  let found = 0
  const holds = (pieces) => {
    const { ratings, problems } = table(pieces.join(''))
    found += ratings.size
    for (const { P } of ratings.values()) expect(P >= 0 && P <= 5).toBe(true)
    for (const { line } of problems) expect(line).toBeLessThanOrEqual(pieces.join('').split('\n').length)
  }
  fc.assert(fc.property(texts, holds), { seed: 5, numRuns: 200 })
  expect(found).toBeGreaterThan(0)
  expect(table(`${'|'.repeat(200_000)}\n${'| 3 '.repeat(50_000)}\n${' '.repeat(200_000)}x`).ratings.size).toBe(0)
})

test('a mood row is stored once, follows its edits, and is withdrawn when cleared', async () => {
  const j = await newJournal()
  fillRow(j, 'Morning', '3,5 | 2 | | tired | short night')
  expect((await read(j)).pad.added).toEqual(['PAD-20260315-1'])
  expect(await readings(j)).toMatchObject([{ P: 3.5, A: 2, word: 'tired', note: 'short night', entered_by: 'table' }])
  const before = j.snapshot()
  await read(j)
  expect(j.snapshot()).toEqual(before)

  fillRow(j, 'Morning', '3-4 | 2')
  fillRow(j, 'Noon', '4')
  const { problems } = await read(j)
  expect(j.read(NOTE).split('\n')[problems[0].line - 1]).toContain('3-4')
  expect((await readings(j)).map(({ P }) => P)).toEqual([3.5, 4])

  fillRow(j, 'Morning', ' | ')
  expect((await read(j)).pad).toEqual({ added: [], withdrawn: ['PAD-20260315-1'] })
  expect((await read(j)).pad).toEqual({ added: [], withdrawn: [] })
  expect((await readings(j)).map(({ slot }) => slot)).toEqual(['noon'])
})

test('an unchanged row undoes neither an estimate over it nor its removal', async () => {
  const j = await newJournal()
  fillRow(j, 'Morning', '4')
  fillRow(j, 'Noon', '2')
  await read(j)
  await padAdd(j, estimate('morning', 2, 3, 3))
  await j.ok(['pad', 'remove', 'PAD-20260315-2'])
  await read(j)
  expect(await readings(j)).toMatchObject([{ P: 4, estimate: { P: 2 } }])
  fillRow(j, 'Morning', '')
  await read(j)
  expect((await readings(j)).map(({ P, self_value }) => [P, self_value])).toEqual([[2, undefined]])
})

test("a time in the small hours goes to the day before, and that day's table leaves it alone", async () => {
  const j = await newJournal()
  await j.ok(['note', 'new', 'yesterday'])
  j.write(NOTE, j.read(NOTE).replace('| Other |  |', '| 01:30 | 2 |').replaceAll('\n', '\r\n'))
  await read(j)
  await j.ok(['note', 'read-ratings', 'yesterday'])
  expect(await readings(j)).toMatchObject([{ date: '2026-03-14', slot: '01:30' }])
})

test('a missing note or table withdraws nothing and makes nothing', async () => {
  const j = await newJournal({ language: 'zh' })
  fillRow(j, '上午', '4')
  await read(j)
  j.write(NOTE, '只有一句话。\n')
  const before = j.snapshot()
  await read(j)
  expect((await j.ok(['note', 'read-ratings', 'yesterday'])).note).toBeNull()
  expect([j.snapshot(), (await readings(j)).length]).toEqual([before, 1])
})

test("a G rating survives an agent's submission, and gives way to the estimate when cleared", async () => {
  const j = await newJournal()
  const firstTwo = async () => (await gDays(j))[0].items.slice(0, 2)
  fillRow(j, 'B1', '7/10 | woke once')
  fillRow(j, 'B2', '4,5')
  expect((await read(j)).g).toEqual({ rated: ['B1', 'B2'], withdrawn: [] })
  const { warnings } = await predict(j, DAY, [item('B2', 6)])
  expect(warnings.join()).toContain('B2')
  expect((await read(j)).g.rated).toEqual([])
  expect(await firstTwo()).toMatchObject([
    { value: 7, provenance: 'self_report', entered_by: 'table' },
    { value: 4.5, provenance: 'self_report', estimate: 6 },
  ])
  fillRow(j, 'B2', '3')
  fillRow(j, 'B1', 'eleven')
  await read(j)
  expect(await firstTwo()).toMatchObject([{ value: 7 }, { value: 3, provenance: 'self_report' }])
  fillRow(j, 'B1', '')
  fillRow(j, 'B2', '')
  expect((await read(j)).g.withdrawn).toEqual(['B1', 'B2'])
  expect((await firstTwo()).map(({ value, provenance, self_value }) => [value, provenance, self_value])).toEqual([
    [5, 'gap_fill', undefined],
    [6, 'model_inference', undefined],
  ])
})
