import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseNote } from '../../src/document/note.ts'
import { isPrivateNote, withholdText } from '../../src/document/private.ts'
import { privateWordsTest, withoutPrivate } from '../../src/document/public-note.ts'

const publicNote = (note) => withoutPrivate(note).note

const note = (text) => parseNote(Buffer.from(text))

test.each([
  ['a paragraph', 'one\n\nsecret\nmore #private\n\ntwo', 'one\n\n[withheld]\n\n\ntwo'],
  ['CRLF and capitals', 'one\r\n\r\n#Private secret\r\n\r\ntwo', 'one\r\n\r\n[withheld]\r\n\r\ntwo'],
  ['one item of a list', '- one\n- secret #private\n  more\n- two', '- one\n[withheld]\n\n- two'],
  ['an item of two paragraphs', '- secret\n\n  more #private\n- two', '[withheld]\n\n\n- two'],
  ['a list with its lead-in', 'Worries #private\n- secret\n- more\n\ntwo', '[withheld]\n\n\n\ntwo'],
  ['a section', '## A #private\n\nsecret\n### B\nmore\n## C', '[withheld]\n\n\n\n\n## C'],
  [
    'what is on both sides of a lone tag',
    'one\n\nsecret\n\n#private\n\nmore\n\ntwo',
    'one\n\n[withheld]\n\n\n\n\n\ntwo',
  ],
  ['a code block', 'one\n\n```\nsecret\n\nmore #private\n```\n\ntwo', 'one\n\n[withheld]\n\n\n\n\n\ntwo'],
  ['a table row', '| one |\n| secret #private |\n| two |', '| one |\n[withheld]\n| two |'],
  ['Chinese', '秘密＃private的事\n\n好', '[withheld]\n\n好'],
  ['a nested tag', 'secret #private/health', '[withheld]'],
  ['up to a marker', '# A #private\nsecret\n<!-- trace:ai:g -->\ntwo', '[withheld]\n\n<!-- trace:ai:g -->\ntwo'],
])('withholds %s', (_, text, expected) => expect(withholdText(text)).toBe(expected))

test.each(['#privateer', '#private-equity', 'a private matter', 'https://example.com/#private', 'the `#private` tag'])(
  '%s is no tag',
  (text) => expect(withholdText(text)).toBe(text),
)

test.each([
  ['---\nprivate: true\n---\n', true],
  ['\ufeff---\r\nmood: 3\r\nPrivate: "Yes"\r\n---\r\n', true],
  ['---\ntags: [day, private]\n---\n', true],
  ['---\ntags:\n  - private\n---\n', true],
  ['\n---\nprivate: true\n---\n', true],
  ['# 2026-03-15\n\n---\nprivate: true\n---\n', true],
  ['---\nmood: 3\n---\n# 2026-03-15 #private\n<!-- trace:user:journal -->\n', true],
  ['# Health #private\n\n# Work\n', false],
  ['---\nprivate: false\n---\n', false],
  ['---\ntags: private-equity\n---\n', false],
  ['private: true\n', false],
])('the opening %j makes a note private: %s', (text, expected) => {
  expect(isPrivateNote(note(`${text}secret`))).toBe(expected)
  expect(publicNote(note(`${text}secret`)).bytes.includes('secret')).toBe(!expected)
})

test('a copy of private words is recognised, and one of public words is not', () => {
  const day = note('Lunch by the river.\n\nThe biopsy is on Friday, by the river. #private\n')
  expect(privateWordsTest(day)('the biopsy is on Friday')).toBe(true)
  expect(privateWordsTest(day)('You wrote: "The biopsy is on Friday, by the river."')).toBe(true)
  expect(privateWordsTest(day)('by the river')).toBe(false)
})

test('a short copy is recognised if it is a whole phrase or cell', () => {
  const repeats = privateWordsTest(note('- 20:00 I quit #private\n- 21:00 Tea\n\n| Noon | 1 | numb | #private |\n'))
  expect(['I quit', 'numb', '| noon | 1 | numb |', 'qui', 'Tea', '1'].filter(repeats)).toEqual([
    'I quit',
    'numb',
    '| noon | 1 | numb |',
  ])
})

test('a note saved as UTF-16 with a private tag is withheld whole', () => {
  const saved = parseNote(Buffer.from('\ufeffone\n\nsecret #Private\n', 'utf16le'))
  expect(publicNote(saved).bytes.toString()).toBe('---\nprivate: true\n---\n[withheld]\n')
})

test("an AI block's quote of a paragraph goes once that paragraph is tagged", () => {
  const day = note(
    '<!-- trace:ai:narrative -->\n## Retold\n\nLunch by the river.\n\nYou said the biopsy is on Friday morning.\n\n' +
      '<!-- trace:user:journal -->\nLunch by the river.\n\nScared. The biopsy is on Friday morning, at nine. #private\n',
  )
  const shown = publicNote(day).bytes.toString()
  expect(shown).not.toContain('biopsy')
  expect(shown.match(/Lunch by the river/g)).toHaveLength(2)
  expect(privateWordsTest(day)('biopsy is on Friday')).toBe(true)
})

test('whatever surrounds a tagged line, it is withheld, and every line keeps its number', () => {
  const piece = fc.constantFrom(
    'word',
    '- item',
    '# Title',
    '```',
    '  more',
    '| a |',
    '',
    '> said',
    '<!-- trace:ai:g -->',
  )
  const lines = fc.array(piece, { maxLength: 8 })
  const opener = fc.constantFrom('', '- ', '  ', '## ', '| ', '> ')
  const withheld = (above, start, below, eol) => {
    const all = ['First', ...above, `${start}secret #private`, ...below]
    const shown = publicNote(note(all.join(eol))).bytes.toString()
    return !shown.includes('secret') && shown.split(eol).length === all.length
  }
  fc.assert(fc.property(lines, opener, lines, fc.constantFrom('\n', '\r\n', '\r'), withheld), { seed: 6, numRuns: 500 })
})

test.each([
  ['a fence inside a longer one', '````md\n```sh\n# comment\n```\n````'],
  ['a fence of the other kind', '```\n~~~\n# comment\n```'],
  ['inline code that looks like a fence', '```ls``` is what I ran\n\n```sh\n# comment\n```'],
  ['a fence that a timed line opens', '- 09:30 ```\n  code\n  ```\n\n```sh\n# comment\n```'],
])('a private section runs on past %s', (_, code) => {
  for (const eol of ['\n', '\r\n']) {
    const text = `## A #private\n\n${code}\n\nsecret\n\n## B\n\nopen`.replaceAll('\n', eol)
    expect(withholdText(text).match(/\S+/g)).toEqual(['[withheld]', '##', 'B', 'open'])
  }
})
