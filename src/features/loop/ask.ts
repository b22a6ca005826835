/** Asking a question. */

import { addDays, type Day } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { isAiBlock } from '../../document/note.ts'
import { passageOf } from '../../document/words.ts'
import { nextId } from '../../journal/ids.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { isFlagged } from '../care/flags.ts'
import { speaksOfHarm } from '../care/phrases.ts'
import { comparable, holdsPhrase } from '../rules/measure.ts'
import { feedbackBetween } from './feedback.ts'
import { type QuestionRecord, questionLog, questionsBetween } from './questions.ts'

/** A question is often dated the day of asking, and quotes an earlier one. */
const NEARBY_DAYS = 31

/** Where the person wrote a quote: the day of its note, `mail`, or nowhere. */
function locate(folder: Journal, date: Day, text: string): Day | 'mail' | undefined {
  const quote = comparable(text).replace(/^["'「『]|["'」』]$/g, '')
  const holds = (words: string) => holdsPhrase(comparable(words), quote)
  const inNote = (day: Day) => {
    const note = folder.note(day)
    return note?.blocks.some((block) => !isAiBlock(block) && holds(passageOf(note, block).text))
  }
  if (inNote(date)) return date
  const [from, to] = [addDays(date, -NEARBY_DAYS), addDays(date, NEARBY_DAYS)]
  const mailed = () =>
    feedbackBetween(folder, from, to).some((record) => record.source === 'email' && holds(record.text))
  return folder.noteDays(from, to).findLast(inNote) ?? (mailed() ? 'mail' : undefined)
}

function lookUp(folder: Journal, date: Day, evidence: QuestionRecord['evidence']): QuestionRecord['evidence'] {
  if (evidence.kind !== 'quote') return evidence
  const place = locate(folder, date, evidence.text)
  if (!place) folder.warn(`evidence.text: not found in the person's words near ${date}, so it is stored as unverified`)
  return { ...evidence, verified: place !== undefined, ...(place && place !== 'mail' && { found_in: place }) }
}

/** A question is shown again each day, and may be mailed. */
export function refuseAskingOfCrisis(texts: string[], quotesFlaggedDay = false): void {
  if (!quotesFlaggedDay && !texts.some(speaksOfHarm)) return
  const problem = 'question: it is about suicide or self-harm, or quotes a flagged day, so it is not asked'
  throw new EtraceError(
    'invalid_input',
    problem,
    'leave the question out, and send "care flag" with the date and the quote',
  )
}

export function askQuestion(tx: Transaction, input: Omit<QuestionRecord, 'type' | 'asked_at' | 'id'>): QuestionRecord {
  const twin = questionsBetween(tx).find((other) => other.dedupe_key === input.dedupe_key && other.status !== 'skipped')
  if (twin)
    throw new EtraceError(
      'conflict',
      `dedupe_key: ${twin.id} has the same key, and is ${twin.status}`,
      twin.status === 'open' ? 'wait for its answer, or use "etrace question follow-up"' : 'use its answer',
    )
  const question: QuestionRecord = {
    type: 'question',
    ...input,
    evidence: lookUp(tx, input.date, input.evidence),
    asked_at: tx.clock.timestamp,
    id: nextId(tx, questionLog, 'Q', input.date),
  }
  const { evidence, uncertainty, candidates } = question
  refuseAskingOfCrisis(
    [evidence.text, uncertainty, ...candidates],
    !!evidence.found_in && isFlagged(tx, evidence.found_in),
  )
  tx.append(questionLog, question)
  return question
}
