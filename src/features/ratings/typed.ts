/** A rating counts from the moment that it is typed: a view shows it before any command has stored it. */
import { addDays, type Day, daysBetween, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import type { Note } from '../../document/note.ts'
import { noteDigests } from '../../journal/digests.ts'
import type { Journal, Log, StoredRecord, Transaction } from '../../journal/journal.ts'
import { takeRatings, typedIn, warnOfUnreadRatings } from './ratings.ts'

/** Records that are appended to it are read back, and go nowhere. */
function scratchOver(folder: Journal): Transaction {
  const staged = new Map<Log, Map<Day, StoredRecord[]>>()
  const stagedIn = <R extends StoredRecord>(log: Log<R>) => [...(staged.get(log) ?? [])] as [Day, R[]][]
  const own: Pick<Transaction, 'idSuffix' | 'append' | 'records' | 'months'> = {
    idSuffix: '-unread',
    append(log, record) {
      const [days, day] = [staged.get(log) ?? new Map(), log.dayOf(record)]
      staged.set(log, days.set(day, [...(days.get(day) ?? []), record]))
    },
    records: (log, from, to = from) => [
      ...folder.records(log, from, to),
      ...stagedIn(log).flatMap(([day, records]) => (day >= from && day <= to ? records : [])),
    ],
    months: (log) => [...new Set([...folder.months(log), ...stagedIn(log).map(([day]) => day.slice(0, 7))])].sort(),
  }
  return Object.setPrototypeOf(own, folder)
}

/** The journal as it will be once the rating tables of these days are read. */
export function withTypedRatings(folder: Journal, from: Day, to: Day): Journal {
  const view = scratchOver(folder)
  const digest = (note: Note) => {
    const typed = typedIn(note, folder)
    return typed.mood?.ratings.length || typed.g?.ratings.length ? typed : null
  }
  // These name the rows, and give the numbers of a word or of marks out of ten.
  const terms = [folder.preset, folder.settings.mood_scale, folder.settings.mood_words]
  const name = `typed-${sha256(JSON.stringify(terms)).slice(0, 8)}`
  const digester = { name, digest, monthly: daysBetween(from, to) < 400 }
  // A time in the small hours counts for the evening before.
  const last = to === LAST_DAY || to < FIRST_DAY ? to : addDays(to, 1)
  for (const [day, typed] of [...noteDigests(folder, digester, from, last)].flat().reverse())
    if (typed) takeRatings(view, day, typed, false)
  return view
}

/** The same for one day, with a warning for each row that cannot be read. */
export function withRatingsOf(folder: Journal, day: Day): Journal {
  const [view, note] = [scratchOver(folder), folder.note(day)]
  if (note) takeRatings(view, day, typedIn(note, folder), false)
  warnOfUnreadRatings(folder, day)
  return view
}
