/** An entry's mood as a self-report. A label whose level nobody has stated is never guessed at. */

import { halfUp, sum } from '../../core/numbers.ts'
import { oneLine } from '../../core/wording.ts'
import { findById } from '../../journal/ids.ts'
import type { Transaction } from '../../journal/journal.ts'
import type { PadPreset } from '../../journal/preset.ts'
import { numbersOf } from '../mood/emotions.ts'
import { appendReading, isReading, padLog, selfReportOf, slotOf, slotRecords } from '../mood/pad.ts'
import { retract } from '../mood/pad-retract.ts'
import { readingDay } from '../mood/slots.ts'
import type { Entry, Mood } from './entry.ts'

/** Daylio's own five, best first. */
export const DAYLIO_MOODS = ['rad', 'good', 'meh', 'bad', 'awful']

/** Pleasure by label, as `--mood` gave it. */
export type MoodMap = Map<string, number>
type Levels = { P: number; A?: number; D?: number }

export const moodKey = (label: string): string => oneLine(label.normalize('NFC')).toLowerCase()

const ASSIGNMENT = /\s*([^=]+)=\s*([0-5](?:[.,]\d+(?=\s*(?:[,;]|$)))?)\s*(?:[,;]|$)/gy

/** Reads `tired=2` or `tired=2,super=5`; undefined if it is anything else. */
export function parseMoods(text: string): [string, number][] | undefined {
  const matches = text.length > 5000 ? [] : [...text.matchAll(ASSIGNMENT)]
  const pairs = matches.map(([, label = '', level = '']): [string, number] => [
    moodKey(label),
    Number(level.replace(',', '.')),
  ])
  const whole = matches.length > 0 && matches.map(([all]) => all).join('') === text
  return whole && pairs.every(([label, level]) => label !== '' && level <= 5) ? pairs : undefined
}

/** Apple Journal lists several words for one mood. */
const wordsOf = ({ mood, format }: Entry) =>
  (format === 'apple-journal' ? (mood?.label.split(/[,，、]/) ?? []) : [mood?.label ?? '']).map(moodKey).filter(Boolean)

function levelsOfWord(word: string, entry: Entry, map: MoodMap, preset: PadPreset): Levels | undefined {
  const rank = DAYLIO_MOODS.indexOf(word)
  const P = map.get(word) ?? entry.mood?.pleasure ?? (rank < 0 ? undefined : 5 - rank)
  if (P !== undefined) return { P }
  // A Daylio label names a step on a scale of pleasure, whatever the word means elsewhere.
  return entry.format === 'daylio' ? undefined : numbersOf(word, preset)
}

/** The levels of an entry's mood, or else the words in it that have none. */
export function readMood(entry: Entry, map: MoodMap, preset: PadPreset): { levels?: Levels; unknown: string[] } {
  const whole = map.get(moodKey(entry.mood?.label ?? ''))
  if (whole !== undefined) return { levels: { P: whole }, unknown: [] }
  const words = wordsOf(entry)
  const known = words.map((word) => levelsOfWord(word, entry, map, preset))
  const unknown = words.filter((_, at) => !known[at])
  if (unknown.length > 0 || known.length <= 1) return { levels: unknown.length > 0 ? undefined : known[0], unknown }
  return { levels: { P: halfUp(sum(known.map((levels) => levels?.P ?? 0)) / known.length, 2) }, unknown }
}

/** A slot holds one reading, so a second mood in one minute takes the next free minute of that hour. */
function freeSlot(tx: Transaction, entry: Entry): string | undefined {
  const wanted = entry.time?.slice(0, 5) ?? '12:00'
  const taken = new Set(tx.records(padLog, readingDay(entry.date, wanted)).map(slotOf))
  const minute = Number(wanted.slice(3))
  for (let step = 0; step < 60; step++) {
    const slot = wanted.slice(0, 3) + String(minute + step < 60 ? minute + step : 59 - step).padStart(2, '0')
    if (!taken.has(slot)) return slot
  }
  return undefined
}

/** Stores the self-report without replacing any reading, and returns its id if there was room for it. */
export function storeMood(tx: Transaction, entry: Entry, mood: Mood, levels: Levels): string | undefined {
  const slot = freeSlot(tx, entry)
  if (!slot) return undefined
  const source = `imported from ${entry.format}${entry.time ? '' : ', which gave no time of day'}`
  const point = { date: readingDay(entry.date, slot), slot, ...levels, source, word: mood.label.trim() }
  return appendReading(tx, { ...point, provenance: 'self_report' }, 'import').id
}

/** Takes back the reading of an entry's earlier version, unless the person has corrected or removed it. */
export function retractMood(tx: Transaction, id: string): void {
  const record = findById(tx, padLog, id)
  if (record && isReading(record) && selfReportOf(slotRecords(tx, record.date, record.point.slot))?.id === id)
    retract(tx, record, 'import')
}
