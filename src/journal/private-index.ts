/** The private sentences of the whole journal, since any day's AI text may quote any other day. */
import { type Day, daysBetween } from '../core/days.ts'
import { EtraceError, systemCode } from '../core/errors.ts'
import { sha256, shortHash } from '../core/hash.ts'
import type { Note } from '../document/note.ts'
import { privacyOf } from '../document/private.ts'
import { letterBytes, openWordsOf, privateParagraphs } from '../document/public-note.ts'
import type { Journal } from './journal.ts'
import { pieceFinder, SHORTEST_QUOTE } from './pieces.ts'

/** Below this, a sentence is taken for a quote only within `NEAR_DAYS` of its note. */
const QUOTE_ON_ANY_DAY = 20
const NEAR_DAYS = 31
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

type Kept = Record<string, { stamp: number | null; found: [Day, string[]][] }>

/** Each day that has private text, with its sentences. Only the groups of notes that have changed are read. */
function privateDays(whole: Journal): [Day, string[]][] {
  const { note_path, other_note_paths } = whole.settings
  const groups = whole.noteGroups()
  const kept = whole.memo<Kept>(
    `private-${shortHash(`${note_path}${other_note_paths}`)}`,
    groups.some(({ stamp }) => stamp === null) ? null : groups.map(({ name, stamp }) => name + stamp).join(),
    (previous) => {
      const fresh: Kept = {}
      for (const { name, stamp, paths } of groups) {
        const old = previous?.[name]
        const read = () =>
          [...new Set(paths.flatMap((path) => whole.dayOfPath(path) ?? []))].flatMap((day): [Day, string[]][] => {
            const sentences = privateSentences(readableNote(whole, day))
            return sentences ? [[day, sentences]] : []
          })
        fresh[name] = stamp !== null && old?.stamp === stamp ? old : { stamp, found: read() }
      }
      return fresh
    },
  )
  return Object.values(kept).flatMap(({ found }) => found)
}

export function privateIndex(whole: Journal) {
  const found = privateDays(whole)
  const find = pieceFinder(found.flatMap(([, sentences]) => sentences))
  const dayOf = found.flatMap(([day, sentences]) => sentences.map(() => day))
  const privateOnes = new Set(found.map(([day]) => day))
  let present: Set<Day> | undefined
  return {
    isOpen(day: Day): boolean {
      present ??= new Set(whole.noteDays())
      return present.has(day) && !privateOnes.has(day) && !whole.isEvicted(day)
    },
    /** A note that is new this month changes nothing, but an old one that goes or comes does. */
    stamp: () =>
      sha256(JSON.stringify([found, whole.noteDays().filter((day) => day < whole.clock.today.slice(0, 7)).length])),
    /** The pieces of private sentences in a text of the day `near`. */
    quotedIn(text: string, near: Day): string[] {
      const isNear = (sentence: number) => Math.abs(daysBetween(dayOf[sentence] ?? near, near)) <= NEAR_DAYS
      return (found.length > 0 ? find(letterBytes(text)) : [])
        .filter(({ piece, sentence }) => piece.length >= QUOTE_ON_ANY_DAY || isNear(sentence))
        .map(({ piece }) => piece)
    },
  }
}
