import { expect, test } from 'vitest'
import { addPersonsText, keepInRecovered } from '../../src/journal/write.ts'
import { contextOn } from '../support/context.ts'
import { newJournal } from '../support/journal.ts'

const [DAY, NOTE] = ['2026-03-15', 'journal/2026-03-15.md']
const reword = (tx) =>
  tx.editNote(DAY, { op: 'replace', latin1: tx.note(DAY).bytes.toString('latin1').replace('dear', 'drab') })

test.each([
  ['rewords the journal', reword, undefined],
  ['rewords it under a policy that only inserts', reword, 'inserts'],
  ['rewords it without keeping the old note', reword, 'rewrites'],
  [
    'names a git blob that is not the old note',
    (tx) => tx.editNote(DAY, { op: 'replace', latin1: '', gitBlob: 'a'.repeat(40) }),
    'rewrites',
  ],
  ['adds to the journal undeclared', (tx) => addPersonsText(tx, DAY, 'user:journal', 'Forged'), undefined],
  ['adds to a new note undeclared', (tx) => addPersonsText(tx, '2026-03-01', 'user:journal', 'Forged'), undefined],
  [
    "forges a block of the person's from inside an AI block",
    (tx) =>
      tx.editNote(DAY, {
        op: 'set',
        key: 'ai:headline',
        heading: '',
        text: 'A day\n\n<!-- trace:user:more -->\nForged',
      }),
    undefined,
  ],
  ['writes a note as a plain file', (tx) => tx.writeFile(NOTE, 'Gone'), 'inserts'],
  ['removes a note', (tx) => tx.removeFile(NOTE), 'inserts'],
  ['writes outside the folder', (tx) => tx.writeFile('../outside.md', 'x'), undefined],
])('the guard stops a command that %s', async (_, change, policy) => {
  const journal = await newJournal()
  await journal.ok(['note', 'add', 'A dear day'])
  const before = journal.snapshot()
  for (const dryRun of [true, false]) {
    expect(() => contextOn(journal, { dryRun }).mutate(change, policy)).toThrow(
      expect.objectContaining({ code: 'guard' }),
    )
  }
  expect(journal.snapshot()).toEqual(before)
})

test('a repair may rewrite a note whose old bytes it keeps', async () => {
  const journal = await newJournal()
  await journal.ok(['note', 'add', 'A dear day'])
  const kept = contextOn(journal).mutate((tx) => {
    const path = keepInRecovered(tx, 'old', tx.note(DAY).bytes)
    reword(tx)
    return path
  }, 'rewrites')
  expect([journal.read(kept), journal.read(NOTE)]).toEqual([
    expect.stringContaining('dear'),
    expect.stringContaining('drab'),
  ])
})
