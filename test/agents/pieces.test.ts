import fc from 'fast-check'
import { expect, test } from 'vitest'
import { pieceFinder } from '../../src/journal/pieces.ts'

const letters = (minLength, maxLength) =>
  fc.string({ unit: fc.constantFrom(...'abc\xe9'), minLength, maxLength, size: 'max' })

test('a whole sentence is found in any text, and so is any run of 34 of its letters', () => {
  const cases = [
    fc.array(letters(10, 120), { minLength: 1, maxLength: 40 }),
    fc.nat(),
    fc.nat(),
    letters(0, 9),
  ] as const
  fc.assert(
    fc.property(...cases, (sentences, pick, offset, around) => {
      const chosen = pick % sentences.length
      const start = offset % Math.max(1, sentences[chosen].length - 33)
      const text = around + sentences[chosen].slice(start, start + 34) + around
      const found = pieceFinder(sentences)(text)
      expect(found.map(({ sentence }) => sentence)).toContain(chosen)
      for (const { piece, sentence } of found) {
        expect(text).toContain(piece)
        expect(sentences[sentence]).toContain(piece)
        expect(piece).toHaveLength(Math.min(28, sentences[sentence].length))
      }
    }),
    { seed: 1, numRuns: 300 },
  )
})
