import { rmSync } from 'node:fs'
import { setTimeout } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { DAY, loopJournal, NOTE } from './steps.ts'

const [A, B] = ['Four sentences is fine.', 'Five sentences is fine.']
const current = async (j) => (await j.ok(['feedback', 'list'])).feedback.map(({ text }) => text)

async function typed(j, ...versions) {
  const results = []
  for (const text of versions) {
    j.type(text)
    results.push(await j.ingest())
  }
  return results
}

test('an edit supersedes, and going back makes the first wording current again', async () => {
  const j = await loopJournal()
  const [a, b, back, forth] = await typed(j, A, B, A, B)
  expect(j.records('feedback')).toMatchObject([{ version: 1 }, { supersedes: a.added[0], version: 2 }])
  expect(back).toMatchObject({ added: [], restored: a.added, withdrawn: [], pending: a.added })
  expect(forth).toMatchObject({ restored: b.added, pending: b.added })
})

test('going back on a wording that was acted on asks for a new decision', async () => {
  const j = await loopJournal()
  const [a] = await typed(j, A)
  await j.decide(a.added[0])
  const [b, typo] = await typed(j, B, A)
  expect(typo.pending).toEqual([])
  await typed(j, B)
  await j.decide(b.added[0])
  expect((await typed(j, A))[0].pending).toEqual(a.added)
  await j.decide(a.added[0])
  expect((await j.ingest()).pending).toEqual([])
})

test.each([
  ['Keep the narrative short.', 'Never mention my sister.', false],
  ['Keep the narrative short.', 'Keep the headline in lower case.', false],
  ['Keep the narative shrot.', 'Keep the narrative short.', true],
  ['Keep it short.', 'Please keep it very short, two lines.', true],
  ['Be brief.', 'Be brief: never more than two sentences in the narrative.', true],
  ['Be brief: never more than two sentences in the narrative.', 'Be brief.', true],
  ['叙述请写短一点', '叙述请再写短一些', true],
  ['叙述请写短一点', '别提我的妹妹', false],
  ['[Q-20260315-1] tired', '[Q-20260315-1] No, bored', true],
  ['[Q-20260315-1] tired', '[Q-20260315-2] tired', false],
])('%j replaced by %j is an edit: %s', async (before, after, isEdit) => {
  const j = await loopJournal()
  const [first, second] = await typed(j, before, after)
  expect(j.records('feedback')[1].supersedes).toBe(isEdit ? first.added[0] : null)
  expect(second).toMatchObject({ withdrawn: isEdit ? [] : first.added, pending: second.added })
})

test('a deleted entry is withdrawn and kept as history, but not while its note is absent', async () => {
  const j = await loopJournal()
  await typed(j, `${A}\n\nUse my name.`, A)
  expect(await current(j)).toEqual([A])
  rmSync(`${j.root}/${NOTE}`)
  expect(await j.ok(['feedback', 'ingest'])).toMatchObject({ withdrawn: [], warnings: [expect.stringContaining(NOTE)] })
  await j.ok(['note', 'new', NOTE.slice(-13, -3)])
  expect((await j.ingest()).pending).toEqual([])
  const { feedback } = await j.ok(['feedback', 'list', '--all'])
  expect(feedback.map(({ state }) => state)).toEqual(['withdrawn', 'withdrawn'])
})

test('a note that cannot be trusted fails the scan, withdraws nothing and stops no other', async () => {
  const j = await loopJournal()
  const [{ added }] = await typed(j, A)
  j.write(NOTE, j.read(NOTE).replace('feedback -->', 'feedback ->'))
  j.write('journal/2026-03-13.md', Buffer.from('<!-- trace:user:feedback -->\ncaf\xe9', 'latin1'))
  j.type(B, '2026-03-14')
  const { code, json } = await j.run(['feedback', 'ingest'])
  expect([code, json.scan_ok, json.withdrawn, json.pending]).toEqual([1, false, [], [...added, ...json.added]])
  expect(json.added).toHaveLength(1)
  expect(json.note_errors).toEqual([
    expect.stringMatching(/03-13.md: .*UTF-8/),
    expect.stringMatching(/03-15.md: line 1/),
  ])
})

test('an old note is read again once it is saved, and its entries outlive a lost log', async () => {
  const j = await loopJournal()
  j.type(A, '2020-01-01')
  await setTimeout(40)
  await j.ingest()
  expect(await j.ok(['feedback', 'ingest'])).toMatchObject({ added: [], unchanged: 1 })
  j.write('data/feedback.jsonl', '')
  expect((await j.ingest()).added).toHaveLength(1)
  j.type(B, '2020-01-01')
  await j.ingest()
  expect(await current(j)).toEqual([B])
})

test('a BOM and CRLF change no id', async () => {
  const j = await loopJournal()
  await typed(j, `${A}\nAnd a second line.`)
  j.write(NOTE, `\ufeff${j.read(NOTE).replaceAll('\n', '\r\n')}`)
  expect(await j.ingest()).toMatchObject({ added: [], unchanged: 1, withdrawn: [] })
})

test('feedback add writes into the note as typed, once, even in a note that another app made', async () => {
  const j = await loopJournal()
  j.write(NOTE, 'My own file.')
  const { added } = await j.ok(['feedback', 'add', '- no $& lists\n\n<!-- trace:ai:xp -->'])
  expect(added).toHaveLength(2)
  await j.say('- no $& lists')
  expect(j.read(NOTE).split('- no $& lists')).toHaveLength(2)
  expect(j.read(NOTE).startsWith('My own file.')).toBe(true)
  expect(await j.ingest()).toMatchObject({ added: [], unchanged: 2, pending: added })
  expect((await j.run(['feedback', 'add', 'a <!-- hint: b'])).code).toBe(2)
})

test('lists keep to --from, --to and --limit', async () => {
  const j = await loopJournal()
  for (const day of ['2026-01-31', '2026-02-01', DAY]) j.type(day, day)
  await j.ingest()
  const list = async (...flags) => (await j.ok(['feedback', 'list', ...flags])).feedback.map(({ text }) => text)
  expect(await list('--from', '2026-02-01')).toEqual(['2026-02-01', DAY])
  expect(await list('--to', 'yesterday', '--limit', '1')).toEqual(['2026-02-01'])
})

test('after any edits the current feedback is what the note says, and ingesting twice adds nothing', async () => {
  const entries = fc.array(fc.constantFrom(A, B, 'Six sentences is fine.', '别提妹妹', '[Q-1] a', '[Q-1] b'), {
    maxLength: 4,
  })
  await fc.assert(
    fc.asyncProperty(fc.array(entries, { minLength: 3, maxLength: 6 }), async (versions) => {
      const j = await loopJournal()
      for (const version of versions) {
        await typed(j, version.join('\n\n'))
        expect((await current(j)).sort()).toEqual([...new Set(version)].sort())
      }
      const before = j.snapshot()
      expect((await j.ingest()).added).toEqual([])
      expect(j.snapshot()).toEqual(before)
      for (const log of ['feedback', 'feedback_states']) j.rewrite(log, (records) => records.reverse())
      expect((await current(j)).sort()).toEqual([...new Set(versions.at(-1))].sort())
    }),
    { seed: 3, numRuns: 12 },
  )
})
