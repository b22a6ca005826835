import { readdirSync } from 'node:fs'
import { format } from 'prettier'
import { expect, test } from 'vitest'
import { wordingOf } from '../../src/document/wording.ts'
import { newJournal } from '../support/journal.ts'

const NOTE = 'journal/2026-03-15.md'
const prettier = (text) => format(text, { parser: 'markdown' })
/** Obsidian Linter's usual rules. */
const linter = (text) =>
  `---\ndate created: Sunday, March 15th 2026, 9:00:00 pm\n---\n\n${text}`
    .replace(/^#+ .*/gm, (heading) => `\n${heading.replace(/ [a-z](?=\w{3})/g, (start) => start.toUpperCase())}\n`)
    .replace(/[ \t]+$/gm, '')
    .replace(/\n{3,}/g, '\n\n')
    .replace(/^\* /gm, '- ')
const FORMATTERS = [
  ['Prettier', prettier],
  ['Prettier, wrapping lines', (text) => format(text, { parser: 'markdown', proseWrap: 'always', printWidth: 30 })],
  ['Obsidian Linter', linter],
]
const below = (text, key, words) => text.replace(new RegExp(`(<!-- trace:${key} -->\n.*\n\n)`), `$1${words}\n\n`)

test('every result on the demo is the same after Prettier', async () => {
  const journal = await newJournal({ demo: true })
  const calls = ['feedback ingest', 'note context', 'note show yesterday', 'note list', 'review', 'validate']
  const results = async () => {
    const all = []
    for (const call of calls) all.push({ ...(await journal.ok(call.split(' '))), store_revision: undefined })
    return all
  }
  await journal.ok(['feedback', 'ingest'])
  const before = await results()
  for (const name of readdirSync(`${journal.root}/journal`))
    journal.write(`journal/${name}`, await prettier(journal.read(`journal/${name}`)))
  expect(await results()).toEqual(before)
})

test.each(FORMATTERS)('%s leaves an untouched note unwritten, and AI blocks ours', async (_, formatter) => {
  const journal = await newJournal()
  await journal.ok(['note', 'write', 'today', 'narrative', '-'], {
    stdin: 'A *long* day, in which much was done:\n* one\n* two',
  })
  await journal.ok(['pad', 'log', '4', '--at', '09:00'])
  const { blocks } = (await journal.ok(['note', 'context'])).days.at(-1)
  journal.write(NOTE, await formatter(journal.read(NOTE)))
  expect(await journal.ok(['note', 'show'])).toMatchObject({ journal: '', feedback: '' })
  expect((await journal.ok(['feedback', 'ingest'])).added).toEqual([])
  await journal.ok(['note', 'write', 'today', 'narrative', '-', '--expect', blocks.narrative.hash], { stdin: 'Anew' })
  await journal.ok(['pad', 'log', '3', '--at', '10:00'])
  expect(journal.read(NOTE)).toMatch(/## The day retold \(AI\)\n\nAnew\n/i)
  expect(journal.exists('recovered')).toBe(false)
})

test.each(FORMATTERS)('%s makes no new feedback out of old', async (_, formatter) => {
  const journal = await newJournal()
  const words = 'Be *brief* when you retell a day that was long.  \n\nAvoid these:\n* journey\n* space\n\nThanks'
  journal.write(NOTE, below(journal.read(NOTE), 'user:feedback', words))
  const { added } = await journal.ok(['feedback', 'ingest'])
  journal.write(NOTE, await formatter(journal.read(NOTE)))
  expect(await journal.ok(['feedback', 'ingest'])).toMatchObject({ added: [], withdrawn: [], pending: added })
  journal.write(NOTE, journal.read(NOTE).replace('- space', '- space\n- lens'))
  expect((await journal.ok(['feedback', 'ingest'])).added).not.toEqual([])
})

test('a heading that was once stored as feedback is withdrawn, and rewords nothing', async () => {
  const journal = await newJournal()
  journal.write(NOTE, below(journal.read(NOTE), 'user:feedback', '## Answers and feedback'))
  const { added } = await journal.ok(['feedback', 'ingest'])
  journal.write(NOTE, journal.read(NOTE).replace('## Answers and feedback\n', ''))
  journal.write(NOTE, journal.read(NOTE).replace('feedback\n\n', 'feedback\n\nFewer answers and feedback\n\n'))
  const result = await journal.ok(['feedback', 'ingest'])
  expect(result).toMatchObject({ withdrawn: added, pending: result.added })
})

test('headings that a formatter has underlined are still those of their blocks', async () => {
  const journal = await newJournal()
  await journal.ok(['note', 'write', 'today', 'narrative', '-'], { stdin: 'A day' })
  journal.write(NOTE, journal.read(NOTE).replace(/^## (.*)/gm, '\n$1\n---'))
  expect(await journal.ok(['note', 'show'])).toMatchObject({ journal: '', feedback: '', ai: { narrative: 'A day' } })
  expect((await journal.ok(['feedback', 'ingest'])).added).toEqual([])
  await journal.ok(['note', 'write', 'today', 'narrative', '-'], { stdin: 'Anew' })
  expect(journal.read(NOTE)).toMatch(/The day retold \(AI\)\n---\n\nAnew\n/)
  expect(journal.exists('recovered')).toBe(false)
})

test('a tag says the same at the start of a line, also once a linter has split it', () => {
  for (const wrapped of ['Slept well\n#sleep:7h', 'Slept well\n\n# sleep:7h'])
    expect(wordingOf(wrapped)).toBe(wordingOf('Slept well #sleep:7h'))
})

test('a change of words is no change of layout', () => {
  expect(wordingOf('* See https://a.example "now"...')).toBe(wordingOf('-   See <https://a.example> “now”…'))
  for (const other of ['Sleep 7 h', 'sleep 8 h', 'sleep 7 h?', 'sleep -7 h'])
    expect(wordingOf(other)).not.toBe(wordingOf('sleep 7 h'))
})

const DELETIONS = ['headline', 'questions', 'pad', 'xp', 'g', 'narrative'].map((name) => [
  name,
  `<!-- trace:ai:${name} -->\n`,
])

test.each([...DELETIONS, ['pad', '<!-- trace:ai:pad -->\n## Mood readings\n']])(
  "without the marker of %s, the AI's text is still the AI's, until a repair",
  async (name, deleted) => {
    const journal = await newJournal({ demo: true })
    const path = 'journal/2026-03-13.md'
    const read = async () => ({ ...(await journal.ok(['note', 'show', '2026-03-13'])), warnings: 0, store_revision: 0 })
    const [whole, shown, logs] = [journal.read(path), await read(), ['feedback', 'pad', 'g'].map(journal.records)]
    journal.write(path, whole.replace(deleted, ''))
    await journal.run(['feedback', 'ingest'])
    await journal.run(['note', 'read-ratings', '2026-03-13'])
    expect(['feedback', 'pad', 'g'].map(journal.records)).toEqual(logs)
    expect(await read()).toEqual(shown)
    expect((await journal.run(['validate'])).json.problems).toEqual([expect.stringContaining(`trace:ai:${name}`)])
    await journal.ok(['validate', '--repair'])
    expect(await read()).toEqual(shown)
    if (!deleted.includes('##')) expect(journal.read(path)).toBe(whole)
  },
)

test("a person's own heading that etrace also uses is theirs", async () => {
  const journal = await newJournal()
  journal.write(NOTE, '## Mood readings\n\nLow, then better.\n')
  await journal.ok(['note', 'write', 'today', 'headline', '-'], { stdin: 'A day' })
  expect((await journal.ok(['note', 'show'])).journal).toContain('Low, then better.')
  await journal.ok(['validate'])
})

test('a row that Prettier has respelled is no new rating', async () => {
  const journal = await newJournal()
  const typed = journal
    .read(NOTE)
    .replace(/^\| Morning .*/m, '| Morning | 2 | | | | so *very* tired |')
    .replace(/^\| B2 Energy .*/m, '| B2 Energy | 3 | so *very* tired |')
  journal.write(NOTE, typed)
  await journal.ok(['feedback', 'ingest'])
  const logs = () => ['pad', 'g'].map((name) => journal.read(`data/${name}.jsonl`))
  const before = logs()
  journal.write(NOTE, await prettier(journal.read(NOTE)))
  await journal.ok(['feedback', 'ingest'])
  expect(journal.read(NOTE)).toContain('_very_')
  expect(logs()).toEqual(before)
})

test('a tag that markdownlint has made a heading is tracked, and a title is not', async () => {
  const journal = await newJournal()
  journal.write(NOTE, below(journal.read(NOTE), 'user:journal', '# yoga at dawn\n\n# Work'))
  journal.write('journal/2026-03-14.md', '# saturday\n\n# run:5km\n')
  const { trackers } = await journal.ok(['track', 'list'])
  expect(trackers.map(({ name }) => name).sort()).toEqual(['run', 'yoga'])
})

test("a linter's front matter makes no summary stale, and a field of the person's does", async () => {
  const journal = await newJournal({ demo: true })
  const stale = async () => JSON.stringify(await journal.ok(['summary', 'list'])).match(/"stale":true/g)?.length ?? 0
  const before = await stale()
  const paths = readdirSync(`${journal.root}/journal`).map((name) => `journal/${name}`)
  for (const path of paths) journal.write(path, linter(journal.read(path)))
  expect(await stale()).toBe(before)
  for (const path of paths) journal.write(path, journal.read(path).replace('---\n', '---\nweight: 70\n'))
  expect(await stale()).toBeGreaterThan(before)
})
