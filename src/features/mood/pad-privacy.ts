/** A reading holds the person's words too. */
import { addDays } from '../../core/days.ts'
import type { Journal } from '../../journal/journal.ts'
import { hasPrivateTag, quotable, WITHHELD } from '../../journal/privacy.ts'
import type { Reading } from './pad.ts'
import { isSmallHours } from './slots.ts'

const TEXTS = ['source', 'reason', 'word', 'note'] as const

/** A reading without what the person marked private, in its own note or in the day's. */
export function shareable(
  folder: Journal,
  reading: Reading,
  fields: readonly (typeof TEXTS)[number][] = TEXTS,
): Reading {
  const point = { ...reading.point }
  const days = isSmallHours(point.slot) ? [reading.date, addDays(reading.date, 1)] : [reading.date]
  const tagged = hasPrivateTag(point.note ?? '')
  for (const field of fields) {
    const text = point[field]
    if (text !== undefined)
      point[field] = tagged ? WITHHELD : days.reduce((kept, day) => quotable(folder, day, kept), text)
  }
  return { ...reading, point }
}

export const hasPrivateWord = (folder: Journal, reading: Reading): boolean =>
  shareable(folder, reading, ['word']).point.word !== reading.point.word
