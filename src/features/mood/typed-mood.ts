/** A mood as a person types it at the command line, and its way into the log. */
import type { Day } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { closest } from '../../core/suggest.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { rangeOf } from '../../journal/mood-scale.ts'
import { AXES } from '../../journal/preset.ts'
import { withoutNulls } from '../../journal/revisions.ts'
import { readRating } from '../ratings/rating-cells.ts'
import { WORD_LIMIT } from './emotions.ts'
import { EVERYDAY_WORDS, type Levels, levelsOfWord } from './own-words.ts'
import { addReading, currentOf, padLog, slotRecords } from './pad.ts'
import { hourOnDay } from './slots.ts'

export type MoodTerms = Pick<Journal, 'preset' | 'settings'>
export type Mood = Levels & { word?: string; source?: string }

const USAGE = 'give pleasure from 0 to 5 ("etrace mood 4"), all of P A D ("etrace mood 4 2 3"), a word or a face'

const isNumber = (part: string) => /^[-+−.]?\p{Nd}/u.test(part)

export function partsOfMood(mood: string): { numbers: string[]; word: string } {
  const parts = mood
    .replace(/(?<=\d) ?(?:\/|out of) ?(?=\d)/gi, '/')
    .split(/\s+/)
    .filter(Boolean)
  return {
    numbers: parts.filter(isNumber).map((part) => part.replace(/[,，]$/, '')),
    word: parts
      .filter((part) => !isNumber(part))
      .join(' ')
      .replace(/^-- /, ''),
  }
}

export const closestWord = (word: string, { preset, settings }: MoodTerms): string | undefined =>
  closest(word, [...Object.keys(settings.mood_words), ...preset.pad.words.map(({ en }) => en), ...EVERYDAY_WORDS])

function fromWord(word: string | undefined, terms: MoodTerms): Mood {
  if (!word) throw new EtraceError('invalid_input', 'mood: required', USAGE)
  const levels = levelsOfWord(word, terms.preset.pad, terms.settings)
  if (levels) return { ...levels, source: 'word', word }
  const guess = closestWord(word, terms)
  const problem = `word: "${word}" is not a known word for a mood, so it needs a number beside it`
  const hint = `add pleasure from 0 to 5, as in "etrace mood 3 ${word}"; a terminal asks for it once, and remembers`
  throw new EtraceError('invalid_input', guess ? `${problem}; did you mean "${guess}"?` : problem, hint)
}

/** Numbers, a word, or both. `flagged` is a word that was given apart. */
export function readMood(mood: string, terms: MoodTerms, flagged?: string): Mood {
  const { numbers, word: positional } = partsOfMood(mood)
  const own = rangeOf(terms.settings.mood_scale ?? '')
  const levels = numbers.map((part) => readRating(part, 5, own))
  const problems = AXES.flatMap((axis, at) =>
    at < numbers.length && levels[at] === undefined ? `${axis}: must be a number within 0-5, got ${numbers[at]}` : [],
  )
  const hint = problems.length > 0 ? `${USAGE}; out of ten is "etrace mood 7/10"` : USAGE
  if (numbers.length === 2 || numbers.length > 3)
    problems.push(`mood: takes one number or three, got ${numbers.length}`)
  if (positional && flagged)
    problems.push(`word: given twice, as "${positional}" and as "${flagged}"; longer text goes in --note`)
  if (positional.length > WORD_LIMIT) problems.push(`word: over ${WORD_LIMIT} characters; longer text goes in --note`)
  refuseIfAny(problems, hint)
  const [P, A, D] = levels
  const word = flagged ?? (positional || undefined)
  return P === undefined ? fromWord(word, terms) : { P, A, D, word }
}

/** Why a text is no mood; undefined if it is one. */
export function moodProblem(mood: string, terms: MoodTerms): string | undefined {
  try {
    readMood(mood, terms)
    return undefined
  } catch (error) {
    if (error instanceof EtraceError) return error.problems[0]
    throw error
  }
}

/** A past day's mood with no time stands at midday, as an imported one does, and replaces no other reading. */
export function untimedSlot({ whole }: Journal, date: Day, mood: Mood & { note?: string }): string {
  const minutes = Array.from({ length: 60 }, (_, minute) => `12:${String(minute).padStart(2, '0')}`)
  const isFree = (slot: string) => {
    const point = currentOf(slotRecords(whole, date, slot))?.point
    return !point || [...AXES, 'word' as const, 'note' as const].every((key) => point[key] === mood[key])
  }
  return minutes.find(isFree) ?? '12:59'
}

/** Stores the person's reading on the journal's day, where a line of the same time goes. It draws nothing. */
export function logMood(tx: Transaction, date: Day, slot: string, mood: Mood & { note?: string }) {
  const before = currentOf(slotRecords(tx, date, slot))
  const { P, A, D, source, word, note } = mood
  const hour = hourOnDay(slot, tx.settings.day_starts_at)
  const point = { date, slot, hour, P, A, D, provenance: 'self_report' as const, source, word, note }
  const added = addReading(tx.whole, withoutNulls(point), 'person')
  return added ? { reading: tx.shown(padLog, added), isNew: true, replaced: before } : { reading: before, isNew: false }
}
