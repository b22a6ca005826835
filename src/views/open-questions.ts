/** The open questions in brief, for the home screen and a day's view. */

import type { Day } from '../core/days.ts'
import { quotesQuietDay } from '../features/care/quiet-days.ts'
import { openQuestions } from '../features/loop/questions.ts'
import type { Journal } from '../journal/journal.ts'
import type { Ui, View } from '../terminal/ui.ts'

const SHOWN = 3

/** Those that were open by a day. */
export const questionsInBrief = (folder: Journal, day: Day) =>
  openQuestions(folder)
    .filter((question) => question.date <= day && !quotesQuietDay(folder, question))
    .map(({ id, date, uncertainty, candidates, evidence }) => ({
      id,
      date,
      uncertainty,
      candidates,
      evidence: evidence.text,
    }))

export const questionsView = (questions: ReturnType<typeof questionsInBrief>, ui: Ui): View =>
  questions.length > 0 && [
    ui.section(questions.length === 1 ? 'A question for you' : `${questions.length} questions for you`),
    questions
      .slice(-SHOWN)
      .map(({ id, uncertainty, candidates }) => [
        ui.quote(uncertainty, 'ai'),
        ui.quote(ui.dim(candidates.join('  or  ')), 'ai'),
        ui.command(`etrace question answer ${id}`),
      ]),
    questions.length > SHOWN && ui.command('etrace question list', 'The older ones'),
  ]
