/** A note as it looks without what is private, copies of those words included. */
import { documentOf, perNote } from './document.ts'
import { isAiBlock, type Note, parseNote } from './note.ts'
import { paragraphsOf } from './paragraphs.ts'
import { type PrivatePassage, privacyOf, taggedPassages, WITHHELD, withholdLines } from './private.ts'
import { withoutPrivateMarks } from './private-marks.ts'
import { passageOf } from './words.ts'

/** Only the letters and digits, as UTF-8 bytes, so that a Chinese character weighs as much as three letters. */
export function letterBytes(text: string): string {
  const unmarked = /private/i.test(text) ? withoutPrivateMarks(text) : text
  // Unicode's classes are slow to compile and to match.
  if (Buffer.byteLength(unmarked) === unmarked.length) return unmarked.toLowerCase().replace(/[^a-z\d]+/g, '')
  return Buffer.from(
    unmarked
      .normalize()
      .replace(/[^\p{L}\p{N}]+/gu, '')
      .toLowerCase(),
  ).toString('latin1')
}

/** Shorter than this, a whole text may be in another by chance. */
const SHORTEST_COPY = 8
/** The same for a run of letters that two texts share: about five words. */
const SHARED_RUN = 20
const RUN_STRIDE = 4
/** A shorter text tells only if it is a whole phrase or cell, such as the word of a mood rating. */
const PHRASE_END = /[\d\n|,.:;!?，。：；！？]/

/** The person's own private paragraphs. Those of a private note leave out what its template says. */
export function privateParagraphs(note: Note): string[] {
  const { whole, passages } = privacyOf(note)
  const own = whole ? documentOf(note).passages : passages.filter(({ block }) => !block.startsWith('ai:'))
  return own.flatMap(({ text }) => paragraphsOf(text).map((paragraph) => paragraph.text))
}

const openWords = perNote((note) => {
  const { whole, passages } = privacyOf(note)
  const rest =
    passages.length > 0 ? parseNote(Buffer.from(whole ? '' : withholdLines(note.bytes.toString(), passages))) : note
  return {
    letters: letterBytes(rest.blocks.map((block) => (isAiBlock(block) ? '' : passageOf(rest, block).text)).join('')),
  }
})

/** What the person wrote in the open, as `letterBytes`. */
export const openWordsOf = (note: Note): string => openWords(note).letters

/** Tells whether a text holds words that the person wrote in this note only in private. */
export const privateWordsTest = perNote((note) => {
  const paragraphs = privateParagraphs(note)
  return paragraphs.length > 0 ? wordsTest(paragraphs, openWordsOf(note)) : () => false
})

const EVERYDAY =
  /^(?:about|also|from|have|just|like|more|never|only|please|that|them|then|they|this|what|when|with|your)$/
const WORD = /[\u3040-\u9fff]{2}|(?:(?![\u3040-\u9fff])[\p{L}\p{N}]){4,}|(?<=[a-z,] )\p{Lu}\p{L}+/gu

/** Whether a text has any word of a secret that could tell: four letters, a name, or two ideographs. */
export function sharesAWord(secret: string, text: string): boolean {
  const words = withoutPrivateMarks(secret).match(WORD) ?? []
  return words.some((word) => !EVERYDAY.test(word.toLowerCase()) && text.toLowerCase().includes(word.toLowerCase()))
}

/** Tells whether a text repeats one of the paragraphs, apart from what the `open` letters say too. */
export function wordsTest(paragraphs: string[], open: string): (text: string) => boolean {
  const secrets = paragraphs.map(letterBytes)
  const phrases = new Set(paragraphs.flatMap((text) => text.split(PHRASE_END).map(letterBytes)).filter(Boolean))
  const runs = new Set<string>()
  for (const secret of secrets)
    for (let at = 0; at + SHARED_RUN <= secret.length; at += RUN_STRIDE) runs.add(secret.slice(at, at + SHARED_RUN))
  const isCopiedIn = (part: string, text: string) =>
    part !== '' && (part.length >= SHORTEST_COPY ? text.includes(part) : part === text) && !open.includes(part)

  return (text) => {
    const copy = letterBytes(text)
    if (
      text
        .split('|')
        .map(letterBytes)
        .some((cell) => phrases.has(cell) && !open.includes(cell))
    )
      return true
    if (secrets.some((secret) => isCopiedIn(copy, secret) || isCopiedIn(secret, copy))) return true
    for (let at = 0; at + SHARED_RUN <= copy.length; at++) {
      const run = copy.slice(at, at + SHARED_RUN)
      if (runs.has(run) && !open.includes(run)) return true
    }
    return false
  }
}

export const PRIVATE_NOTE = parseNote(Buffer.from(`---\nprivate: true\n---\n${WITHHELD}\n`))

export interface PublicNote {
  /** The very same object if nothing had to be withheld. Unless it is `whole`, every line keeps its number. */
  note: Note
  whole: boolean
  /** What was taken out. */
  passages: PrivatePassage[]
  /** How many passages of the person's; a private note counts as one. */
  withheld: number
}

/** The note as an agent, a mail or Notion may see it. */
export const withoutPrivate = perNote((note): PublicNote => {
  const { whole, passages: tagged } = privacyOf(note)
  if (whole) return { note: PRIVATE_NOTE, whole, passages: tagged, withheld: 1 }
  if (tagged.length === 0) return { note, whole, passages: [], withheld: 0 }
  // An agent may have quoted a paragraph before it was tagged.
  const passages = note.blocks.some(isAiBlock) ? taggedPassages(note, privateWordsTest(note)) : tagged
  const shown = { ...note, ...parseNote(Buffer.from(withholdLines(note.bytes.toString(), passages))) }
  return { note: shown, whole, passages, withheld: passages.filter(({ block }) => !block.startsWith('ai:')).length }
})
