/** Whether a quote stands in the person's own words of a day. */
import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { DateArgument, StoredDay, Text } from '../../core/fields.ts'
import { documentOf, perNote } from '../../document/document.ts'
import type { Note } from '../../document/note.ts'
import { WITHHELD } from '../../document/private.ts'
import { withoutPrivate } from '../../document/public-note.ts'
import { wordingOf } from '../../document/wording.ts'
import type { Journal } from '../../journal/journal.ts'
import { writingOf } from '../ratings/writing.ts'
import { termsIn } from '../recall/terms.ts'
import { comparable, holdsPhrase } from '../rules/measure.ts'

const LONGEST_QUOTE = 1000

export const Evidence = z.strictObject({
  date: DateArgument.describe('The day of the note'),
  quote: Text.max(LONGEST_QUOTE, `must have at most ${LONGEST_QUOTE} characters`).describe(
    "The person's words of that day, as they wrote them",
  ),
})

export const StoredEvidence = z.object({ date: StoredDay, quote: z.string() })
export type Quote = { date: Day; quote: string }

/** The form in which quotes are compared: the marks around one, and a formatter's changes, make no difference. */
export const quoteForm = (text: string): string => comparable(wordingOf(text)).replace(/^["'「『]|["'」』]$/g, '')

const wordsIn = perNote((note) => {
  const { yaml = '', passages } = documentOf(note)
  const texts = [yaml, ...passages.map(({ text }) => text)].flatMap((text) => text.split(WITHHELD))
  return texts.map((text) => comparable(wordingOf(text)))
})

const holds = (note: Note, quote: string) => wordsIn(note).some((text) => holdsPhrase(text, quoteForm(quote)))

export type Loss = 'private' | 'deleted'

/** Why a quote may no longer be passed on, if it may not. Only the person can tell the two reasons apart. */
export function lossOf(folder: Journal, { date, quote }: Quote): Loss | undefined {
  const note = writingOf(folder, date)
  if (!note || !holds(note, quote)) return 'deleted'
  const shown = withoutPrivate(note)
  return shown.whole || !holds(shown.note, quote) ? 'private' : undefined
}

/** What is wrong with a quote that an agent offers. A private one gets the same answer as an invented one. */
export function quoteProblem(folder: Journal, field: string, evidence: Quote): string[] {
  if (termsIn(evidence.quote).length === 0)
    return [`${field}.quote: says nothing by itself; quote more of the sentence`]
  return lossOf(folder, evidence) ? [`${field}.quote: not found in the person's words of ${evidence.date}`] : []
}

export const QUOTE_HINT = 'copy the words and their date as "etrace recall" gives them'
