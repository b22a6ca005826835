import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { COMMAND_NAMES, loadCommand } from '../../src/engine/catalogue.ts'
import { newJournal, tempDir } from '../support/journal.ts'
import { wordsOf } from './examples.ts'
import { batch, DAY, NOTE, reading, write } from './operations.ts'

const text = async (j, argv, options) => (await j.run(argv, options)).stdout

test("JSON is the agent's view, and the terminal and --show-private are the person's", async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', 'An open walk'])
  await j.ok(['note', 'add', 'A hidden walk #private'])
  for (const argv of [
    ['note', 'show'],
    ['note', 'list'],
    ['note', 'search', 'walk'],
  ]) {
    expect(await j.ok(argv)).toMatchObject({ withheld: 1 })
    expect(await text(j, argv)).not.toContain('hidden')
    for (const flag of ['--pretty', '--show-private']) expect(await text(j, [...argv, flag])).toContain('hidden')
    expect(await text(j, [...argv, '--pretty'], { env: { ETRACE_TASK: 'daily' } })).not.toContain('hidden')
  }
})

test.each([{ ETRACE_TASK: 'daily' }, { ETRACE_AS: 'Agent' }])("%j closes what is the person's alone", async (env) => {
  const j = await newJournal()
  const lines = [
    ['note', 'show', '--show-private'],
    ['review', '--html', 'page.html'],
  ]
  for (const name of ['note add', 'pad log', 'feedback add', 'export']) {
    expect(COMMAND_NAMES).toContain(name)
    lines.push(wordsOf((await loadCommand(name)).examples[0]))
  }
  const before = j.snapshot()
  for (const argv of lines) {
    const { code, stderr } = await j.run(argv, { env, cwd: j.root })
    expect([code, stderr], argv.join(' ')).toEqual([2, expect.stringContaining('for the person alone')])
  }
  expect(j.snapshot()).toEqual(before)
  expect((await j.run(['note', 'show'], { env: { ETRACE_AS: 'agnet' } })).stderr).toContain('ETRACE_AS: must be')
})

test('"on this day" is filtered', async () => {
  const j = await newJournal()
  j.write('journal/2025-03-15.md', 'A hidden worry #private\n\nAn open walk\n')
  j.write('journal/2024-03-15.md', '---\nprivate: true\n---\nA hidden year\n')
  const shown = JSON.stringify((await j.ok(['note', 'show'])).on_this_day)
  expect(shown).toContain('An open walk')
  expect(shown).not.toContain('hidden')
  expect(await text(j, ['note', 'show', '--pretty'])).toContain('A hidden year')
})

test('agent_days keeps older notes and their copies from agents, as the days pass', async () => {
  const j = await newJournal({ toml: 'agent_days = 10' })
  await j.ok(['note', 'add', 'The old lighthouse #ferry'])
  await j.ok(['feedback', 'add', 'More about the lighthouse'])
  const reads = [
    ['note', 'show', DAY],
    ['note', 'search', 'old'],
    ['recall', 'old'],
    ['feedback', 'list'],
  ]
  for (const argv of reads) expect(await text(j, argv, { now: '2026-03-25T20:00:00Z' })).toContain('lighthouse')
  j.now = '2026-03-26T20:00:00Z'
  for (const argv of reads) {
    expect(await text(j, argv)).not.toContain('lighthouse')
    expect(await text(j, [...argv, '--pretty'])).toContain('lighthouse')
  }
})

test('a copy is withheld while its note is not there, with a warning', async () => {
  const j = await newJournal()
  await j.ok(['feedback', 'add', 'Leave the lighthouse out'])
  rmSync(join(j.root, NOTE))
  const listed = await j.ok(['feedback', 'list'])
  expect(listed).toMatchObject({ feedback: [{ text: '[withheld]' }], warnings: [expect.stringContaining(NOTE)] })
})

test("an agent's write keeps the private words that it could not see", async () => {
  const j = await newJournal()
  await j.ok(['pad', 'log', '2', '--word', 'ashamed', '--at', 'noon'])
  j.write(NOTE, `---\nprivate: true\n---\n${j.exists(NOTE) ? j.read(NOTE) : ''}A hidden line\n`)
  const estimate = reading({ slot: 'noon', provenance: 'model_inference', source: 'a guess', confidence: 'low' })
  expect((await batch(j, [estimate, write('headline', 'A day')])).code).toBe(0)
  await j.ok(['pad', 'remove', '--last'])
  expect((await j.ok(['pad', 'list', '--show-private'])).readings).toMatchObject([{ word: 'ashamed' }])
  expect(j.read(NOTE) + j.read('data/pad.jsonl')).not.toContain('[withheld]')
})

test('a retry gets the first result, though the request log holds none of its words', async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', 'Rowed out to the lighthouse'])
  await j.ok(['pad', 'log', '4', '--word', 'buoyant', '--note', 'salt everywhere', '--at', '09:00'])
  const evidence = { provenance: 'model_inference', source: 'out to the lighthouse', confidence: 'low' }
  const stdin = { request_id: 'one', operations: [reading(evidence), { command: 'note show', input: {} }] }
  const { results } = await j.ok(['batch', '-'], { stdin })
  expect(j.read('data/requests.jsonl')).not.toMatch(/lighthouse|buoyant|salt/)
  expect(await j.ok(['batch', '-'], { stdin })).toMatchObject({ results, replayed: true })
})

test('a shared page has no sentence and no private day, and the terminal shows its words', async () => {
  const [j, cwd] = [await newJournal(), tempDir()]
  await j.ok(['pad', 'log', '2', 'had', 'a', 'row', 'with', 'Dave'])
  await j.ok(['pad', 'log', '4', '--word', 'buoyant', '--date', '2026-03-10', '--at', 'noon'])
  await j.ok(['pad', 'log', '1', '--word', 'ashamed', '--date', '2026-03-11', '--at', 'noon'])
  j.write('journal/2026-03-11.md', '---\nprivate: true\n---\nMine.\n')
  const shown = await text(j, ['review', '--share', '--html', 'page.html', '--pretty'], { cwd })
  for (const output of [shown, readFileSync(join(cwd, 'page.html'), 'utf8')]) {
    expect(output).toContain('buoyant')
    expect(output).not.toMatch(/Dave|ashamed/)
  }
  expect((await j.ok(['review', '--share'])).pixels.days.map(({ date }) => date)).toEqual(['2026-03-10', DAY])
})

test.each([
  ['I told Marta that I am leaving the firm in June', 'You wrote: I told Marta that I am leaving the firm in June.'],
  ['I am expecting twins in May #health', 'You said "I am expecting twins in May".'],
  ['今天去医院做了检查，医生说需要手术。', '你写过：医生说需要手术。'],
])('%s is withheld where a later year quotes it, once it is tagged', async (words, quote) => {
  const j = await newJournal()
  j.write('journal/2025-01-10.md', `${words}\n`)
  await j.ok(['note', 'add', 'A walk'])
  await batch(j, [write('narrative', `A walk.\n\n${quote}`)])
  expect((await j.ok(['note', 'show'])).ai.narrative).toContain(quote)
  j.write('journal/2025-01-10.md', `${words} #private\n`)
  expect((await j.ok(['note', 'show'])).ai.narrative).toBe('A walk.\n\n[withheld]')
})
