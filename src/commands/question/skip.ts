import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { QuestionId } from '../../features/loop/question-fields.ts'
import { advanceQuestion } from '../../features/loop/questions.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Close a question without answering it',
  access: 'agent',
  input: z.strictObject({ id: QuestionId, reason: Text.optional().describe('Why it needs no answer') }),
  positionals: ['id'],
  freeText: 'reason',
  examples: ['question skip Q-20260315-1 --reason "no longer matters"'],
  run: (tx, { id, reason = null }) => ({ question: advanceQuestion(tx, id, 'skipped', { reason }) }),
  view: ({ question }, ui) => ui.done(`Skipped ${question.id}: ${question.uncertainty}`),
})
