import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isAiBlock, parseNote } from '../../src/document/note.ts'
import { isPrivateNote, withholdText } from '../../src/document/private.ts'
import { splitGitConflicts, TWO_VERSIONS } from '../../src/features/merge/marks.ts'
import { mergeNote } from '../../src/features/merge/note.ts'
import { noteProblems } from '../../src/services/validate/note-problems.ts'
import { mergeSettings } from '../../src/store/settings/conflicts.ts'
import { withKey } from '../../src/store/settings/edit-key.ts'

function merge(base, ours, theirs, options = {}) {
  const sides = { base: Buffer.from(base), ours: Buffer.from(ours), theirs: Buffer.from(theirs) }
  const merged = mergeNote(sides, { dayStartsAt: '04:00', writtenAt: () => undefined, ...options })
  return { ...merged, text: merged.bytes.toString() }
}

const JOURNAL = '<!-- trace:user:journal -->\n## Journal\n\n'
const ai = (text, name = 'headline') => `<!-- trace:ai:${name} -->\n## AI\n\n${text}\n\n`

test.each([
  ['paragraphs stay apart', 'Old\n', 'Old\n\nOurs\n', 'Old\n\nTheirs\n', 'Old\n\nTheirs\n\nOurs\n'],
  ['no final line end', '', '我们', '他们', '他们\n\n我们'],
  ['timed lines, past midnight', '', '- 09:00 a\n- 01:00 c\n', '- 23:00 b\n', '- 09:00 a\n- 23:00 b\n- 01:00 c\n'],
  ['a paragraph carried on', 'Old\n', 'Old\nmore\n', 'Old\n\nNew\n', 'Old\nmore\n\nNew\n'],
  ['the same addition', 'Old\n', 'Old\n\nBoth\n\nOurs\n', 'Old\n\nBoth\n', 'Old\n\nBoth\n\nOurs\n'],
  ['a last line in common', '', 'A\nthanks\n', 'B\nthanks\n', 'B\nthanks\n\nA\nthanks\n'],
  ['a repeated line', 'tea\nx\n', 'tea\nx\ny\n', 'tea\ntea\nx\n', 'tea\ntea\nx\ny\n'],
  ['neighbouring edits', 'one\ntwo\n', 'one!\ntwo\n', 'one\ntwo!\n', 'one!\ntwo!\n'],
  ['an edit outlives a deletion', 'one\ntwo\n', 'one\n', 'one\ntwo!\n', 'one\ntwo!\n'],
  ['a deletion holds', 'one\ntwo\n', 'two\n', 'one\ntwo\nthree\n', 'two\nthree\n'],
  [
    'a block that one side removed',
    `${JOURNAL}old\n`,
    '',
    `${JOURNAL}old\nnew\n`,
    '<!-- trace:user:journal -->\nnew\n',
  ],
  ['cells of one row', '| a | | |\n', '| a | 1 | |\n', '| a |   | 2 |\n', '| a | 1 | 2 |\n'],
  ['CRLF and a BOM', 'a\nb\n', '\ufeffa\r\nb\r\n', 'a\nb!\n', '\ufeffa\r\nb!\r\n'],
  ["another app's template", '', '## AM\nx\n## PM\n', '## AM\n## PM\ny\n', '## AM\nx\n## PM\ny\n'],
])('%s', (_name, base, ours, theirs, expected) => {
  expect(merge(base, ours, theirs)).toMatchObject({ text: expected, conflicts: 0 })
})

test('two versions of a line both stay, marked, and validate has the place', () => {
  const { text, bytes } = merge('Title\n\nA calm day\n', 'Title\n\nA calm night\nMore\n', 'Title\n\nA calm noon\n')
  expect(text).toBe(`Title\n\n${TWO_VERSIONS.below}\nA calm noon\n\nA calm night\nMore\n`)
  expect(noteProblems('n.md', parseNote(bytes))).toEqual([expect.stringMatching(/^n.md: line 3: two machines/)])
  const table = (cell) => `| a | ${cell} |\n| b | |\n\nEnd\n`
  expect(merge(table(''), table(1), table(2)).text).toBe(
    `| a | 2 |\n| a | 1 |\n| b | |\n${TWO_VERSIONS.above}\n\nEnd\n`,
  )
})

test('what was private on either side is private in the merge', () => {
  expect(isPrivateNote(parseNote(merge('', '---\nprivate: true\n---\nSecret\n', 'Open\n').bytes))).toBe(true)
  expect(isPrivateNote(parseNote(merge('', '---\nprivate: true\n---\n', '---\nplace: home\n---\n').bytes))).toBe(true)
  const base = '## Evening #private\n'
  for (const sides of [
    [`${base}Secret\n`, `${base}## Plans\nOpen\n`],
    ['## A #private\nSecret\n', '## B\nOpen\n'],
  ]) {
    for (const [ours, theirs] of [sides, sides.toReversed()])
      expect(withholdText(merge(ours.startsWith(base) ? base : '', ours, theirs).text).match(/Secret|Open/g)).toEqual([
        'Open',
      ])
  }
})

test('a note that each machine made from the template keeps one table', () => {
  const note = (morning, noon) =>
    `<!-- trace:user:pad-self -->\n## Mood\n\n| Slot | P |\n| Morning | ${morning} |\n| Noon | ${noon} |\n`
  expect(merge('', note(4, ''), note('', 2), { template: Buffer.from(note('', '')) }).text).toBe(note(4, 2))
})

test('the later AI block wins, and one that the person typed in is handed back', () => {
  const [base, early, late, typed] = ['old', 'early', 'late', 'typed'].map((text) => ai(text) + JOURNAL)
  const options = { writtenAt: (_key, text) => ({ early: 1, late: 2 })[text] }
  expect(merge(base, early, late, options)).toMatchObject({ text: late, displaced: [] })
  expect(merge(base, late, early, options)).toMatchObject({ text: late, displaced: [] })
  expect(merge(base, typed, early, options)).toMatchObject({
    text: early,
    displaced: [{ key: 'ai:headline', text: 'typed' }],
  })
})

test("git's markers split into the two sides, and an unfinished conflict is plain text", () => {
  const marked = 'a\n<<<<<<< HEAD\nours\n||||||| base\nold\n=======\ntheirs\n>>>>>>> x\nz\n'
  expect(splitGitConflicts(marked)).toEqual({ ours: 'a\nours\nz\n', theirs: 'a\ntheirs\nz\n' })
  expect(splitGitConflicts('<<<<<<< HEAD\nours\n=======\n')).toBeUndefined()
})

test('a key is set in TOML as people write it, and a clash keeps the value of the remote', () => {
  const text = '\ufeff# top\r\nai.model = "m"\r\nlist = [\r\n  "[x]",\r\n]\r\n\r\n[ tasks ] # times\r\ng = false'
  expect(withKey(withKey(text, 'ai', undefined), 'name', 'n')).toBe(
    '\ufefflist = [\r\n  "[x]",\r\n]\r\nname = "n"\r\n\r\n[tasks]   # times\r\ng = false\r\n# top\r\n',
  )
  expect(mergeSettings({ base: 'a = 1\n', ours: 'a = 2\nb = 2\n', theirs: 'a = 3\n[t]\nc = 3\n' })).toEqual({
    text: 'a = 3\nb = 2\n[t]\nc = 3\n',
    overruled: true,
  })
})

const SHAPES = ['# \n', '- \n', '- 09:00 \n', '\n', '\n\n', '\r\n', '|  |\n', '  \n', '```\n', '\xff\n']
const edits = fc.array(fc.tuple(fc.constantFrom('add', 'add', 'change', 'delete', 'block'), fc.nat(), fc.nat()), {
  maxLength: 8,
})
const words = (text) => text.match(/w[bot]\d+w/g) ?? []

/** Every line that it adds or changes gets a word of its own. */
function edited(text, side, steps) {
  const lines = text.split(/(?<=\n)/)
  for (const [count, [kind, place, choice]] of steps.entries()) {
    const [at, word] = [place % (lines.length + 1), `w${side}${count}w`]
    const shape = SHAPES[choice % SHAPES.length]
    const block = ['user:feedback', 'verbatim', 'user:journal'][choice % 3]
    if (kind === 'add') lines.splice(at, 0, shape.replace(/(?= \|$)|(?=\r?\n)/m, word))
    else if (kind === 'block') lines.splice(at, 0, `<!-- trace:${block} -->\n`)
    else if (words(lines[at] ?? '').length > 0)
      lines[at] = kind === 'delete' ? '' : lines[at].replace(/w[bot]\d+w/, word)
  }
  return lines.join('')
}

test('fuzz: every word that a side added or that both kept is there once, and no other', () => {
  const property = fc.property(
    fc.constantFrom('', JOURNAL, `---\na: 1\n---\n${JOURNAL}`),
    edits,
    edits,
    edits,
    (start, first, mine, other) => {
      const base = edited(start, 'b', first)
      const [ours, theirs] = [edited(base, 'o', mine), edited(base, 't', other)]
      const kept = words(base).filter((word) => ours.includes(word) && theirs.includes(word))
      const added = words(ours + theirs).filter((word) => !base.includes(word))
      const { text } = merge(base, ours, theirs)
      // A marker typed above a line moves it to another block, and a moved line counts as added there.
      const moved = [...mine, ...other].some(([kind]) => kind === 'block')
      const found = moved
        ? [...new Set(words(text))].filter((word) => kept.includes(word) || added.includes(word))
        : words(text)
      expect(found.sort()).toEqual([...kept, ...added].sort())
      expect(merge(base, ours, base).text).toBe(ours)
      expect(merge(base, base, theirs).text).toBe(theirs)
    },
  )
  fc.assert(property, { seed: 9, numRuns: Number(process.env.SYNC_FUZZ_RUNS ?? 1000) })
})

test("fuzz: whichever AI blocks each side added, the note is sound and ends in the person's block", () => {
  const blocks = fc.subarray(['headline', 'pad', 'xp', 'narrative'])
  const note = (names, line) =>
    `${line}\n${names.map((name) => ai(line, name)).join('')}${names.length > 0 ? JOURNAL : ''}`
  const property = fc.property(blocks, blocks, (ours, theirs) => {
    const { problems, blocks: merged } = parseNote(merge('', note(ours, 'ours'), note(theirs, 'theirs')).bytes)
    expect([problems, isAiBlock(merged.at(-1))]).toEqual([[], false])
    expect(merged.filter(isAiBlock)).toHaveLength(new Set([...ours, ...theirs]).size)
  })
  fc.assert(property, { seed: 9 })
})
