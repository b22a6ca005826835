/** The form in which texts are compared: no case, no accents, one width, plain quotes. Line breaks stay. */

/** Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel points, soft hyphens. Japanese voicing marks make other words. */
const ACCENTS = /[\u0300-\u036f]|[\u05b0-\u05bd]|[\u064b-\u0652]|\u00ad/g

/** Letters that Unicode does not take apart. */
const PLAIN = new Map(
  `ßss æae œoe øo łl đd ðd þth ħh ıi ςσ ‘' ’' “" ”"`.split(' ').map((pair) => [pair.charAt(0), pair.slice(1)]),
)
const SPECIAL = new RegExp(`[${[...PLAIN.keys()].join('')}]`, 'g')

const foldRun = (run: string) =>
  run
    .normalize('NFKD')
    .replace(ACCENTS, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(SPECIAL, (letter) => PLAIN.get(letter) ?? letter)

/** ASCII and the common Chinese characters have nothing more to lose. */
const MAY_FOLD = /[\u0080-\u4dff\ua000-\uffff]+/g
const characters = new Map<string, string>()

/** Most runs are a single accented letter or punctuation mark, and the same few recur. */
function foldRemembering(run: string): string {
  if (run.length > 1) return foldRun(run)
  if (!characters.has(run)) characters.set(run, foldRun(run))
  return characters.get(run) ?? run
}

export const foldForSearch = (text: string): string => text.toLowerCase().replace(MAY_FOLD, foldRemembering)

/** Each match of a global pattern, as `[start, end)`. */
export const offsetsOf = (pattern: RegExp, text: string): [number, number][] =>
  Array.from(text.matchAll(pattern), ({ index, 0: found }) => [index, index + found.length])

/** A run of ASCII, in which folding moves nothing, or one character with its marks. */
const PIECES = /([ -~]+)(?![\p{M}\uff9e\uff9f])|.[\p{M}\uff9e\uff9f]*/gsu

/** Takes what `offsetsIn` finds in the folded text back to the text itself, as ascending `[start, end)` that do not overlap. */
export function spansOf(text: string, offsetsIn: (folded: string) => [number, number][]): [number, number][] {
  let folded = ''
  const origins: number[] = []
  for (const { index, 0: piece, 1: run } of text.matchAll(PIECES)) {
    folded += foldForSearch(piece)
    for (let at = index; origins.length < folded.length; at += run ? 1 : 0) origins.push(at)
  }
  const spans: [number, number][] = []
  for (const [from, to] of offsetsIn(folded).sort((a, b) => a[0] - b[0])) {
    const [start, end] = [origins[from] ?? 0, origins[to] ?? text.length]
    const last = spans.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else spans.push([start, end])
  }
  return spans
}
