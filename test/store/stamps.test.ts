import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { addDays, eachDay } from '../../src/core/days.ts'
import { ABSENT, NoteStamps } from '../../src/store/note-stamps.ts'
import { newJournal, tempDir } from '../support/journal.ts'

/** A file that was saved just now is never cached. */
const settled = () => setTimeout(40)

test('a note that is saved after a call began has no stamp in that call, however much later it is asked for', async () => {
  const root = tempDir()
  const during = new NoteStamps(root)
  writeFileSync(join(root, 'a.md'), 'one')
  await settled()
  expect([during.of('a.md'), during.of('b.md'), during.of('a.md/c.md')]).toEqual([null, ABSENT, ABSENT])
  expect(new NoteStamps(root).of('a.md')).toBeGreaterThan(0)
})

test('a cached list follows an edit to an old note, and withholds a headline once its source is private', async () => {
  const journal = await newJournal()
  const secret = 'I told the doctor about the panic attacks'
  for (const day of eachDay('2026-01-01', '2026-02-15')) journal.write(`journal/${day}.md`, 'A line\n')
  journal.write('journal/2019-05-05.md', `${secret}\n`)
  await journal.ok(['note', 'write', '2026-01-02', 'headline', '-'], { stdin: secret })
  async function listed() {
    await settled()
    const { notes, withheld } = await journal.ok(['note', 'list', '--from', '2026-01-01', '--to', '2026-02-15'])
    return [notes[0].excerpt, notes[1].headline, notes[1].withheld, withheld]
  }
  expect(await listed()).toEqual(['A line', secret, false, 0])
  journal.write('journal/2026-01-01.md', 'A lime\n')
  journal.write('journal/2019-05-05.md', `${secret} #private\n`)
  for (const _ of ['read', 'cached']) expect(await listed()).toEqual(['A lime', '[withheld]', true, 1])
})

test('a run of days agrees with the calendar from any start', () => {
  for (let start = 0; start < 70; start++) {
    const from = addDays('2023-12-25', start)
    expect(eachDay(from, addDays(from, 430))).toEqual(Array.from({ length: 431 }, (_, at) => addDays(from, at)))
  }
})
