/** The words on a personal page. It is a file that may be passed on, so they are read as an outsider would get them. */
import type { Day } from '../../core/days.ts'
import { journalText } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { quietDays } from '../care/quiet-days.ts'
import { writingOf } from '../ratings/writing.ts'
import { marksOf } from '../trackers/events.ts'
import { trackedIn } from '../trackers/trackers.ts'
import { earlier } from './period.ts'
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
  const quiet = quietDays(folder, review.from, review.to)
  const notes = review.days.flatMap(({ date, written, excerpt }) => {
    const note = written ? writingOf(outside, date) : undefined
    const text = note ? journalText(note) : ''
    return text === '' ? [] : { date, path: folder.notePath(date), text, excerpt: (!quiet.has(date) && excerpt) || '' }
  })
  // A tracker's name is a word too, so one that comes up only in private text stays off the page.
  const { series } = trackedIn(outside, review.from, review.to)
  const trackers = review.trackers.filter(({ name }) => series.some((open) => open.name === name))
  const charted = series.filter((open) => trackers.some(({ name }) => name === open.name))
  const marks = marksOf(outside, charted, review.from, earlier(review.to, review.today))
  return { review: { ...review, trackers, marks, summaries: summariesOf(outside, review) }, notes }
}
