// A stored text may quote any note. However often it has been shown, no edit to an old note may slip past the caches.
import { renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'

const SECRET = 'I told the doctor about the panic attacks'
const [SOURCE, OTHER] = ['journal/2024-05-05.md', 'journal/2024-09-05.md']

async function shown(journal) {
  // A file that was saved just now is never cached.
  await setTimeout(40)
  return JSON.stringify(await journal.ok(['note', 'show']))
}

/** Today's narrative has `quote`, and has been shown several times. */
async function quoting(quote, notes, toml) {
  const journal = await newJournal({ toml })
  for (const year of [2024, 2025])
    for (let month = 1; month <= 12; month++)
      journal.write(`journal/${year}-${String(month).padStart(2, '0')}-05.md`, 'An ordinary day.\n')
  for (const [path, text] of Object.entries(notes)) journal.write(path, text)
  await journal.ok(['note', 'write', 'today', 'narrative', '-'], { stdin: `You once wrote: ${quote}.` })
  for (let look = 0; look < 4; look++) await shown(journal)
  return journal
}

test.each([
  ['its line is tagged', (journal) => journal.write(SOURCE, `${SECRET}. #private\n`)],
  ['its note is made private', (journal) => journal.write(SOURCE, `---\nprivate: true\n---\n${SECRET}.\n`)],
  ['it gets a private heading', (journal) => journal.write(SOURCE, `## Health #private\n\n${SECRET}.\n`)],
  [
    'it is moved to another note and tagged there',
    (journal) => {
      journal.write(SOURCE, 'Nothing.\n')
      journal.write(OTHER, `${SECRET}. #private\n`)
    },
  ],
  [
    'its note is given another date, and tagged',
    (journal) => {
      renameSync(join(journal.root, SOURCE), join(journal.root, 'journal/2023-01-01.md'))
      journal.write('journal/2023-01-01.md', `${SECRET}. #private\n`)
    },
  ],
  [
    'it is written anew for yesterday, and the old note deleted',
    (journal) => {
      rmSync(join(journal.root, SOURCE))
      journal.write('journal/2026-03-14.md', `${SECRET}. #private\n`)
    },
  ],
  [
    'an editor pastes it, tagged, into a note that never held it',
    (journal) => journal.write(OTHER, `${SECRET}. #private\n`),
  ],
  [
    'it is added to another old note as a private line',
    (journal) => journal.ok(['note', 'add', `${SECRET}. #private`, '--date', '2024-09-05']),
  ],
])('a quote is withheld at once when %s', async (_, edit) => {
  const journal = await quoting(SECRET, { [SOURCE]: `${SECRET}.\n` })
  expect(await shown(journal)).toContain('panic attacks')
  await edit(journal)
  for (const _ of ['read', 'cached']) expect(await shown(journal)).not.toContain('panic attacks')
})

test.each([
  ['is moved away', () => {}],
  ['is taken off the disk by iCloud', (journal) => journal.write('journal/.2024-05-05.md.icloud', '')],
  ['cannot be read', (journal) => journal.write(`${SOURCE}/in-its-place`, '')],
])('a quote stays withheld while its private note %s', async (_, instead) => {
  const journal = await quoting(SECRET, { [SOURCE]: `${SECRET}. #private\n` })
  rmSync(join(journal.root, SOURCE))
  instead(journal)
  for (const _ of ['read', 'cached']) expect(await shown(journal)).not.toContain('panic attacks')
  rmSync(join(journal.root, SOURCE), { recursive: true, force: true })
  journal.write(SOURCE, `${SECRET}.\n`)
  expect(await shown(journal)).toContain('panic attacks')
})

test("in a vault, the AI's text is withheld while the note that it was written beside is gone", async () => {
  const journal = await newJournal({ toml: 'sidecar = true\nnote_path = "Daily/{YYYY-MM-DD}.md"' })
  const write = (date, stdin) => journal.ok(['note', 'write', date, 'headline', '-'], { stdin })
  journal.write('Daily/2026-03-14.md', `${SECRET}.\n`)
  await write('2026-03-14', SECRET)
  await journal.ok(['note', 'new', '2026-03-13'], { env: { ETRACE_AS: 'agent' } })
  await write('2026-03-13', 'Nothing was written')
  renameSync(join(journal.root, 'Daily/2026-03-14.md'), join(journal.root, 'Daily/Saturday.md'))
  for (const call of [
    ['note', 'context'],
    ['note', 'list'],
    ['note', 'search', '--ai', 'the doctor'],
  ])
    expect(JSON.stringify(await journal.ok(call)), call[1]).not.toContain('panic')
  expect((await journal.ok(['note', 'show', '2026-03-14'])).warnings.join()).toContain('is not there')
  expect((await journal.ok(['note', 'show', '2026-03-13'])).ai.headline).toBe('Nothing was written')
})

test.each([
  ['- [x] QUOTE #private', 'Booked the abortion clinic'],
  ['- **9:15** QUOTE #private', 'I cheated on my husband'],
  ['- DONE QUOTE #private\n  id:: 6489a1b2', 'tell Anna about the affair'],
  ['- WAITING QUOTE #private', 'biopsy results from Anna'],
  ['[2026-03-14 09:00] QUOTE @private', 'I stole from the till again'],
  ['#health QUOTE[^1] #private ^a1b2c3', 'I have stopped taking lithium'],
  ['Feeling low #private\nQUOTE\nNobody knows yet', 'I want to leave my marriage'],
  ['今天很累 QUOTE 不敢说 #private', '我被公司裁员了'],
  ['She said "I never loved you." QUOTE. #private', 'My brother gambled it away'],
  ['Long day - QUOTE - ugh #private', 'I slept with my manager'],
  ['---\nsummary: QUOTE\nprivate: true\n---\nRain', 'The tumour has grown back again'],
  ['I kissed [Dave](https://example.org/dave) at the party #private', 'I kissed Dave at the party'],
  ['J’ai été licencié hier #private'.normalize('NFD'), 'J’ai été licencié hier'],
])('a sentence of %j is known on the next day without what stands around it', async (note, quote) => {
  const journal = await newJournal()
  await journal.ok(['note', 'write', 'today', 'narrative', '-'], { stdin: `You wrote “${quote}” and went out.` })
  journal.write('journal/2026-03-14.md', `${note.replace('QUOTE', quote)}\n`)
  expect((await journal.ok(['note', 'show'])).ai.narrative).toBe('[withheld]')
})

test('a batch that is sent again does not give back words that have become private', async () => {
  const journal = await newJournal()
  const stdin = { request_id: 'a', operations: [{ command: 'feedback relay', input: { text: SECRET } }] }
  const sent = async () => JSON.stringify(await journal.ok(['batch', '-'], { stdin }))
  for (const _ of ['first', 'again']) expect(await sent()).toContain('panic attacks')
  journal.write(SOURCE, `${SECRET}. #private\n`)
  expect(await sent()).not.toContain('panic attacks')
})

test('a headline in the cached list of notes is withheld too', async () => {
  const journal = await quoting(SECRET, { [SOURCE]: `${SECRET}.\n` })
  await journal.ok(['note', 'write', 'today', 'headline', '-'], { stdin: SECRET })
  for (let look = 0; look < 4; look++) await shown(journal)
  journal.write(OTHER, `${SECRET}. #private\n`)
  await setTimeout(40)
  expect((await journal.ok(['note', 'list'])).notes).toMatchObject([{ headline: '[withheld]' }])
})

test('a day that was open is private once it gains a private file', async () => {
  const journal = await quoting(SECRET, { [SOURCE]: `${SECRET}.\n` }, 'other_note_paths = ["More/{YYYY-MM-DD}.md"]')
  await journal.ok(['pad', 'log', '2', '--note', 'a hard session', '--date', '2024-05-05'])
  const listed = async () => (await journal.ok(['pad', 'list'])).readings[0].note
  for (let look = 0; look < 4; look++) await shown(journal).then(listed)
  expect(await listed()).toBe('a hard session')
  journal.write('More/2024-05-05.md', '---\nprivate: true\n---\nTherapy.\n')
  expect(await listed()).toBe('[withheld]')
})

test('a quote comes back when its tag is taken off', async () => {
  const journal = await quoting(SECRET, { [SOURCE]: `${SECRET}. #private\n` })
  expect(await shown(journal)).not.toContain('panic attacks')
  journal.write(SOURCE, `${SECRET}.\n`)
  expect(await shown(journal)).toContain('panic attacks')
})

test('a short sentence is followed to a note of the same weeks', async () => {
  const path = 'journal/2026-03-01.md'
  const journal = await quoting('Sam has cancer', { [path]: 'A walk. Sam has cancer. Tea.\n' })
  expect(await shown(journal)).toContain('cancer')
  journal.write(path, 'A walk.\n\nSam has cancer. #private\n\nTea.\n')
  expect(await shown(journal)).not.toContain('cancer')
})
