/** The private sentences of the whole journal, since any day's AI text may quote any other day. */
import { type Day, daysBetween } from '../core/days.ts'
import { EtraceError, systemCode } from '../core/errors.ts'
import { sha256 } from '../core/hash.ts'
import { once } from '../core/once.ts'
import type { Note } from '../document/note.ts'
import { letterBytes } from '../document/public-note.ts'
import { keptByDay, stretchesOf } from './digests.ts'
import type { Journal } from './journal.ts'
import { lasting } from './lasting.ts'
import { pieceFinder } from './pieces.ts'
import { privateSentences, QUOTE_ON_ANY_DAY } from './private-sentences.ts'
import { blockLog, hasOwnNote } from './write.ts'

/** A short sentence is taken for a quote only within so many days of its note. */
const NEAR_DAYS = 31
/** Past so many questions, a list of the notes knows sooner than their files which of them are there. */
const MOST_ASKED = 400

/** Whether only the sidecar is left of a day, and the AI wrote into it while the person's note was there. */
export const isOrphaned = (whole: Journal, day: Day): boolean =>
  whole.settings.sidecar && !hasOwnNote(whole, day) && whole.records(blockLog, day).some(({ beside }) => beside)

/** A note that cannot be read is as good as absent, which withholds its copies. */
export function readableNote(whole: Journal, day: Day): Note | undefined {
  try {
    return isOrphaned(whole, day) ? undefined : whole.readNote(day)
  } catch (error) {
    if (error instanceof EtraceError || systemCode(error)) return undefined
    throw error
  }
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

/** Absent is not deleted: what was private in a note stays so until the note is back to say otherwise. */
function withAbsentNotes(whole: Journal, found: Map<Day, string[] | null>): Map<Day, string[] | null> {
  const isAway = (day: Day) => found.get(day) === null || (!found.has(day) && !hasOwnNote(whole, day))
  const lastSeen = whole.memo<[Day, string[]][]>(lasting('last-private', 1), null, (previous = []) => [
    ...previous.filter(([day]) => isAway(day)),
    ...[...found].filter((entry): entry is [Day, string[]] => !!entry[1]?.length),
  ])
  return new Map([...found, ...lastSeen])
}

/** Private sentences that are in no note, by day. */
export type Elsewhere = (whole: Journal) => [Day, string[]][]

function indexOf(whole: Journal, elsewhere: Elsewhere) {
  const found = withAbsentNotes(whole, sentencesByDay(whole))
  for (const [day, sentences] of elsewhere(whole)) found.set(day, [...(found.get(day) ?? []), ...sentences])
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
export function privateIndex(whole: Journal, elsewhere: Elsewhere) {
  const index = indexes.get(whole) ?? indexOf(whole, elsewhere)
  indexes.set(whole, index)
  return index
}
