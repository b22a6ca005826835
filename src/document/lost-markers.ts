/** A block that has lost its marker becomes part of the one above. Its heading gives it away, or what etrace wrote there. */
import { HEADINGS } from './headings.ts'

type BlockKey = keyof typeof HEADINGS

/** Texts here are one character a byte. A formatter may change a heading's case, level and spaces. */
const folded = (heading: string) => heading.replace(/[#\s]/g, '').replace(/[A-Z]/g, (capital) => capital.toLowerCase())
const asBytes = (text: string) => Buffer.from(text).toString('latin1')

const KEYS_BY_HEADING = new Map(
  Object.entries(HEADINGS).flatMap(([key, label]) =>
    Object.values(label).map((text) => [folded(asBytes(text)), key as BlockKey]),
  ),
)

/** The block that etrace gives this heading line. */
export const keyOfHeading = (latin1: string): BlockKey | undefined => KEYS_BY_HEADING.get(folded(latin1))

const SIGN =
  /^(?:#{1,6} |<!--|!\[PAD\]\(|\|[^|\r\n]*\|[^|\r\n]*\|[^\r\n]*(?:Source|\xe6\x9d\xa5\xe6\xba\x90))[^\r\n]*/gm
const MOOD_TABLE = /^(?:!\[PAD\]\(.*-pad\.svg|\|[^|]+\| *P *\| *A *\| *D *\|[^|]+\|[^|]+\|[ \t]*$)/
const G_TABLE = new RegExp(
  asBytes(String.raw`^\| *(?:Item *\| *Score *\| *Source|项目 *\| *分数 *\| *来源) *\|[ \t]*$`),
)
const REMNANT = /^<!--.{0,12}?(user:(?:journal|feedback|pad-self|g-self)|verbatim) -->[ \t]*$/

/** `below` is what follows in the block. */
function aiKeyOf(line: string, below: string): BlockKey | undefined {
  const tableKey = (text: string) => (MOOD_TABLE.test(text) ? 'ai:pad' : G_TABLE.test(text) ? 'ai:g' : undefined)
  if (!line.startsWith('#')) return tableKey(line)
  const key = keyOfHeading(line)
  const next = /\S[^\r\n]*/.exec(below)?.[0]
  // A person may well head their own words "Mood readings", so those two headings do not tell by themselves.
  if (key === 'ai:pad' || key === 'ai:g') return next === undefined ? key : tableKey(next)
  return key?.startsWith('ai:') ? key : line.startsWith('## ') && next ? tableKey(next) : undefined
}

export interface LostMarker {
  key: BlockKey
  /** The offset of the line that it belongs above. */
  at: number
}

export function lostMarkers(blocks: { key: string; contentStart: number; end: number }[], raw: string): LostMarker[] {
  const present = new Set(blocks.map(({ key }) => key))
  const isAbsent = (key: string) => key === 'ai:notice' || (key === 'ai:care' && !raw.includes('findahelpline'))
  if (Object.keys(HEADINGS).every((key) => present.has(key) || isAbsent(key))) return []
  const lost: LostMarker[] = []
  for (const block of blocks) {
    // An import keeps whatever it was given, another journal's blocks included.
    const body = raw.slice(block.contentStart, block.end)
    if (block.key === 'verbatim' && body.includes('&lt;!--')) continue
    let inAi = block.key.startsWith('ai:')
    for (const { 0: line, index } of body.matchAll(SIGN)) {
      const named = (line.startsWith('#') ? keyOfHeading(line) : REMNANT.exec(line)?.[1]) as BlockKey | undefined
      const key = aiKeyOf(line, body.slice(index + line.length)) ?? (inAi && !named?.startsWith('ai:') && named)
      if (!key || present.has(key)) continue
      // An empty section of that name, in a note that etrace never wrote to, is the person's own.
      if (blocks.length === 1 && body.slice(index + line.length).trim() === '') continue
      present.add(key)
      lost.push({ key, at: block.contentStart + index })
      inAi = key.startsWith('ai:')
    }
  }
  return lost
}
