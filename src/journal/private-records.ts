/** The last check on a result that goes to an agent: records hold copies of the person's words too. */
import { type Day, isDay } from '../core/days.ts'
import { isObject } from '../core/fields.ts'
import { dayOfId } from './ids.ts'
import type { Journal } from './journal.ts'
import { isWithheldWhole, peekNote, privateWordsOn, privateWordsTest, WITHHELD, withholdText } from './privacy.ts'

/** The fields in which a record may quote or retell a note. */
const PROSE = new Set(
  'text source note word words reason skip_reason title quote before after uncertainty candidates decision summary'.split(
    ' ',
  ),
)
/** Values of `source` that only name a channel. */
const CHANNELS = /^(note|email|gap_fill:\w+)$/

function dayOfRecord(folder: Journal, record: Record<string, unknown>): Day | undefined {
  const { found_in, note_date, date, target, id } = record
  const named = [found_in, note_date, date].find((day): day is Day => typeof day === 'string' && isDay(day))
  if (named) return named
  return (typeof target === 'string' && folder.dayOfPath(target)) || (typeof id === 'string' ? dayOfId(id) : undefined)
}

/** A decision is often made a day after the feedback that it quotes. */
const quotesPrivateFeedback = (folder: Journal, { decision, feedback_ids }: Record<string, unknown>): boolean =>
  typeof decision === 'string' &&
  Array.isArray(feedback_ids) &&
  privateWordsOn(
    folder,
    feedback_ids.flatMap((id) => dayOfId(id) ?? []),
  )(decision)

/** A copy of a JSON result, without the texts that are tagged or that repeat what is private in their day's note. */
export function withholdRecords<T>(folder: Journal, result: T): T {
  const tests = new Map<Day, (text: string) => boolean>()

  function isPrivate(day: Day, text: string): boolean {
    if (!tests.has(day)) {
      const note = peekNote(folder, day)
      tests.set(day, isWithheldWhole(note) ? () => true : privateWordsTest(note))
    }
    return tests.get(day)?.(text) ?? false
  }

  function visit(value: unknown, key: string, day: Day | undefined): unknown {
    if (typeof value === 'string') {
      const isPath = value.startsWith(folder.root) || (day && value === folder.notePath(day))
      if (isPath || value === '') return value
      const text = withholdText(value)
      return day && PROSE.has(key) && !CHANNELS.test(text) && isPrivate(day, text) ? WITHHELD : text
    }
    if (Array.isArray(value)) return value.map((item) => visit(item, key, day))
    if (!isObject(value)) return value
    // A rule is no day's, and is never withheld, since it must be followed.
    const isRule = 'scope' in value && 'text' in value
    const own = dayOfRecord(folder, value) ?? day
    const shown = (name: string, field: unknown) => {
      if (isRule && (name === 'text' || name === 'check')) return field
      return name === 'decision' && quotesPrivateFeedback(folder, value) ? WITHHELD : visit(field, name, own)
    }
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, shown(name, field)]))
  }

  return visit(result, '', undefined) as T
}

/** A result that was stored was not checked against what is private now, so here every field of it is. */
export function withholdStored<T>(folder: Journal, result: T): T {
  const json = JSON.stringify(withholdRecords(folder, result))
  const isPrivate = privateWordsOn(folder, (json.match(/\d{4}-\d\d-\d\d/g) ?? []).filter(isDay))
  const isProse = (value: unknown) =>
    typeof value === 'string' && /[^!-~]/.test(value) && !value.startsWith(folder.root)
  return JSON.parse(json, (_, value) => (isProse(value) && isPrivate(value) ? WITHHELD : value))
}
