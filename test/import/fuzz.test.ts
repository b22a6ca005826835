import fc from 'fast-check'
import { expect, test } from 'vitest'
import { jsonItems } from '../../src/adapters/importers/json-items.ts'
import { newJournal } from '../support/journal.ts'
import { fixtureText, folderOf } from './support.ts'

/** FUZZ_SEED and FUZZ_SCALE widen the search by hand. */
const seed = Number(process.env.FUZZ_SEED ?? 11)
const scale = Number(process.env.FUZZ_SCALE ?? 1)

const PIECES = [
  ...[
    '"',
    '\\',
    ',',
    ';',
    '\n',
    '\r',
    '\0',
    '\u2028',
    '\ud83d',
    '{',
    '}',
    '[',
    ']',
    ':',
    '<',
    '>',
    '`',
    '*',
    '|',
    '0',
    '99',
  ],
  ...[
    'null',
    '-1e999',
    '{}',
    '[]',
    '---\n',
    '```\n',
    '\n<!-- trace:verbatim -->\n',
    '\ntrace:ai:',
    '<!-- hint:',
    '![[',
    '](',
    '%E0',
  ],
  ...['\n2021-02-03\n', '\n[2021-02-03 04:05] ', '01.02.2021', '</div>', '<li>', '<b>', '__proto__', '../'],
]
const edits = fc.array(fc.tuple(fc.nat(9999), fc.nat(6), fc.constantFrom('', ...PIECES)), {
  minLength: 1,
  maxLength: 5,
})
const edited = (text, changes) =>
  changes.reduce((so, [place, cut, piece]) => {
    const at = (place * 7919) % (so.length + 1)
    return so.slice(0, at) + piece + so.slice(at + cut)
  }, text)

const archive = JSON.stringify({
  format: 'etrace',
  notes: [{ date: '2021-02-03', text: '# 2021-02-03\n<!-- trace:user:journal -->\nWords' }],
  records: [
    {
      log: 'imports',
      record: { id: 'I-20210203-1', date: '2021-02-03', entries: [], moods: [], imported_at: '2021-02-03T00:00:00Z' },
    },
  ],
  files: [{ path: 'attachments/a.png', base64: 'AAEC' }],
})
const backup = JSON.stringify({
  dayEntries: [
    {
      year: 2023,
      month: 0,
      day: 31,
      hour: 7,
      minute: 5,
      datetime: 1e12,
      timeZoneOffset: 0,
      mood: 1,
      note: 'a<br>b',
      tags: [1],
      assets: [1],
    },
  ],
  customMoods: [{ id: 1, mood_group_id: 2 }],
  tags: [{ id: 1, name: 'swim' }],
  assets: [{ id: 1, checksum: 'f00d' }],
})
const FIXTURES = [
  'dayone.json',
  'jrnl.txt',
  'jrnl.json',
  'daylio.csv',
  'apple/Entries/2024-12-02_Kites.html',
  'vault/Daily/03-05-22 Tue.md',
]
const SEEDS = {
  ...Object.fromEntries(FIXTURES.map((name) => [name, fixtureText(name)])),
  'etrace.json': archive,
  'backup.daylio': backup,
}

test.each(Object.keys(SEEDS))('every damaged copy of %s is imported or listed', async (name) => {
  const extension = name.slice(name.lastIndexOf('.'))
  const encoded = (text) => (extension === '.daylio' ? Buffer.from(text).toString('base64') : text)
  const copies = fc.sample(edits, { seed, numRuns: 60 * scale }).map((changes) => encoded(edited(SEEDS[name], changes)))
  const files = Object.fromEntries(copies.map((text, at) => [`${at}/2022-05-03${extension}`, text]))
  const j = await newJournal()
  const result = await j.ok(['import', folderOf(files), '--date-order', 'dmy', '--dry-run'])
  const named = new Set([
    ...result.imported.map(({ source }) => source),
    ...result.skipped.map(({ path }) => path.split(' (')[0]),
  ])
  const mayBeSilent = (path) => name === 'etrace.json' && !files[path].includes('"notes":[{')
  expect(Object.keys(files).filter((path) => !named.has(path) && !mayBeSilent(path))).toEqual([])
  expect(result.added).toBeGreaterThan(0)
})

test('long runs of one character neither hang nor overflow the stack', async () => {
  const runs = [
    '[',
    '![[',
    '](',
    '[a](b',
    '<b>',
    '<ul>',
    '<a href="x">',
    ' ',
    '\n',
    '"',
    '`',
    '```\n',
    '#',
    '-',
    '&',
    '1 ',
    'a:',
    '\\',
  ]
  const files = runs.flatMap((piece, at) => {
    const run = `x${piece.repeat((2000 * scale) / piece.length)}x`
    return [
      [`${at}/2020-01-01.md`, `---\na: ${run}\n---\n${run}`],
      [`${at}/a.txt`, `[2020-01-02 10:00] ${run}`],
      [`${at}/a.csv`, `full_date,mood,activities,scales,note\n2020-01-03,${[run, run, run, run].join()}`],
      [`${at}/a.html`, `<div class="pageHeader">2020-01-04</div>${run}`],
      [`${at}/a.json`, { entries: [{ creationDate: '2020-01-05T00:00:00Z', text: run, tags: [run], timeZone: run }] }],
    ]
  })
  const j = await newJournal()
  expect((await j.ok(['import', folderOf(Object.fromEntries(files))])).days).toBe(5)
})

test('the JSON stream gives what JSON.parse does, wherever its chunks end', async () => {
  const object = fc.dictionary(fc.string(), fc.oneof(fc.jsonValue(), fc.array(fc.jsonValue())))
  const property = fc.asyncProperty(object, fc.integer({ min: 1, max: 9 }), fc.nat(2), async (value, size, indent) => {
    const bytes = JSON.stringify(value, null, indent)
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
      bytes.slice(at * size, (at + 1) * size),
    )
    const items = []
    for await (const item of jsonItems(chunks)) items.push(item)
    const expected = Object.entries(JSON.parse(bytes)).flatMap(([key, member]) =>
      Array.isArray(member)
        ? member.map((each, at) => ({ key, number: at + 1, value: each }))
        : [{ key, number: 0, value: member }],
    )
    expect(items).toEqual(expected)
  })
  await fc.assert(property, { seed, numRuns: 100 * scale })
})
