/** Whether a day has something to score, and whether that has changed since it was scored. */
import * as z from 'zod'
import { addDays, type Day } from '../../core/days.ts'
import { sha256 } from '../../core/hash.ts'
import { findBlock, type Note } from '../../document/note.ts'
import { WITHHELD } from '../../document/private.ts'
import { journalText, passageOf } from '../../document/words.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Task } from '../../journal/settings.ts'
import { rowsOf } from '../ratings/rating-cells.ts'
import { writingOf } from '../ratings/writing.ts'

export const SCORING_TASKS = ['daily', 'g'] as const
export const scoresADay = (task: Task): boolean => task === 'daily' || task === 'g'

/** The rows of a rating table that have more than their label. */
function filledRows(note: Note, key: string): string[] {
  const block = findBlock(note, key)
  const rows = block ? rowsOf(passageOf(note, block)) : []
  return rows.flatMap(({ cells, isHeader }) => (isHeader || cells.length < 2 ? [] : cells.join('|')))
}

/** A digest of what the person gave the task to read that day. Undefined if that is nothing, or all private. */
export function wordsDigest(folder: Journal, task: Task, day: Day): string | undefined {
  const note = writingOf(folder.seenBy('agent'), day)
  if (!note) return undefined
  const parts = [journalText(note), ...filledRows(note, task === 'g' ? 'user:g-self' : 'user:pad-self')]
  const words = parts.join(' ').replaceAll(WITHHELD, ' ').replace(/\s+/g, ' ').trim()
  return words === '' ? undefined : sha256(words).slice(0, 16)
}

/** The digest that each recent day had when it was scored, by `scoredKey`. */
export const Scored = z.record(z.string(), z.string())
export type Scored = z.infer<typeof Scored>

export const scoredKey = (task: Task, day: Day): string => `${day} ${task}`

const REMEMBERED_DAYS = 40

export function withScored(scored: Scored, today: Day, task: Task, day: Day, digest: string): Scored {
  const oldest = addDays(today, -REMEMBERED_DAYS)
  const entries = Object.entries({ ...scored, [scoredKey(task, day)]: digest })
  return Object.fromEntries(entries.filter(([key]) => key >= oldest))
}
