/** A rating counts from the moment that it is typed: a view shows it before any command has stored it. */
import { addDays, type Day, daysBetween, FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { shortHash } from '../../core/hash.ts'
import type { Note } from '../../document/note.ts'
import { noteDigests } from '../../journal/digests.ts'
import type { Journal, Log, StoredRecord, Transaction } from '../../journal/journal.ts'
import { takeRatings, typedIn, warnOfUnreadRatings } from './ratings.ts'

type Staged = Map<Log, Map<Day, StoredRecord[]>>

/** Records that are appended to it are read back, and go nowhere. */
function scratchOver(folder: Journal, staged: Staged): Transaction {
  const stagedIn = <R extends StoredRecord>(log: Log<R>) => [...(staged.get(log) ?? [])] as [Day, R[]][]
  const own: Pick<Transaction, 'idSuffix' | 'append' | 'records' | 'months' | 'recordsStamp'> = {
    idSuffix: '-unread',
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

/** The journal as it will be once the rating tables of these days are read. */
export function withTypedRatings(folder: Journal, from: Day, to: Day): Journal {
  const digest = (note: Note) => {
    const typed = typedIn(note, folder)
    return typed.mood?.ratings.length || typed.g?.ratings.length ? typed : undefined
  }
  // These name the rows, and give the numbers of a word or of marks out of ten.
  const terms = [folder.preset.pad, folder.preset.g, folder.settings.mood_scale, folder.settings.mood_words]
  const name = `typed-${shortHash(JSON.stringify(terms))}`
  const digester = { name, digest, monthly: daysBetween(from, to) < 400 }
  // A time in the small hours counts for the evening before.
  const last = to === LAST_DAY || to < FIRST_DAY ? to : addDays(to, 1)
  return withTaken(folder, (source, scratch) => {
    for (const [day, typed] of [...noteDigests(source, digester, from, last)].flat().reverse())
      takeRatings(scratch, day, typed, false)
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
