import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { NOW as BENCH_NOW, writeHistory } from '../bench/history.mjs'
import { newJournal, openJournal, tempDir } from '../support/journal.ts'
import { spawnEtrace } from '../support/spawn.ts'

const NOTE = 'journal/2026-03-15.md'
const recovered = (journal) =>
  readdirSync(join(journal.root, 'recovered')).map((name) => journal.read(`recovered/${name}`))

async function withReadings() {
  const journal = await newJournal()
  const points = ['morning', 'noon', 'evening'].map((slot) => ({
    date: '2026-03-15',
    slot,
    P: 3,
    A: 3,
    D: 3,
    provenance: 'self_report',
  }))
  await journal.ok(['pad', 'add', '-'], { stdin: points })
  return { journal, lines: journal.read('data/pad.jsonl').trimEnd().split('\n') }
}

test('validate names the file and line of each bad record, and repair sets aside all but an unknown one', async () => {
  const { journal, lines } = await withReadings()
  const [one, two, three] = lines
  const unknown = '{"id":"from a later version"}'
  journal.write('data/pad.jsonl', `${one}\n{"id": "torn${two}${three}\n${one}\n${unknown}\n{"id":`)
  const { code, json, stderr } = await journal.run(['validate'])
  expect([code, stderr]).toEqual([1, 'failed: 4 problem(s)\n'])
  expect(json.problems.map((problem) => problem.split(':')[0])).toEqual(
    [2, 3, 4, 5].map((line) => `data/pad.jsonl line ${line}`),
  )

  const before = journal.snapshot()
  const preview = (await journal.run(['validate', '--repair', '--dry-run'])).json
  expect(journal.snapshot()).toEqual(before)
  const repaired = (await journal.run(['validate', '--repair'])).json
  expect(repaired).toMatchObject({ repaired: preview.repaired, problems: preview.problems })
  expect(repaired.warnings).toBeUndefined()
  expect(repaired.problems).toEqual([expect.stringContaining('line 4: not a record')])
  expect(journal.read('data/pad.jsonl')).toBe(`${one}\n${two}\n${three}\n${unknown}\n`)
  expect(recovered(journal)).toEqual([`{"id": "torn${two}${three}\n${one}\n{"id":`])
})

test.each(['<!-- trace:user:journal ->', '<!— Trace: user:journal —>', '  <!--trace:user:journal-->'])(
  'repair restores %s',
  async (damaged) => {
    const journal = await newJournal()
    await journal.ok(['note', 'add', 'My words'])
    const sound = journal.read(NOTE)
    journal.write(NOTE, sound.replace('<!-- trace:user:journal -->', damaged))
    expect((await journal.ok(['validate', '--repair'])).repaired).toEqual([expect.stringContaining('line 6')])
    expect(journal.read(NOTE)).toBe(sound)
    expect(recovered(journal)).toEqual([expect.stringContaining(damaged)])
  },
)

test.each([
  ['en', ''],
  ['zh', ''],
  ['en', '<!-- race:user:journal -->\n'],
  ['en', '<!-- trace user:journal -->\n'],
])(
  'in %s, with %j for the marker under the headline, the words stay until repair restores it',
  async (language, left) => {
    const journal = await newJournal({ language })
    await journal.ok(['note', 'add', 'My words'])
    const sound = journal.read(NOTE)
    journal.write(NOTE, sound.replace('<!-- trace:user:journal -->\n', left))
    const { code, stderr } = await journal.run(['note', 'write', 'today', 'headline', '-'], { stdin: 'A headline' })
    expect([code, stderr]).toEqual([2, expect.stringContaining('line 6: a block of yours has lost its marker')])
    expect((await journal.ok(['validate', '--repair'])).repaired).toHaveLength(1)
    expect(journal.read(NOTE)).toBe(sound)
  },
)

test.each(['<!-- trace:user:journal --> and words', '<!-- trace:user:jurnal ->', '<!-- trace:ai:pad ->'])(
  'repair leaves %s',
  async (damaged) => {
    const journal = await newJournal()
    journal.write(NOTE, journal.read(NOTE).replace('<!-- trace:user:journal -->', damaged))
    const before = journal.snapshot()
    expect((await journal.run(['validate', '--repair'])).json).toMatchObject({ ok: false, repaired: [] })
    expect(journal.snapshot()).toEqual(before)
  },
)

test('conflict copies are warned of, and never read as a day', async () => {
  const { journal } = await withReadings()
  const copies = [
    '2026-03-14 2.md',
    '2026-03-14.sync-conflict-20260314-101010-ABCDEFG.md',
    "2026-03-14 (Ana's conflicted copy 2026-03-15).md",
  ]
  for (const name of [...copies, 'Reading list 2.md']) journal.write(`journal/${name}`, 'A copy')
  const { warnings, checked } = await journal.ok(['validate'])
  expect([warnings.length, checked.notes]).toEqual([3, 1])
})

test('a damaged rules.json is a problem, and a bad preset an error with exit 1', async () => {
  const journal = await newJournal()
  journal.write('data/rules.json', '{"version": ')
  expect((await journal.run(['validate'])).json.problems).toEqual([expect.stringContaining('data/rules.json')])
  journal.write('presets/default/g.json', journal.read('presets/default/g.json').replace('0.28', '0.5'))
  expect(await journal.run(['validate'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('error: default/g.json.groups.B.items'),
  })
})

test('a folder that is not there is a problem, and a stale revision is exit 2', async () => {
  const journal = await newJournal()
  expect((await journal.run(['validate', '--repair', '--expect-revision', 'a..b'])).code).toBe(2)
  journal.write('trace.local.toml', 'data_dir = "unplugged"')
  expect((await journal.run(['validate'])).json.problems).toEqual([
    `data_dir: ${journal.root}/unplugged does not exist`,
  ])
})

test('with enough records for a second thread, a damaged note and a bad line in each log are found', async () => {
  const journal = openJournal(writeHistory(tempDir(), 900), BENCH_NOW)
  const sound = (await spawnEtrace(['validate'], { env: journal.env() })).json
  const logs = ['blocks', 'g', 'pad', 'predictions', 'xp']
  expect(logs.map((name) => journal.read(`data/${name}.jsonl`)).join('').length).toBeGreaterThan(4_000_000)
  journal.write('journal/2025-02-02.md', 'Words\n<!-- trace:ai:pad ->')
  for (const name of logs) journal.append(`data/${name}.jsonl`, '{"id":\n')
  const { json } = await spawnEtrace(['validate'], { env: journal.env() })
  expect([sound.ok, sound.checked.notes, json.checked]).toEqual([true, 900, sound.checked])
  expect(json.problems.map((problem) => problem.split(/[: ]/)[0]).sort()).toEqual([
    ...logs.map((name) => `data/${name}.jsonl`),
    'journal/2025-02-02.md',
  ])
})

test('a repeated id is found in a log of the feedback loop too', async () => {
  const journal = await newJournal()
  await journal.ok(['feedback', 'add', 'Shorter, please.'])
  journal.append('data/feedback.jsonl', journal.read('data/feedback.jsonl'))
  expect((await journal.run(['validate'])).json.problems).toEqual([
    'data/feedback.jsonl line 2: has the same id as line 1',
  ])
})

test.each([
  ['deleted', ''],
  ['renamed', '## Retold\n'],
])("the AI's text is named, and given back to it, when its marker is gone and its heading %s", async (_, heading) => {
  const j = await newJournal()
  const path = 'journal/2026-03-15.md'
  await j.ok(['note', 'write', 'today', 'narrative', '-'], { stdin: 'You resent the zebra.\n\nIt shows.' })
  j.write(path, j.read(path).replace(/<!-- trace:ai:narrative -->\n.*\n/, heading))
  const line = j.read(path).split('\n').indexOf('You resent the zebra.') + 1
  expect((await j.run(['validate'])).json.problems).toEqual([
    expect.stringContaining(`line ${line}: the AI wrote this`),
  ])
  expect((await j.ok(['validate', '--repair'])).problems).toEqual([])
  expect((await j.ok(['note', 'show'])).ai.narrative).toBe('You resent the zebra.\n\nIt shows.')
  expect((await j.ok(['note', 'search', 'zebra'])).total).toBe(0)
})

test("a line of the person's stays theirs when the headline that repeated it is deleted", async () => {
  const j = await newJournal()
  j.write('journal/2026-03-14.md', 'Bread all day\n')
  await j.ok(['note', 'write', 'yesterday', 'headline', '-'], { stdin: 'Bread all day' })
  j.write('journal/2026-03-14.md', 'Bread all day\n')
  expect(await j.ok(['validate', '--repair'])).toMatchObject({ problems: [], repaired: [] })
})
