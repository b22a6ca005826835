import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { foldForSearch, spansOf } from '../../src/features/search/folding.ts'
import { termsOf, wordFinder } from '../../src/features/search/words.ts'
import { newJournal } from '../support/journal.ts'
import { writeNotes } from './journal.ts'

let journal
const search = (...args) => journal.ok(['note', 'search', ...args])
const places = async (...args) => (await search(...args)).matches.map(({ date, line }) => `${date.slice(8)}:${line}`)

beforeAll(async () => {
  journal = await newJournal()
  writeNotes(journal, {
    '2026-03-01': '---\nplace: Zürich\ntags: [trip]\n---\nA long\nwalk to the Café. #run:5km\n\nSlept 7 hours.\n',
    '2026-03-02': '\ufeff- brunch with @Zoë\r\n- a walk, long ago\r\n- `slept 9 hours` #work/email\r\n',
    '2026-03-03': [
      '<!-- trace:ai:headline -->\n## Headline\nA walk, says the agent',
      '<!-- trace:user:journal -->\n## Journal\n今天去公园散步。がっこう ｶﾞｲﾄﾞ Straße, running, don’t',
      '<!-- trace:user:g-self -->\n## G\n| Item | Score | Note |\n| --- | --- | --- |\n| B1 Sleep | 4 | noisy street |',
      '<!-- trace:verbatim -->\n## Kept\n',
    ].join('\n'),
  })
})

test('matches come newest first, with the line of the file', async () => {
  expect(await search('WALK')).toMatchObject({
    total: 2,
    matches: [
      { date: '2026-03-02', block: 'user:journal', line: 2, text: '- a walk, long ago' },
      { date: '2026-03-01', block: 'user:journal', line: 6, text: 'walk to the Café. #run:5km' },
    ],
  })
})

test.each([
  [['cafe'], ['01:6']],
  [['cafe\u0301'], ['01:6']],
  [['zurich'], ['01:2']],
  [['strasse', "don't"], ['03:6']],
  [['散步'], ['03:6']],
  [['ガイド'], ['03:6']],
  [['かっこう'], []],
  [['run'], ['03:6', '01:6']],
  [['"run"'], ['01:6']],
  [['long walk'], ['02:2', '01:5']],
  [['“long walk”'], ['01:5']],
  [['brunch walk'], []],
  [['noisy'], ['03:11']],
  [['sleep'], []],
  [['journal'], []],
  [['c++ (a'], []],
  [['walk', '--ai'], ['03:3']],
  [['walk', '--to', '2026-03-01'], ['01:6']],
  [['walk', '--from', '2026/3/2'], ['02:2']],
  [['--tag', '#Run', 'long'], ['01:5']],
  [
    ['--tag', 'zoe', '--tag', 'work'],
    ['02:1', '02:3'],
  ],
  [['--tag', 'trip'], ['01:3']],
  [['--tag', 'ru'], []],
  [['--regex', 'caf[e]\\. \\#'], ['01:6']],
  [['--regex', '^slept \\d'], ['01:8']],
  [['--regex', '\\p{sc=Han}{4}'], ['03:6']],
])('%j finds %j', async (args, expected) => expect(await places(...args)).toEqual(expected))

test('a match in a rating table quotes the whole row', async () => {
  expect((await search('noisy')).matches).toMatchObject([{ text: '| B1 Sleep | 4 | noisy street |' }])
})

test('a limit keeps the newest, and the total counts them all', async () => {
  expect(await search('walk', '--limit', '1')).toMatchObject({ total: 2, matches: [{ date: '2026-03-02' }] })
})

test('a pattern captures from prose, not from code', async () => {
  const { matches } = await search('--pattern', 'slept $HOURS hours')
  expect(matches).toEqual([
    { date: '2026-03-01', block: 'user:journal', line: 8, text: 'Slept 7 hours.', captures: { HOURS: '7' } },
  ])
})

test.each([
  [[], 'give words'],
  [['""'], 'holds no word'],
  [['--regex', '(a'], 'not a regular expression'],
  [['--pattern', 'slept $hours'], 'capitals'],
  [['a', '--pattern', 'b'], 'not both'],
  [['a', '--from', '2026-03-02', '--to', '2026-03-01'], 'swap'],
  [['a'.repeat(1001)], 'at most 1000'],
])('refusal %#', async (args, cause) => {
  const { code, stderr } = await journal.run(['note', 'search', ...args])
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)])
})

test('a note saved a moment ago is found, and a slow regular expression ends with a message', async () => {
  const own = await newJournal()
  for (const word of ['heron', 'egret']) {
    writeNotes(own, { '2026-03-04': `${word} ${'a'.repeat(60)}!` })
    expect((await own.ok(['note', 'search', word])).total).toBe(1)
  }
  const { code, json } = await own.run(['note', 'search', '--regex', '(a+)+$'])
  expect([code, json.error.problems]).toEqual([2, [expect.stringContaining('too slow')]])
})

test("a new note's own headings, tables and hints are not the person's words", async () => {
  const own = await newJournal()
  await own.ok(['note', 'new', 'yesterday'])
  expect((await own.ok(['note', 'search', '--regex', '\\S'])).matches).toEqual([])
})

test('the view shows the match in a long line, and no control character', async () => {
  const own = await newJournal()
  writeNotes(own, { '2026-03-04': `${'before '.repeat(200)}Héron \x1b[2J${' after'.repeat(200)}` })
  const { stdout } = await own.run(['note', 'search', 'heron', '--no-color'], { terminal: 60 })
  expect(stdout).toMatch(/….*Héron \^\[\[2J/s)
  expect(stdout.split('\n').length).toBeLessThan(10)
})

test('any text keeps its lines when folded, and is found by each of its words', () => {
  const piece = fc.constantFrom(...'a É e\u0301 ß Σ İ ｶﾞ 步 😀 ( \\ * - ﬁ 한'.split(' '), ' ', '\n')
  const texts = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''))
  const property = fc.property(texts, (text) => {
    expect(foldForSearch(text).split('\n').length).toBe(text.split('\n').length)
    for (const [word] of text.matchAll(/\S+/g)) expect(wordFinder(termsOf(word))(text, '')).not.toEqual([])
    if (text) expect(spansOf(text, (folded) => [[0, folded.length]])).toEqual([[0, text.length]])
  })
  fc.assert(property, { seed: 5, numRuns: 200 })
})

test('a match is marked where it stands, after letters that fold to more or fewer', () => {
  const text = 'Die Straße, a cafe\u0301 and ﬁve Herons'
  const marked = (word) =>
    spansOf(text, (folded) => [[folded.indexOf(word), folded.indexOf(word) + word.length]]).map((at) =>
      text.slice(...at),
    )
  expect(['strasse', 'cafe', 'five', 'heron'].flatMap(marked)).toEqual(['Straße', 'cafe\u0301', 'ﬁve', 'Heron'])
})

test('an edit of the same length to a note that was already searched is seen, and so is its removal', async () => {
  const own = await newJournal()
  const totals = async () => [
    (await own.ok(['note', 'search', 'heron'])).total,
    (await own.ok(['review'])).trackers[0]?.name,
  ]
  writeNotes(own, { '2026-03-04': '#heron', '2025-01-01': 'a heron' })
  // A file that was saved just now is never cached.
  await setTimeout(40)
  expect(await totals()).toEqual([2, 'heron'])
  writeNotes(own, { '2026-03-04': '#egret' })
  await setTimeout(40)
  expect(await totals()).toEqual([1, 'egret'])
  rmSync(join(own.root, 'journal/2026-03-04.md'))
  expect(await totals()).toEqual([1, undefined])
})
