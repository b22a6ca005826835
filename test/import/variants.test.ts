import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { fileOf, fixtureText } from './support.ts'

const bom = (text) => `\ufeff${text}`
const crlf = (text) => text.replaceAll('\n', '\r\n')
const header = (change) => (text) => text.replace(/^.*/, change)
/** Only the commas between cells. */
const separated = (mark) => (text) => text.replace(/"[^"]*"|,/g, (piece) => (piece === ',' ? mark : piece))
const EVERY_KIND = { bom, crlf, cr: (text) => text.replaceAll('\n', '\r'), 'blank lines': (text) => `\n\n${text}\n\n` }

const VARIANTS = {
  'daylio.csv': {
    semicolons: separated(';'),
    tabs: separated('\t'),
    'a title above': (text) => `sep=,\nMy moods,,,\n,,,\n${text}`,
    'capitals in the header': header((line) => line.toUpperCase().replaceAll('_', ' ')),
    'a quoted header': header((line) => line.replace(/\w+/g, '"$&"')),
    'empty rows': (text) => text.replaceAll('\n', '\n,,,,,,,,\n\n'),
    'American dates': (text) => text.replace(/2023-03-0?(\d+)/g, '3/$1/23'),
    'British dates': (text) => text.replace(/2023-03-(\d+)/g, '$1/03/2023'),
    'day numbers': (text) => text.replace(/2023-03-(\d+)/g, (_, day) => String(44985 + Number(day))),
    'times with seconds': (text) => text.replace(/ (am|pm)/g, (half) => `:00${half.toUpperCase()}`),
  },
  'jrnl.txt': {
    'a title above': (text) => `My journal\n==========\n\n${text}`,
    'small am': (text) => text.replaceAll('M]', 'm]'),
  },
  'jrnl.json': { 'edited by hand': (text) => `// Mine\n${text.replace(/}(?=\s*\])/, '},')}` },
  'dayone.json': { minified: (text) => JSON.stringify(JSON.parse(text)) },
  'apple/Entries/2024-12-02_Kites.html': {
    capitals: (text) => text.replace(/<\/?[a-z]+/g, (tag) => tag.toUpperCase()),
  },
  'vault/Daily/03-05-22 Tue.md': {},
}

test.each(Object.keys(VARIANTS))('%s gives the same notes however it was saved', async (path) => {
  const j = await newJournal()
  const extension = path.slice(path.lastIndexOf('.'))
  async function changes(text, name = `2022-05-03${extension}`) {
    const result = await j.ok(['import', fileOf(name, text), '--dry-run'])
    return result.changes.filter((change) => change.path !== 'data/imports.jsonl')
  }
  const clean = fixtureText(path).replace('\ufeff', '')
  const expected = await changes(clean)
  expect(expected.length).toBeGreaterThan(0)
  expect(await changes(clean, `2022-05-03${extension.toUpperCase()}`)).toEqual(expected)
  for (const [name, vary] of Object.entries({ ...EVERY_KIND, ...VARIANTS[path] }))
    expect(await changes(vary(clean)), name).toEqual(expected)
})
