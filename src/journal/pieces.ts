/**
 * Finds sentences, or long pieces of them, in a text. Someone may have ten thousand private ones, and every call builds
 * this anew, so it is a hash table in typed arrays and not a `Map` of strings.
 */

/** Lengths are in letters, a byte each. A shorter sentence is everyone's. */
export const SHORTEST_QUOTE = 10
/** A long sentence is also found in part: about eight words of it. */
const PIECE = 28
const STRIDE = 7

const piecesIn = ({ length }: string) => Math.max(0, Math.ceil((length - PIECE) / STRIDE)) + 1

function hashOfOpening(text: string, start: number): number {
  let hash = 0
  for (let at = start; at < start + SHORTEST_QUOTE; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0
  return hash ^ (hash >>> 16)
}

/** Each piece that a text holds, with the index of its sentence. No sentence may be shorter than `SHORTEST_QUOTE`. */
export function pieceFinder(sentences: string[]): (text: string) => { piece: string; sentence: number }[] {
  const count = sentences.reduce((sum, sentence) => sum + piecesIn(sentence), 0)
  const mask = 2 ** Math.ceil(Math.log2(2 * count + 1)) - 1
  // Pieces are numbered from 1. `latest` has the last one with each hash, and `earlier` leads to the others.
  const latest = new Int32Array(mask + 1)
  const [earlier, owners, starts] = [new Int32Array(count + 1), new Int32Array(count + 1), new Int32Array(count + 1)]
  let number = 0
  sentences.forEach((sentence, owner) => {
    for (let at = piecesIn(sentence) - 1; at >= 0; at--) {
      const start = Math.min(at * STRIDE, Math.max(0, sentence.length - PIECE))
      const slot = hashOfOpening(sentence, start) & mask
      earlier[++number] = latest[slot] ?? 0
      latest[slot] = number
      owners[number] = owner
      starts[number] = start
    }
  })
  return (text) => {
    const found = []
    for (let at = 0; at + SHORTEST_QUOTE <= text.length; at++)
      for (let next = latest[hashOfOpening(text, at) & mask]; next; next = earlier[next]) {
        const [sentence = 0, start = 0] = [owners[next], starts[next]]
        const piece = sentences[sentence]?.slice(start, start + PIECE)
        if (piece && text.startsWith(piece, at)) found.push({ piece, sentence })
      }
    return found
  }
}
