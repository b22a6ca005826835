/** A day's note in a line: for lists, and for looking back on this day in other years. */

import { type Day, isDay } from '../../core/days.ts'
import { plainText } from '../../document/line-marks.ts'
import { journalText } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import { isQuietDay } from '../care/quiet-days.ts'
import { padLog } from '../mood/pad.ts'
import { ownWritingOf } from '../ratings/writing.ts'

const EXCERPT_LENGTH = 160
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]/g

/** The opening of a text on one line, without Markdown's bullets and heading signs or the times of `note add`. */
export function excerptOf(text: string): string {
  const line = plainText(text)
    .trimStart()
    .slice(0, 4 * EXCERPT_LENGTH)
    .replace(/\s+/g, ' ')
  if (line.length <= EXCERPT_LENGTH) return line.trimEnd()
  return `${line.slice(0, EXCERPT_LENGTH).replace(/ \S{0,20}$|[\ud800-\udbff]$/, '')}…`
}

/** Each Chinese or Japanese character counts as a word. Marks, comments and the times of `note add` do not. */
export const wordCount = (text: string): number =>
  plainText(text)
    .replace(UNSPACED, ' x ')
    .match(/[\w\u00c0-\u1fff\uac00-\ud7af]\S*/g)?.length ?? 0

export interface Memory {
  date: Day
  years_ago: number
  excerpt: string
}

/** What the person wrote on this date in earlier years, the latest first. It never lists the folder. */
export function onThisDay(folder: Journal, day: Day, limit = 3): Memory[] {
  const memories: Memory[] = []
  const year = Number(day.slice(0, 4))
  const months = folder.months(padLog)
  for (let years_ago = 1; years_ago <= Math.min(100, year - 1000) && memories.length < limit; years_ago++) {
    const date = `${year - years_ago}${day.slice(4)}`
    // Reading a hundred absent notes would put a century into the scope of the call's revision.
    const mayHave = isDay(date) && (months.includes(date.slice(0, 7)) || folder.noteStamp(date) !== 'absent')
    const note = mayHave ? ownWritingOf(folder, date) : undefined
    const excerpt = note && excerptOf(journalText(note))
    if (excerpt && !isQuietDay(folder, date)) memories.push({ date, years_ago, excerpt })
  }
  return memories
}
