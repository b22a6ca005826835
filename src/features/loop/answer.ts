/** What an answer answers. Once it is stored its question is closed, and "the second" alone would mean nothing. */
import type { Day } from '../../core/days.ts'
import { WITHHELD } from '../../document/private.ts'
import type { Journal } from '../../journal/journal.ts'
import { comparable } from '../rules/measure.ts'
import { QUESTION_TAG } from './entries.ts'
import type { FeedbackRecord } from './feedback.ts'
import { findQuestion } from './questions.ts'

/** An option's number or letter that stands alone or before a remark: not the 2 of "2 hours" or "2.5". */
const MARK = /^(?:option |#|\(|选项?|第)?([12ab一二])[个项]?(?:$|[).,:;!、。](?!\d)| [-–—])/
const ORDINAL = /^(?:the )?(first|second|former|latter)(?: one| option)?(?:$|[.,:;!]| [-–—])/
const FIRST = ['1', 'a', '一', 'first', 'former']

const plain = (text: string) => comparable(text).replace(/[.!。]+$/, '')

/** Only where the answer plainly names one; anything else is for the agent to read. */
export function pickedIn(answer: string, candidates: string[]): string | undefined {
  const opening = plain(answer.replace(QUESTION_TAG, '').trim().split('\n')[0] ?? '')
  if (opening === WITHHELD) return undefined
  const named = candidates.filter(
    (each) => opening.startsWith(plain(each)) && /^(?:$|[.,:;!、。]| [-–—])/.test(opening.slice(plain(each).length)),
  )
  if (named.length > 0) return named.toSorted((a, b) => b.length - a.length)[0]
  const mark = (MARK.exec(opening) ?? ORDINAL.exec(opening))?.[1]
  return mark && candidates[FIRST.includes(mark) ? 0 : 1]
}

interface Answer {
  question?: { date: Day; evidence: string; uncertainty: string; candidates: string[]; follow_up?: string }
  picked?: string
}

export function answerOf(folder: Journal, { question_id, text }: FeedbackRecord): Answer {
  const asked = question_id ? findQuestion(folder, question_id) : undefined
  if (!asked) return {}
  const { date, evidence, uncertainty, candidates, follow_up } = asked
  const question = { date, evidence: evidence.text, uncertainty, candidates, follow_up: follow_up?.text }
  return { question, picked: pickedIn(text, candidates) }
}
