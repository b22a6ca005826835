/** The words on a personal page. It is a file that may be passed on, so they are read as an outsider would get them. */
import type { Day } from '../../core/days.ts'
import { journalText } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { writingOf } from '../ratings/writing.ts'
import { eventsOf } from '../trackers/events.ts'
import type { Review } from './review.ts'
import { summariesOf } from './told.ts'

export interface PageNote {
  date: Day
  /** Of the note's file, for its photos. */
  path: string
  text: string
  /** Empty for a day whose words are shown only when it is opened. */
  excerpt: string
}

export function readingOf(folder: Journal, review: Review): { review: Review; notes: PageNote[] } {
  const outside = folder.seenBy('outside')
  const notes = review.days.flatMap(({ date, written, excerpt }) => {
    const note = written ? writingOf(outside, date) : undefined
    const text = note ? journalText(note) : ''
    return text === '' ? [] : { date, path: folder.notePath(date), text, excerpt: excerpt ?? '' }
  })
  const events = new Set(eventsOf(outside, review.from, review.to).map(({ date, text }) => date + text))
  const marks = review.marks.filter(({ kind, date, text }) => kind === 'dose' || events.has(date + text))
  return { review: { ...review, marks, summaries: summariesOf(outside, review) }, notes }
}
