/** What is worked out from each note, kept a year at a time until the note's file changes. */

import { type Day, FIRST_DAY, LAST_DAY, lastOfMonth } from '../core/days.ts'
import { groupBy } from '../core/order.ts'
import type { Note } from '../document/note.ts'
import { WITHHELD } from '../document/private.ts'
import type { Journal } from './journal.ts'

export interface Digester<T> {
  name: string
  /** Kept a month at a time, for a command that reads only a few weeks. */
  monthly?: boolean
  /** It reads the AI's blocks. They may quote other days, so more than the note decides what is withheld of them. */
  ai?: boolean
  /** JSON, which may depend on nothing but the note as the audience sees it, and whether any of it is `withheld`. */
  digest(note: Note, withheld: boolean): T
  /** What is read with a day's note: a token for each day that has any, which changes when it does. */
  beside?: { stamps: Record<Day, string>; join(day: Day, note?: Note): Note | undefined }
}

/** Lists, since objects with dates for keys take twice as long to parse. */
interface Kept<T> {
  digests: [Day, T][]
  stamps: (string | null)[]
}

/** The key of a memo over some days' notes. */
export const keyOfStamps = (days: Day[], stamps: (string | null)[]): string | null =>
  stamps.includes(null) ? null : `${days}${stamps}`

function digestsOfYear<T>(
  folder: Journal,
  { name, digest, beside, ai }: Digester<T>,
  year: string,
  days: Day[],
): [Day, T][] {
  // Stamped before it is read, so that a save in between is seen next time.
  const others = ai ? folder.privacyStamp().slice(0, 12) : ''
  const stamps = days.map((day) => folder.noteStamp(day)?.concat(others, beside?.stamps[day] ?? '') ?? null)
  const update = (previous: Kept<T> | undefined) => {
    const places = new Map(previous?.digests.map(([day], at) => [day, at]))
    const kept: Kept<T> = { digests: [], stamps: [] }
    for (const [at, day] of days.entries()) {
      const [stamp = null, place = -1] = [stamps[at], places.get(day)]
      const entry = (stamp !== null && previous?.stamps[place] === stamp && previous.digests[place]) || read(day)
      if (!entry) continue
      kept.digests.push(entry)
      kept.stamps.push(stamp)
    }
    return kept
  }
  function read(day: Day): [Day, T] | undefined {
    const own = ai ? folder.readNote(day) : folder.ownWords(day)
    const note = beside ? beside.join(day, own) : own
    const isWithheld = folder.audience !== 'owner' && !!own?.bytes.includes(WITHHELD)
    // A copy, since a slice of a note's text would keep all of that text in memory.
    return note && JSON.parse(JSON.stringify([day, digest(note, isWithheld)]))
  }
  return folder.memo(`${name}-${year}`, keyOfStamps(days, stamps), update).digests
}

/** A year or a month at a time, newest first. Every note's stamp is checked on every call, so a save a moment ago counts. */
export function* noteDigests<T>(
  folder: Journal,
  digester: Digester<T>,
  from = FIRST_DAY,
  to = LAST_DAY,
): Generator<[Day, T][]> {
  const kept = digester.monthly ? 7 : 4
  const last = digester.monthly ? lastOfMonth(to) : `${to.slice(0, 4)}-12-31`
  const first = from.slice(0, kept) + FIRST_DAY.slice(kept)
  const others = Object.keys(digester.beside?.stamps ?? {}).filter((day) => day >= first && day <= last)
  const days = [...new Set([...folder.noteDays(first, last), ...others])].sort()
  for (const [year, ofYear] of groupBy(days.reverse(), (day) => day.slice(0, kept))) {
    const digests = digestsOfYear(folder, digester, year, ofYear)
    yield digests.filter((entry) => entry[0] >= from && entry[0] <= to)
  }
}
