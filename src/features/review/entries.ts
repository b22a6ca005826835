/** Each written day in brief, from the cache. An empty note is no entry: it says nothing about the person's habits. */
import type { Day } from '../../core/days.ts'
import type { Note } from '../../document/note.ts'
import { withoutPrivate } from '../../document/public-note.ts'
import { journalText } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { writingDigests } from '../ratings/writing.ts'
import { mentionsOf } from '../trackers/mentions.ts'
import { excerptOf, wordCount } from './on-this-day.ts'

export interface Entry {
  date: Day
  words: number
  /** Never of private text, since a page may be passed on. */
  excerpt: string
  /** Whether private text was left out of `words`. */
  withheld: boolean
}

const isEntry = (note: Note, text = journalText(note)) =>
  text !== '' || mentionsOf(note).some(({ unread, link }) => unread !== 'words' && !link)

function digestOf(note: Note, withheld: boolean): Omit<Entry, 'date'> | null {
  const open = withheld ? note : withoutPrivate(note).note
  const text = journalText(note)
  if (!isEntry(note, text)) return null
  const excerpt = excerptOf(note === open ? text : journalText(open))
  return { words: wordCount(text), excerpt, withheld }
}

/** Only the days of the entries, each with whether any of it is withheld. */
export function entryDays(folder: Journal, from: Day, to: Day): [Day, boolean][] {
  const digest = (note: Note, withheld: boolean) => (isEntry(note) ? withheld : undefined)
  return [...writingDigests(folder, { name: 'entry-days', digest }, from, to)].flat()
}

export function entriesOf(folder: Journal, from: Day, to: Day): Entry[] {
  return [...writingDigests(folder, { name: 'written', digest: digestOf }, from, to)]
    .flat()
    .reverse()
    .flatMap(([date, day]) => (day ? { date, ...day } : []))
}
