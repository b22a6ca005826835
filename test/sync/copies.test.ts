import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { at, NOTE, selfReport } from './machines.ts'

test("a note's conflict copy is named, and its new lines are folded in", async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', 'Walked'])
  const phone = j.copy()
  await j.ok(['note', 'add', 'Cooked'], at('20:10'))
  await phone.ok(['note', 'add', 'Called mum'], at('20:05'))
  j.write('journal/2026-03-15 2.md', phone.read(NOTE))
  expect((await j.ok(['today'])).warnings.join()).toContain('journal/2026-03-15 2.md')

  const expected = j.read(NOTE).replace('- 20:10', '- 20:05 Called mum\n$&')
  const { merged } = await j.ok(['note', 'merge-copies'])
  expect(j.read(NOTE)).toBe(expected)
  expect(j.exists('journal/2026-03-15 2.md')).toBe(false)
  expect(j.read(merged[0].kept)).toBe(phone.read(NOTE))
})

test("the records of a log's conflict copy count at once, and a repair merges them by id", async () => {
  const j = await newJournal()
  const add = (machine, slot, time) =>
    machine.ok(['pad', 'add', '-'], { stdin: { points: [selfReport(slot, 2)] }, ...at(time) })
  await add(j, 'morning', '20:00')
  const phone = j.copy()
  await add(j, 'noon', '20:01')
  await add(phone, 'evening', '20:02')
  j.write('data/pad 2.jsonl', phone.read('data/pad.jsonl'))
  expect(JSON.stringify(await j.ok(['pad', 'list']))).toContain('evening')
  expect((await j.run(['validate'])).json.problems).toEqual([expect.stringContaining('data/pad 2.jsonl')])
  expect((await j.ok(['validate', '--repair'])).ok).toBe(true)
  expect(new Set(j.records('pad').map(({ id }) => id)).size).toBe(3)
  expect(j.exists('data/pad 2.jsonl')).toBe(false)
})
