import fc from 'fast-check'
import { expect, test } from 'vitest'
import { paragraphsOf } from '../../src/document/paragraphs.ts'
import { mergeText } from '../../src/features/merge/text.ts'
import { excerptOf, wordCount } from '../../src/features/review/on-this-day.ts'
import { countSentences } from '../../src/features/rules/measure.ts'
import { newJournal } from '../support/journal.ts'

const NOTE = 'journal/2026-03-15.md'

test.each([
  '## The lake\n\n- 09:15 Swam far\n- Ate\n',
  'The lake\n--------\n\n* 09:15 Swam far\n* Ate\n',
  '# The lake\n\n-   09:15 Swam far\n-   [x] Ate\n\n---\n',
  '<!-- markdownlint-disable -->\nThe lake %% an aside %%\n\n1. Swam far\n2. Ate\n',
])('marks and comments are no words: %j', (text) => {
  expect([wordCount(text), excerptOf(text)]).toEqual([5, 'The lake Swam far Ate'])
})

test('prose and plain lists, which are not handed to the parser, are cut into the paragraphs that the parser would give', () => {
  const items = ['- An item', '- 09:15 Swam', '- 12:00 1. x', '- [x] Ate', '- #run', '#run', '[Q-1] Yes', '[a]: b']
  const line = fc.constantFrom(
    '',
    '',
    ...items,
    'A line',
    'Éa *b*  ',
    '小美 #run',
    'a: b',
    'x - y\\',
    'The `code',
    'end` <b>',
  )
  const property = fc.property(fc.array(line, { maxLength: 8 }), (lines) => {
    const text = lines.join('\n')
    expect(paragraphsOf(text)).toEqual(paragraphsOf(`${text}\n\n# A heading`).slice(0, -1))
  })
  fc.assert(property, { seed: 1, numRuns: 600 })
})

test('an underlined heading ends a sentence', () => {
  expect(countSentences('The lake\n===\nWe swam. It was cold')).toBe(3)
})

test('search joins the lines of a paragraph, and no others', async () => {
  const journal = await newJournal()
  journal.write(NOTE, 'The lake\n===\nwas cold\n\nA pond\nwas warm\n\n    slept 9 hours\n\nslept 7 hours\n')
  const search = async (...query) => (await journal.ok(['note', 'search', ...query])).matches.map(({ line }) => line)
  expect(await search('lake cold')).toEqual([])
  expect(await search('pond warm')).toEqual([5])
  expect(await search('--pattern', 'lake was')).toEqual([])
  expect(await search('--pattern', 'slept $N hours')).toEqual([10])
})

test.each(['## Errands\n', 'Errands\n-------\n'])(
  'a merge keeps a line out of the other side’s section: %j',
  (heading) => {
    const base = '## Therapy #private\n\nIt began.\n'
    const sides = { base, ours: `${base}\nIt went on.\n`, theirs: `${base}\n${heading}\nMilk.\n` }
    const { text } = mergeText(sides, { eol: '\n', dayStartsAt: '00:00' })
    expect(text).toBe(`${sides.ours}\n${heading}\nMilk.\n`)
  },
)

test('"on this day" hands an agent nothing private', async () => {
  const journal = await newJournal()
  journal.write('journal/2025-03-15.md', 'The lawyer rang #private\n\nA walk.\n')
  journal.write('journal/2024-03-15.md', '---\nprivate: true\n---\nThe lawyer wrote.\n')
  const stdin = { operations: [{ command: 'note show', input: {} }] }
  const said = JSON.stringify(await journal.ok(['batch', '-'], { stdin }))
  expect(said).toContain('A walk.')
  expect(said).not.toContain('lawyer')
})
