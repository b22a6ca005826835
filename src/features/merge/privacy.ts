/** What either side made private is private after a merge, wherever its lines have ended up. One character is one byte. */
import { isAiBlock, lineAt, type Note, parseNote } from '../../document/note.ts'
import { linesOf } from '../../document/paragraphs.ts'
import { privacyOf } from '../../document/private.ts'
import { PRIVATE_MARK } from '../../document/private-marks.ts'
import { privateWordsTest } from '../../document/public-note.ts'
import { changesTo, splitLines } from './align.ts'
import { mapSides, type Sides } from './text.ts'

/** A tag on a fence, a rule or a comment would change what it is. */
const HAS_WORDS = /^(?!\s*(?:<!--|```|~~~)).*[\w\x80-\xff]/

/** The lines of the person's own text. */
export function ownLines(note: Note): { at: number; text: string; block: string; isPrivate: boolean }[] {
  const { passages } = privacyOf(note)
  return note.blocks.flatMap((block) => {
    const first = lineAt(note, block.contentStart)
    const lines = isAiBlock(block) ? [] : linesOf(note.bytes.toString('latin1', block.contentStart, block.end))
    return lines.flatMap((whole, index) => {
      const [text, number] = [whole.replace(/[\r\n]+$/, ''), first + index]
      const isPrivate = passages.some(({ line, lastLine }) => number >= line && number <= lastLine)
      return HAS_WORDS.test(text) ? { at: number - 1, text, block: block.key, isPrivate } : []
    })
  })
}

function onlyPrivate(note: Note): Set<string> {
  const lines = ownLines(note)
  const open = new Set(lines.flatMap(({ text, isPrivate }) => (isPrivate ? [] : text)))
  return new Set(lines.flatMap(({ text }) => (open.has(text) ? [] : text)))
}

/** Tells the lines that one side keeps private: its own, and the other side's versions of them. */
function secretsOf(notes: Sides<Note>, side: 'ours' | 'theirs', other: 'ours' | 'theirs'): (text: string) => boolean {
  const hidden = mapSides(notes, onlyPrivate)
  const lines = mapSides(notes, (note) => splitLines(note.bytes.toString('latin1')))
  const [mine, others] = [changesTo(lines.base, lines[side]).now, changesTo(lines.base, lines[other]).now]
  const untagged = [...hidden[side]].map((text) => text.replace(new RegExp(PRIVATE_MARK, 'gi'), '').trimEnd())
  const secrets = new Set([...hidden[side], ...untagged])
  let opened = false
  for (const [at, { text }] of lines.base.entries()) {
    const [own, rival] = [mine[at]?.text, others[at]?.text]
    if (own === undefined || rival === undefined || !hidden[side].has(own)) continue
    if (own !== text || !hidden.base.has(text) || hidden[other].has(rival)) secrets.add(rival)
    else {
      // The other side took the tag off on purpose.
      opened = true
      for (const version of [own, rival]) secrets.delete(version)
    }
  }
  const known = new Set(lines[side].map(({ text }) => text))
  const repeats = privateWordsTest(notes[side])
  const isRewrapped = (text: string) => !opened && !known.has(text) && repeats(Buffer.from(text, 'latin1').toString())
  return (text) => (secrets.has(text) && (hidden[side].has(text) || !known.has(text))) || isRewrapped(text)
}

/** The merged note, with a tag on each line that would otherwise have become public. */
export function keepingPrivate(notes: Sides<Note>, merged: Buffer): Buffer {
  if (privacyOf(notes.ours).passages.length + privacyOf(notes.theirs).passages.length === 0) return merged
  const tests = [secretsOf(notes, 'ours', 'theirs'), secretsOf(notes, 'theirs', 'ours')]
  const lines = linesOf(merged.toString('latin1'))
  const tagged = new Set<number>()
  for (;;) {
    const bytes = Buffer.from(lines.join(''), 'latin1')
    const exposed = ownLines(parseNote(bytes)).find(
      ({ at, text, isPrivate }) => !isPrivate && !tagged.has(at) && tests.some((isSecret) => isSecret(text)),
    )
    if (!exposed) return bytes
    tagged.add(exposed.at)
    lines[exposed.at] = (lines[exposed.at] ?? '').replace(/(?=[\r\n]*$)/, ' #private')
  }
}
