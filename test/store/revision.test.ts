import { expect, test } from 'vitest'
import { addDays } from '../../src/core/days.ts'
import { contextOn } from '../support/context.ts'
import { newJournal } from '../support/journal.ts'

const stdin = [{ date: '2026-03-15', slot: 'noon', P: 3, A: 3, D: 3, provenance: 'self_report' }]
const addAt = (journal, revision) => journal.run(['pad', 'add', '-', '--expect-revision', revision], { stdin })

test('a revision from note show is accepted by pad add, once', async () => {
  const journal = await newJournal()
  const { store_revision } = await journal.ok(['note', 'show'])
  journal.write('journal/2026-01-01.md', 'A note that was not read does not count.')
  const added = await addAt(journal, store_revision)
  expect(added.json.added).toEqual(['PAD-20260315-1'])
  expect((await addAt(journal, store_revision)).json.error.code).toBe('stale_revision')
  expect((await addAt(journal, added.json.store_revision)).code).toBe(0)
})

test.each(['2026-03-15', '2026-03-14'])(
  'it is refused once an editor has saved, or made, the note of %s',
  async (day) => {
    const journal = await newJournal()
    const { store_revision } = await journal.ok(['note', 'show', day])
    journal.append(`journal/${day}.md`, 'More.')
    const before = journal.snapshot()
    const { code, json } = await addAt(journal, store_revision)
    expect([code, json.error.code]).toEqual([2, 'stale_revision'])
    expect(journal.snapshot()).toEqual(before)
  },
)

test('a call that read scattered notes gets a short revision that still covers them', async () => {
  const journal = await newJournal()
  const days = Array.from({ length: 60 }, (_, index) => addDays('2025-01-01', index * 2))
  for (const day of days) journal.write(`journal/${day}.md`, 'Words')
  const context = contextOn(journal)
  context.read((folder) => days.map(folder.note))
  const revision = context.revision()
  expect(revision.length).toBeLessThan(50)
  expect((await journal.run(['note', '--dry-run', '--expect-revision', revision])).code).toBe(0)
  journal.append(`journal/${days[30]}.md`, ' and more')
  expect((await addAt(journal, revision)).json.error.code).toBe('stale_revision')
})

test.each(['', 'nonsense', 'a.zzzzz-00.b', 'a.00+zzzzz.b', 'a.__.b', 'a.00-1zzzz.b'])(
  '%j is refused as no revision',
  async (token) => {
    const { code, json } = await addAt(await newJournal(), token)
    expect([code, json.error.code]).toEqual([2, 'stale_revision'])
  },
)
