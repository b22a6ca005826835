import fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyEdit } from '../../src/document/edit.ts'
import { violations } from '../../src/document/guard.ts'
import { restoreMarkers } from '../../src/document/mend.ts'
import { AI_BLOCKS, blockText, holdsMarker, inert, inertLines, normalText, parseNote } from '../../src/document/note.ts'
import { personsPassages } from '../../src/document/words.ts'

const KEYS = [...AI_BLOCKS, 'user:journal', 'user:feedback', 'verbatim']
const fragment = fc.oneof(
  fc.constantFrom(
    '\n',
    '\n\n',
    '\r\n',
    '\r',
    '## Heading\n',
    '---\n',
    '- 10:00 ',
    '  ',
    '<!-- hint: x',
    '-->',
    '\ufeff',
    'trace:',
    '日記',
  ),
  fc.string({ unit: 'binary', maxLength: 6 }),
)
const marker = fc.constantFrom(...KEYS).map((key) => `\n<!-- trace:${key} -->\n`)
const nearMarker = fc.constantFrom('<!-- trace:', '\n<!--trace:ai:pad-->\n', '\n<!— Trace: verbatim —>\n')
const text = fc.array(fc.oneof(fragment, fragment, marker, nearMarker), { maxLength: 6 }).map((parts) => parts.join(''))
const bytes = fc
  .array(fc.oneof({ weight: 9, arbitrary: fc.oneof(fragment, fragment, marker) }, fc.uint8Array({ maxLength: 3 })), {
    maxLength: 14,
  })
  .map((parts) => Buffer.concat(parts.map((part) => Buffer.from(part))))
const soundNote = bytes.map(parseNote).filter((note) => note.problems.length === 0)
const options = { seed: 20260315, numRuns: 1500 }

test('the blocks of any bytes cover them exactly, and mending touches only markers', () => {
  fc.assert(
    fc.property(bytes, text, (start, end) => {
      const note = parseNote(Buffer.concat([start, Buffer.from(end)]))
      expect(Buffer.concat(note.blocks.map(({ start, end }) => note.bytes.subarray(start, end)))).toEqual(note.bytes)
      personsPassages(note)
      const others = (latin1) => latin1.split(/\r\n|\r|\n/).filter((line) => !/trace/i.test(line))
      expect(others(restoreMarkers(note).latin1)).toEqual(others(note.bytes.toString('latin1')))
    }),
    options,
  )
})

test("an AI block reads back as written, and the person's bytes stay", () => {
  fc.assert(
    fc.property(soundNote, fc.constantFrom(...AI_BLOCKS), text.map(inert), (note, key, written) => {
      expect(holdsMarker(written)).toBe(false)
      const after = applyEdit(note, { op: 'set', key, heading: 'Heading', text: written })
      expect([after.problems, violations(note, after)]).toEqual([[], []])
      expect(blockText(after, key)).toBe(normalText(written))
      expect(after.blocks.at(-1).key).not.toMatch(/^ai:/)
    }),
    options,
  )
})

test("added words land in the person's text, and only add bytes", () => {
  fc.assert(
    fc.property(soundNote, fc.constantFrom('user:journal', 'user:feedback', 'verbatim'), text, (note, key, typed) => {
      const after = applyEdit(note, {
        op: 'insert',
        key,
        heading: 'Heading',
        text: inertLines(`- 10:00 needle ${typed}`),
        list: true,
      })
      expect([after.problems, violations(note, after, 'inserts')]).toEqual([[], []])
      const holder = after.blocks.find(({ start, end }) => after.bytes.subarray(start, end).includes('needle'))
      expect([key, 'preamble']).toContain(holder.key)
    }),
    options,
  )
})

test.each(['trace:', '<!-- hint:', '<!', ' ', '-', '\n<!-- trace:ai:x ->', '---\n'])(
  'a megabyte of %j is read to its end',
  (unit) => {
    const note = parseNote(Buffer.from(`${unit.repeat(1_000_000 / unit.length)}\nlast words`))
    expect(personsPassages(note).at(-1).text).toContain('last words')
  },
)
