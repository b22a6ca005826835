/** The private sentences of the whole journal, since any day's AI text may quote any other day. */
import { type Day, daysBetween } from '../core/days.ts'
import { EtraceError, systemCode } from '../core/errors.ts'
import { sha256 } from '../core/hash.ts'
import { once } from '../core/once.ts'
import type { Note } from '../document/note.ts'
import { privacyOf } from '../document/private.ts'
import { letterBytes, openWordsOf, privateParagraphs } from '../document/public-note.ts'
import { keptByDay, stretchesOf } from './digests.ts'
import type { Journal } from './journal.ts'
import { pieceFinder, SHORTEST_QUOTE } from './pieces.ts'

/** Below this, a sentence is taken for a quote only within `NEAR_DAYS` of its note. */
const QUOTE_ON_ANY_DAY = 20
const NEAR_DAYS = 31
/** Past so many questions, a list of the notes knows sooner than their files which of them are there. */
const MOST_ASKED = 400
const SENTENCE_END = /[.!?;:](?:\s|$)|[。！？；：|]|\n\s*(?:[-*+>]|\d+\.)\s|^\W*\d\d:\d\d /
const CLAUSE_END = /[,，、—(（)）]/
const TRAILING_TAGS = /(?:\s[#＃]\S+){1,9}\s*$/

/** A note that cannot be read is as good as absent, which withholds its copies. */
export function readableNote(whole: Journal, day: Day): Note | undefined {
  try {
    return whole.readNote(day)
  } catch (error) {
    if (error instanceof EtraceError || systemCode(error)) return undefined
    throw error
  }
}

function privateSentences(note: Note | undefined): string[] | undefined {
  if (!note || privacyOf(note).passages.length === 0) return undefined
  const open = openWordsOf(note)
  const sentences = privateParagraphs(note).flatMap((text) => text.split(SENTENCE_END))
  const clauses = sentences
    .flatMap((text) => text.split(CLAUSE_END).map(letterBytes))
    .filter(({ length }) => length >= QUOTE_ON_ANY_DAY)
  const untagged = sentences.map((text) => letterBytes(text.replace(TRAILING_TAGS, '')))
  return [...new Set([...untagged, ...clauses])].filter(
    (sentence) => sentence.length >= SHORTEST_QUOTE && !open.includes(sentence),
  )
}

/** The days that have something private, with its sentences. A note that cannot be read has null, and is tried again. */
function sentencesByDay(whole: Journal): Map<Day, string[] | null> {
  function read(day: Day) {
    const note = readableNote(whole, day)
    return note ? privateSentences(note) : null
  }
  const found = new Map<Day, string[] | null>()
  for (const year of stretchesOf(whole, {}))
    for (const [day, kept] of keptByDay(whole, 'private', year, read)) {
      const sentences = kept ?? read(day)
      if (sentences !== undefined) found.set(day, sentences)
    }
  return found
}

function indexOf(whole: Journal) {
  const found = sentencesByDay(whole)
  const find = pieceFinder([...found.values()].flatMap((sentences) => sentences ?? []))
  const dayOf = [...found].flatMap(([day, sentences]) => sentences?.map(() => day) ?? [])
  const listed = once(() => new Set(whole.noteDays()))
  let asked = 0
  return {
    /** Whether a note is there, with nothing private in it. */
    isOpen: (day: Day) =>
      !found.has(day) && (++asked > MOST_ASKED ? listed().has(day) : (whole.noteStamp(day) ?? 'absent') !== 'absent'),
    stamp: once(() => (found.size > 0 ? sha256(JSON.stringify([...found])) : '')),
    /** The pieces of private sentences in a text of the day `near`. */
    quotedIn(text: string, near: Day): string[] {
      if (found.size === 0) return []
      const isNear = (sentence: number) => Math.abs(daysBetween(dayOf[sentence] ?? near, near)) <= NEAR_DAYS
      return find(letterBytes(text))
        .filter(({ piece, sentence }) => piece.length >= QUOTE_ON_ANY_DAY || isNear(sentence))
        .map(({ piece }) => piece)
    },
  }
}

const indexes = new WeakMap<Journal, ReturnType<typeof indexOf>>()

/** One for all the audiences of a call. It takes a look at every note, since any of them may just have been tagged. */
export function privateIndex(whole: Journal) {
  const index = indexes.get(whole) ?? indexOf(whole)
  indexes.set(whole, index)
  return index
}
