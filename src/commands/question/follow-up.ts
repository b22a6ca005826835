import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { Text } from '../../core/fields.ts'
import { refuseAskingOfCrisis } from '../../features/loop/ask.ts'
import { QuestionId } from '../../features/loop/question-fields.ts'
import { advanceQuestion, requireOpenQuestion } from '../../features/loop/questions.ts'
import { questionLines } from '../../views/question.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Add one reminder or clarification to an open question',
  access: 'agent',
  input: z.strictObject({ id: QuestionId, text: Text.describe('Shown below the question from now on') }),
  positionals: ['id'],
  freeText: 'text',
  examples: ['question follow-up Q-20260315-1 "A word or two is enough."'],
  run(tx, { id, text }) {
    if (requireOpenQuestion(tx, id).follow_up)
      throw new EtraceError('conflict', `id: ${id} has had its one follow-up`, 'wait for the answer, or skip it')
    refuseAskingOfCrisis([text])
    return { question: advanceQuestion(tx, id, 'follow_up', { text }) }
  },
  view: ({ question }, ui) => [ui.done('Followed up'), questionLines(question, ui)],
})
