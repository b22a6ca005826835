import * as z from 'zod'
import { listWindow } from '../../core/fields.ts'
import { QUESTION_STATUSES, questionLog, questionsBetween } from '../../features/loop/questions.ts'
import { newestRows } from '../../journal/log-rows.ts'
import { questionLines } from '../../views/question.ts'
import { query } from '../declaration.ts'

export default query({
  summary: 'List the questions that wait for your answer',
  access: 'agent',
  input: z.strictObject({
    all: z.boolean().optional().describe('Also those that were answered or skipped'),
    status: z.enum(QUESTION_STATUSES).optional().describe('Only those with this status'),
    ...listWindow,
  }),
  examples: ['question list', 'question list --all --limit 5'],
  run(folder, { all, status = all ? undefined : 'open', ...window }) {
    const questions = newestRows(folder, questionLog, window, (from, to) =>
      questionsBetween(folder, from, to).filter((question) => !status || question.status === status),
    )
    return { questions }
  },
  view({ questions }, ui) {
    const open = questions.filter(({ status }) => status === 'open')
    return [
      ui.header(
        'Questions',
        `${open.length || 'none'} open`,
        open.length < questions.length && `${questions.length} listed`,
      ),
      questions.map((question) => ['', questionLines(question, ui)]),
      open[0] && ['', ui.command(`etrace question answer ${open[0].id}`, 'To answer:')],
    ]
  },
})
