import { expect, test } from 'vitest'
import { parseNote } from '../../src/document/note.ts'
import { withoutPrivate } from '../../src/document/public-note.ts'
import { mergeNote } from '../../src/features/merge/note.ts'

/** Both ways round, since either machine may sync first. */
const merges = (base, a, b) =>
  [
    [a, b],
    [b, a],
  ].map(([ours, theirs]) => {
    const sides = { base: Buffer.from(base), ours: Buffer.from(ours), theirs: Buffer.from(theirs) }
    return String(mergeNote(sides, { dayStartsAt: '00:00', writtenAt: () => 1 }).bytes)
  })
const shown = (text) => String(withoutPrivate(parseNote(Buffer.from(text))).note.bytes)

test.each([
  ['a lone tag', 'My secret.\n', 'My secret.\n\n#private\n', 'My secret.\n\nLunch.\n'],
  ['a mended item', '- A secret thign\n', '- A secret thign #private\n', '- A secret thing\n'],
  ['a mended paragraph', 'Hi.\n\nA secret thign\n', 'Hi.\n\nA secret thign #private\n', 'Hi.\n\nA secret thing\n'],
  [
    'a heading put between',
    'Hi.\n\nA secret.\n',
    'Hi.\n\n## Mine #private\n\nA secret.\n',
    'Hi.\n\n## Noon\n\nA secret.\n',
  ],
  ['one line typed twice', 'Hi.\n', 'Hi.\n\nA secret. #private\n', 'Hi.\n\nA secret.\n'],
  ['a tag taken off above', '## Me #private\n\nOld.\n', '## Me\n\nOld.\n', '## Me #private\n\nOld.\n\nA secret.\n'],
  [
    'a paragraph that was split',
    'It began in the early spring. The secret went on all through the summer.\n',
    'It began in the early spring. The secret went on all through the summer. #private\n',
    'It began in the early spring.\n\nThe secret went on all through the summer.\n',
  ],
])('what one side made private stays so: %s', (_, base, a, b) => {
  for (const merged of merges(base, a, b)) {
    expect(merged).toContain('secret')
    expect(shown(merged)).not.toContain('secret')
  }
})

test('a tag that one side took off stays off', () => {
  for (const merged of merges('Old news #private\n', 'Old news\n', 'Old news #private\n\nLunch.\n'))
    expect(merged).toBe('Old news\n\nLunch.\n')
})

test("words typed on an AI block's heading stay when the other side writes the block", () => {
  const note = (typed, text) =>
    `<!-- trace:ai:headline -->\n## Headline (AI)${typed}\n\n${text}<!-- trace:user:journal -->\n`
  for (const merged of merges(note('', ''), note(' call mum', ''), note('', 'A calm day\n\n')))
    expect(merged).toBe(note(' call mum', 'A calm day\n\n'))
})
