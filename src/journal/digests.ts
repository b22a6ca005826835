/** What is worked out from each note, kept a year at a time until the note's file changes. */

import { type Day, FIRST_DAY, LAST_DAY, lastOfMonth } from '../core/days.ts'
import { ascending, groupBy } from '../core/order.ts'
import type { Note } from '../document/note.ts'
import { WITHHELD } from '../document/private.ts'
import type { Journal } from './journal.ts'

export interface Digester<T> {
  name: string
  /** Kept a month at a time, for a command that reads only a few weeks. */
  monthly?: boolean
  /** It reads the AI's blocks. They may quote other days, so more than the note decides what is withheld of them. */
  ai?: boolean
  /**
   * JSON, which may depend on nothing but the note as the audience sees it, and whether any of it is `withheld`.
   * Undefined leaves the day out.
   */
  digest(note: Note, withheld: boolean): T | undefined
  /** What is read with a day's note: a token for each day that has any, which changes when it does. */
  beside?: { stamps(from: Day, to: Day): [Day, string][]; join(day: Day, note?: Note): Note | undefined }
}

/** A year or a month of notes, with the key for a memo of what they hold. */
export interface Stretch {
  name: string
  key: string | null
  /** Its months, newest first, each with such a key. */
  months(): [month: string, key: string | null][]
  /** Each day that has a note or something beside it, ascending, with its stamp. Ask for them before reading any. */
  stamped(month?: string): [Day, string | null][]
}

const firstOf = (yearOrMonth: string) => yearOrMonth + FIRST_DAY.slice(yearOrMonth.length)
const lastOf = (yearOrMonth: string) =>
  yearOrMonth.length > 4 ? lastOfMonth(firstOf(yearOrMonth)) : `${yearOrMonth}-12-31`
const keyOf = (marks: [string, string | null][]) => (marks.some(([, stamp]) => stamp === null) ? null : marks.join())

/** The years or months that a period touches, newest first. Every note is looked at, so a save a moment ago counts. */
export function stretchesOf(
  folder: Journal,
  { monthly, beside }: Pick<Digester<unknown>, 'monthly' | 'beside'>,
  from = FIRST_DAY,
  to = LAST_DAY,
): Stretch[] {
  const length = monthly ? 7 : 4
  const [first, last] = [firstOf(from.slice(0, length)), lastOf(to.slice(0, length))]
  const others = new Map(beside?.stamps(first, last))
  const marks = groupBy([...folder.monthStamps(first, last), ...others], ([when]) => when.slice(0, length))
  return [...marks]
    .sort(([a], [b]) => ascending(b, a))
    .map(([name, own]) => ({
      name,
      key: keyOf(own),
      months: () =>
        [...groupBy(own, ([when]) => when.slice(0, 7))]
          .sort(([a], [b]) => ascending(b, a))
          .map(([month, ofMonth]) => [month, keyOf(ofMonth)]),
      stamped(part = name) {
        const besides = own.flatMap(([when]) => (when.length > 7 && when.startsWith(part) ? when : []))
        const days = [...new Set([...folder.noteDays(firstOf(part), lastOf(part)), ...besides])].sort()
        return days.map((day) => [day, folder.noteStamp(day)?.concat(others.get(day) ?? '') ?? null])
      },
    }))
}

interface Kept<T> {
  /** A list, since an object with dates for keys takes twice as long to parse. */
  digests: [Day, T][]
  /** For each month its key, and the days that were read. Those are taken apart only when one has changed. */
  months: Record<string, [key: string | null, stamps: string]>
}

/** One day's, from the note itself. */
export function digestOf<T>(folder: Journal, digester: Digester<T>, day: Day): T | undefined {
  const { digest, beside, ai } = digester
  const own = ai ? folder.readNote(day) : folder.ownWords(day)
  const note = beside ? beside.join(day, own) : own
  const value = note && digest(note, folder.audience !== 'owner' && !!own?.bytes.includes(WITHHELD))
  // A copy, since a slice of a note's text would keep all of that text in memory.
  return value === undefined ? undefined : JSON.parse(JSON.stringify(value))
}

/** Newest first. */
export function digestsOf<T>(folder: Journal, digester: Digester<T>, stretch: Stretch): [Day, T][] {
  const others = digester.ai ? ` ${folder.privacyStamp()} ${folder.absenceStamp()}` : ''
  return keptByDay(folder, digester.name, stretch, (day) => digestOf(folder, digester, day), others)
}

/** What `read` gives for each day of a stretch, newest first. It is asked only of the days that have changed. */
export function keptByDay<T>(
  folder: Journal,
  name: string,
  stretch: Stretch,
  read: (day: Day) => T | undefined,
  others = '',
): [Day, T][] {
  function update(previous: Kept<T> | undefined): Kept<T> {
    const earlier = groupBy(previous?.digests ?? [], ([day]) => day.slice(0, 7))
    const kept: Kept<T> = { digests: [], months: {} }
    for (const [month, key] of stretch.months()) {
      const [oldKey, oldStamps = ''] = previous?.months[month] ?? []
      if (key !== null && oldKey === key + others) {
        kept.digests.push(...(earlier.get(month) ?? []))
        kept.months[month] = [oldKey, oldStamps]
        continue
      }
      const [known, unchanged] = [new Map(earlier.get(month)), new Set(oldStamps.split(';'))]
      const stamps: string[] = []
      for (const [day, stamp] of stretch.stamped(month).reverse()) {
        const stamped = `${day.slice(8)} ${stamp}${others}`
        const value = unchanged.has(stamped) ? known.get(day) : read(day)
        if (value !== undefined) kept.digests.push([day, value])
        if (stamp !== null) stamps.push(stamped)
      }
      kept.months[month] = [key?.concat(others) ?? null, stamps.join(';')]
    }
    return kept
  }
  return folder.memo(`${name}-${stretch.name}`, stretch.key?.concat(others) ?? null, update).digests
}

/** A year or a month at a time, newest first. */
export function* noteDigests<T>(
  folder: Journal,
  digester: Digester<T>,
  from = FIRST_DAY,
  to = LAST_DAY,
): Generator<[Day, T][]> {
  for (const stretch of stretchesOf(folder, digester, from, to))
    yield digestsOf(folder, digester, stretch).filter((entry) => entry[0] >= from && entry[0] <= to)
}

const DAYS_KEPT = 100

/** The same for single days that lie far apart, and that are asked for again and again. */
export function dayDigest<T>(folder: Journal, digester: Digester<T>, day: Day): T | undefined {
  const stamp = folder.noteStamp(day)?.concat(day, digester.beside?.stamps(day, day).join() ?? '')
  if (stamp === undefined) return digestOf(folder, digester, day)
  const kept = folder.memo<{ stamp: string; value?: T }[]>(`${digester.name}-days`, null, (previous = []) =>
    previous.some((each) => each.stamp === stamp)
      ? previous
      : [...previous.slice(-DAYS_KEPT), { stamp, value: digestOf(folder, digester, day) }],
  )
  return kept.find((each) => each.stamp === stamp)?.value
}
