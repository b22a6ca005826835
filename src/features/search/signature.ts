/** A few characters for each day, which tell that a word is not in its text. Most searches then open few notes. */
import { foldForSearch } from './folding.ts'

/** A word of a query matches where a word starts, so the two open alike. */
const OPENING = /(?<![a-z\d])[a-z\d]{4}/g
/** A Bloom filter, six bits to a character. At twenty bits a word, about one absent word in two thousand passes. */
const BITS_A_WORD = 20
const PROBES = [0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f, 0x165667b1]
const NO_BITS = 0x40

export const openingsIn = (text: string): number[] =>
  Array.from(new Set(foldForSearch(text).match(OPENING)), (opening) => Number.parseInt(opening, 36))

function bitOf(opening: number, probe: number, length: number): number {
  const product = Math.imul(opening, probe)
  return (Math.imul(product ^ (product >>> 15), probe) >>> 8) % (6 * length)
}

export function signatureOf(text: string): string {
  const openings = openingsIn(text)
  const signature = Buffer.alloc(1 + Math.floor((openings.length * BITS_A_WORD) / 6), NO_BITS)
  for (const opening of openings)
    for (const probe of PROBES) {
      const bit = bitOf(opening, probe, signature.length)
      const at = Math.floor(bit / 6)
      signature[at] = (signature[at] ?? 0) | (1 << (bit % 6))
    }
  return signature.toString('latin1')
}

export const mayHold = (signature: string, openings: number[]): boolean =>
  openings.every((opening) =>
    PROBES.every((probe) => {
      const bit = bitOf(opening, probe, signature.length)
      return signature.charCodeAt(Math.floor(bit / 6)) & (1 << (bit % 6))
    }),
  )
