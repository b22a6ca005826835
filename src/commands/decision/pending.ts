import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { markPending } from '../../features/loop/decisions.ts'
import { normalId } from '../../features/loop/question-fields.ts'
import { decisionLines } from '../../views/decision.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Say why a decision cannot be applied yet, so that audits hold it open',
  access: 'agent',
  input: z.strictObject({
    id: Text.overwrite(normalId).describe('The decision, such as D-20260302-1'),
    reason: Text.describe('What it is waiting for'),
  }),
  positionals: ['id'],
  examples: ['decision pending D-20260221-1 --reason "applies to quiet days only"'],
  run: (tx, { id, reason }) => ({ decision: markPending(tx, id, reason) }),
  view: ({ decision }, ui) => [ui.done('Audits will hold it open until it is applied'), decisionLines(decision, ui)],
})
