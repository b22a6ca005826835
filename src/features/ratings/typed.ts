/** A rating counts from the moment that it is typed: a view shows it before any command has stored it. */
import { addDays, type Day, daysBetween, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { shortHash } from '../../core/hash.ts'
import { counted } from '../../core/wording.ts'
import type { Note } from '../../document/note.ts'
import { noteDigests } from '../../journal/digests.ts'
import { defineSummary, type Journal, type Log, type StoredRecord, type Transaction } from '../../journal/journal.ts'
import { gLog } from '../g/g.ts'
import { padLog, slotOf } from '../mood/pad.ts'
import { isClockTime } from '../mood/slots.ts'
import { hasUnread, takeRatings, typedIn, warnOfUnreadRatings } from './ratings.ts'

/** Ends the id of a rating that is only in its table so far. */
export const UNSTORED = '-unread'

type Staged = Map<Log, Map<Day, StoredRecord[]>>

/** Records that are appended to it are read back, and go nowhere. */
function scratchOver(folder: Journal, staged: Staged): Transaction {
  const stagedIn = <R extends StoredRecord>(log: Log<R>) => [...(staged.get(log) ?? [])] as [Day, R[]][]
  const own: Pick<Transaction, 'idSuffix' | 'append' | 'records' | 'months' | 'recordsStamp'> = {
    idSuffix: UNSTORED,
    append(log, record) {
      const [days, day] = [staged.get(log) ?? new Map(), log.dayOf(record)]
      staged.set(log, days.set(day, [...(days.get(day) ?? []), record]))
    },
    records: (log, from, to = from) => [
      ...folder.records(log, from, to),
      ...stagedIn(log)
        .flatMap(([day, records]) => (day >= from && day <= to ? records : []))
        .map((record) => folder.shown(log, record)),
    ],
    recordsStamp: (log, month) =>
      stagedIn(log).some(([day]) => day.startsWith(month)) ? null : folder.recordsStamp(log, month),
    months: (log) => [...new Set([...folder.months(log), ...stagedIn(log).map(([day]) => day.slice(0, 7))])].sort(),
  }
  return Object.setPrototypeOf(own, folder)
}

/** An agent gets the numbers of a private row, as it does once they are stored. The gate withholds their words. */
function withTaken(folder: Journal, take: (source: Journal, scratch: Transaction) => void): Journal {
  const [staged, source]: [Staged, Journal] = [new Map(), folder.audience === 'agent' ? folder.whole : folder]
  take(source, scratchOver(source, staged))
  return scratchOver(folder, staged)
}

/** The days whose notes a stored rating may have been read from. If such a table is empty now, that withdraws it. */
const moodTableDays = defineSummary({
  name: 'table-days',
  log: padLog,
  readsProse: true,
  start: (): Record<Day, 1> => ({}),
  add(days, record) {
    if (record.entered_by !== 'table') return
    for (const shift of isClockTime(slotOf(record)) ? [-1, 0, 1] : [0]) days[addDays(record.date, shift)] = 1
  },
})
const gTableDays = defineSummary({
  name: 'table-days',
  log: gLog,
  readsProse: true,
  start: (): Record<Day, 1> => ({}),
  add(days, { date, ratings = {} }) {
    if (Object.values(ratings).some(({ direct }) => !direct)) days[date] = 1
  },
})

const NOTES_NAMED = 3

function warnOfUnreadIn(folder: Journal, days: Day[]): void {
  for (const day of days.slice(-NOTES_NAMED)) warnOfUnreadRatings(folder, day)
  const [first, last] = [days[0], days.at(-1 - NOTES_NAMED)]
  if (last)
    folder.warn(`${counted(days.length - NOTES_NAMED, 'more note')}, from ${first} to ${last}: a rating cannot be read`)
}

/** The journal as it will be once the rating tables of these days are read. */
export function withTypedRatings(folder: Journal, from = FIRST_DAY, to = LAST_DAY): Journal {
  const digest = (note: Note) => {
    const typed = typedIn(note, folder)
    return typed.mood?.ratings.length || typed.g?.ratings.length || hasUnread(typed) ? typed : undefined
  }
  // These name the rows, and give the numbers of a word or of marks out of ten.
  const terms = [folder.preset.pad, folder.preset.g, folder.settings.mood_scale, folder.settings.mood_words]
  const name = `typed-${shortHash(JSON.stringify(terms))}`
  const digester = { name, digest, monthly: daysBetween(from, to) < 400 }
  // A time in the small hours counts for the evening before.
  const last = to === LAST_DAY || to < FIRST_DAY ? to : addDays(to, 1)
  return withTaken(folder, (source, scratch) => {
    const filled = new Map([...noteDigests(source, digester, from, last)].flat())
    const stored = Object.keys({ ...source.summary(moodTableDays), ...source.summary(gTableDays) })
    const days = [...new Set([...filled.keys(), ...stored.filter((day) => day >= from && day <= last)])].sort()
    for (const day of days) takeRatings(scratch, day, filled.get(day) ?? typedIn(source.ownWords(day), folder), false)
    warnOfUnreadIn(
      folder,
      days.filter((day) => day <= to && hasUnread(filled.get(day))),
    )
  })
}

/** The same for one day, with a warning for each row that cannot be read. */
export function withRatingsOf(folder: Journal, day: Day): Journal {
  warnOfUnreadRatings(folder, day)
  return withTaken(folder, (source, scratch) => {
    const note = source.note(day)
    if (note) takeRatings(scratch, day, typedIn(note, folder), false)
  })
}
