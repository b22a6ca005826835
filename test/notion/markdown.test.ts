import fc from 'fast-check'
import { expect, test } from 'vitest'
import { contentOf, firstChildren } from '../../src/adapters/notion/wire.ts'
import { markdownBlocks } from '../../src/features/notion/markdown.ts'
import { checkContent } from './limits.ts'

const convert = (markdown) => markdownBlocks(markdown, () => undefined)
const words = (block) =>
  [block.runs ?? [], ...(block.cells ?? [])].map((runs) => runs.map(({ text }) => text).join('')).join('|')
const outline = (blocks) =>
  blocks.flatMap((block) => [
    `${block.type} ${words(block)}`.trim(),
    ...outline(block.children).map((line) => `  ${line}`),
  ])

test('inline formatting is kept', () => {
  expect(convert('**a *b*** ~~c~~ `d` [e](https://example.org/x) \\* &lt;')[0].runs).toEqual([
    { text: 'a ', bold: true },
    { text: 'b', bold: true, italic: true },
    { text: ' ' },
    { text: 'c', strikethrough: true },
    { text: ' ' },
    { text: 'd', code: true },
    { text: ' ' },
    { text: 'e', link: 'https://example.org/x' },
    { text: ' * <' },
  ])
})

test.each([
  ['#### deep', ['heading_3 deep']],
  ['- [x] done\n- [ ] open', ['to_do done', 'to_do open']],
  ['- [x] done\n\n- [ ] open', ['to_do done', 'to_do open']],
  ['1. a\n   - b\n2. c', ['numbered_list_item a', '  bulleted_list_item b', 'numbered_list_item c']],
  ['> a\n>\n> b', ['quote a', '  paragraph b']],
  ['1984. A good year', ['paragraph 1984. A good year']],
  ['[Q-20260302-1]: calm', ['paragraph [Q-20260302-1]: calm']],
  ['slept 6~7 or 7~8 hours', ['paragraph slept 6~7 or 7~8 hours']],
  ['| a |\n| - |\n| 1 | beyond \\| it |', ['table', '  table_row |a|', '  table_row |1|beyond | it']],
  ['<!-- hint: x --> typed after it', ['paragraph typed after it']],
  ['a <!-- never closed', ['paragraph a <!-- never closed']],
  ['<div>raw</div> <3', ['paragraph <div>raw</div> <3']],
  ['```\n<!-- kept -->\n```', ['code <!-- kept -->']],
  ['[local](../a.md) [run](javascript:x)', ['paragraph local (../a.md) run (javascript:x)']],
  ['![view](https://example.org/a.png)', ['image view']],
])('%j', (markdown, expected) => expect(outline(convert(markdown))).toEqual(expected))

function checkLimits(blocks, width) {
  for (const block of blocks) {
    checkContent(block.type, contentOf(block), width)
    if (block.type === 'table') expect(firstChildren(block)).not.toEqual([])
    checkLimits(block.children, block.fields?.table_width)
  }
}

test('any Markdown keeps every word, in order and within the limits', () => {
  const marks = [
    '\n',
    '\n\n',
    ' ',
    '    ',
    '\t',
    '# ',
    '- ',
    '1. ',
    '7) ',
    '> ',
    '- [ ] ',
    '```',
    '`',
    '*',
    '**',
    '_',
    '~~',
    '|',
    '\n|-|-|\n',
    '\n---\n',
    '\n===\n',
    '[',
    ']',
    '](',
    ')',
    '![',
    ']: ',
    '"',
    '<',
    '>',
    '</',
    '\\',
    '&',
    '😀',
  ]
  const pieces = fc.array(fc.oneof({ arbitrary: fc.constantFrom(...marks), weight: 2 }, fc.constant(null)), {
    maxLength: 40,
    size: 'max',
  })
  fc.assert(
    fc.property(pieces, (parts) => {
      const markdown = parts.map((part, at) => part ?? `w${at}w`).join('')
      const blocks = convert(markdown)
      checkLimits(blocks)
      expect(outline(blocks).join('\n').match(/w\d+w/g)).toEqual(markdown.match(/w\d+w/g))
    }),
    { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 600) },
  )
})

test.each([
  ['many styles', '**a** b '.repeat(200)],
  ['unclosed marks', '*a '.repeat(20_000)],
  ['deep quotes', `${'> '.repeat(20_000)}a`],
  ['a wide table', `${'| a '.repeat(120)}\n${'| - '.repeat(120)}`],
])('%s lose nothing', (_, markdown) => {
  const blocks = convert(markdown)
  checkLimits(blocks)
  const all = (list) => list.map((block) => words(block) + all(block.children)).join('')
  expect(all(blocks).match(/a/g)).toHaveLength(markdown.match(/a/g).length)
})
