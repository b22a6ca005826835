import { expect, test } from 'vitest'
import { eachDay } from '../../src/core/days.ts'
import { newJournal } from '../support/journal.ts'
import { addCheck, batch, NOTE, write } from './operations.ts'

const EARLIER = 'journal/2026-03-14.md'
const STAGE = ['note', 'rewrite', '--pattern', 'the user', '--with', 'you']

async function journal() {
  const j = await newJournal()
  await j.ok(['note', 'add', 'Stop calling me the user.', '--date', 'yesterday'])
  const old = [
    write('narrative', 'The user ran. Then the user slept.', 'yesterday'),
    write('headline', 'Rain on the user'),
  ]
  await batch(j, old)
  return j
}

test("staging writes no note; accepting changes the AI's words and no other byte", async () => {
  const j = await journal()
  const before = [j.read(EARLIER), j.read(NOTE)]
  const staged = await j.ok(STAGE)
  expect(staged).toMatchObject({ total: 3, files: [{ count: 2 }, { count: 1 }], left_alone: { persons_text: 1 } })
  expect(staged.diff).toContain('-The user ran. Then the user slept.\n+You ran. Then you slept.')
  expect([j.read(EARLIER), j.read(NOTE)]).toEqual(before)
  const accepted = await j.ok(['note', 'resolve', staged.edit_id, 'accept'])
  expect(accepted).toMatchObject({ status: 'accepted', files: [EARLIER, NOTE], problems: [] })
  expect(j.read(EARLIER)).toBe(before[0].replace('The user ran. Then the user', 'You ran. Then you'))
  expect((await j.run(['note', 'resolve', staged.edit_id, 'accept'])).json.error.code).toBe('not_found')
  expect((await j.ok(STAGE)).edit_id).toBeNull()
})

test('an edit of more than ten years of notes is refused, with the day at which to split it', async () => {
  const j = await newJournal()
  const text = '<!-- trace:ai:headline -->\n## Headline\n\nRain on the user\n\n<!-- trace:user:journal -->\n'
  for (const day of eachDay('2000-01-01', '2010-01-08')) j.write(`journal/${day}.md`, text)
  const { code, json } = await j.run(STAGE)
  expect([code, json.error.hint]).toEqual([
    2,
    'rewrite in parts: first with --to 2010-01-07, then with --from 2010-01-08',
  ])
  expect((await j.ok([...STAGE, '--to', '2010-01-07'])).total).toBe(3660)
  expect((await j.ok([...STAGE, '--from', '2010-01-08'])).total).toBe(1)
})

test.each([
  [['--block', 'headline'], [NOTE]],
  [['--to', 'yesterday'], [EARLIER]],
  [['--from', 'today'], [NOTE]],
])('%j narrows it', async (flags, paths) => {
  const { files } = await (await journal()).ok([...STAGE, ...flags])
  expect(files.map(({ path }) => path)).toEqual(paths)
})

test('discarding leaves the folder as it was', async () => {
  const j = await journal()
  const before = j.snapshot()
  await j.ok(['note', 'resolve', (await j.ok(STAGE)).edit_id, 'discard'])
  expect(j.snapshot()).toEqual(before)
})

test('once one file has changed, the whole edit is refused and dropped', async () => {
  const j = await journal()
  j.append(NOTE, 'A')
  const before = j.snapshot()
  const { edit_id } = await j.ok(STAGE)
  j.append(NOTE, 'B')
  const { code, json } = await j.run(['note', 'resolve', edit_id, 'accept'])
  expect([code, json.error.problems]).toEqual([2, [`id: ${NOTE} has changed since ${edit_id} was staged`]])
  expect(j.snapshot()).toEqual({ ...before, [NOTE]: `${before[NOTE]}B` })
})

test('a check stops it at staging, and at accepting if the rule came in between', async () => {
  const j = await journal()
  const stage = [...STAGE, '--to', 'yesterday']
  const { edit_id } = await j.ok(stage)
  await addCheck(j, { block: 'narrative', must_not_contain: ['you slept'] })
  for (const argv of [stage, ['note', 'resolve', edit_id, 'accept']]) {
    const { code, json } = await j.run(argv)
    expect([code, json.error.code]).toEqual([2, 'rule_broken'])
  }
  expect(j.read(EARLIER)).toContain('the user slept')
})

test('what an old block broke already is returned as a problem, unless the rewrite makes it worse', async () => {
  const j = await journal()
  await addCheck(j, { block: 'narrative', max_words: 3 })
  expect((await j.run([...STAGE.slice(0, -1), 'the dear person'])).json.error.code).toBe('rule_broken')
  const { problems } = await j.ok(['note', 'resolve', (await j.ok(STAGE)).edit_id, 'accept'])
  expect(problems).toEqual([expect.stringContaining(`${EARLIER}: the narrative breaks rule checked: it has 5 words`)])
})

test('receipts that were proven on the old text stay valid', async () => {
  const j = await newJournal({ demo: true })
  const [receipts, { proof }] = [j.records('usage'), await j.ok(['audit', 'weekly'])]
  const { edit_id } = await j.ok(['note', 'rewrite', '--pattern', 'you', '--with', 'thou', '--from', '2026-03-09'])
  await j.ok(['note', 'resolve', edit_id, 'accept'])
  expect(j.records('usage')).toEqual(receipts)
  expect(await j.ok(['audit', 'weekly'])).toMatchObject({ passed: true, proof })
  await j.ok(['validate'])
})

test('a replacement cannot plant a marker', async () => {
  const { code, json } = await (await journal()).run([...STAGE.slice(0, -1), '<!-- trace:user:journal -->'])
  expect([code, json.error.problems[0]]).toEqual([2, expect.stringContaining('marker')])
})
