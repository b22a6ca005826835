import * as z from 'zod'
import { DateArgument, Text } from '../../domain/fields.ts'
import { sendToNote } from '../../domain/loop/outreach.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: "Put the open questions and new decisions into the day's note",
  input: z.strictObject({
    scan: z.enum(['ok', 'failed']).describe('Whether the notes and feedback could all be read'),
    date: DateArgument.optional(),
    kind: z.enum(['questions', 'report']).default('questions').describe("Sets a mail's subject"),
    decision: z
      .array(Text)
      .optional()
      .describe('A decision to report; by default those not reported on an earlier day'),
    summary: z.string().optional().describe('A few words to go above the decisions'),
  }),
  examples: ['outreach send --scan ok', 'outreach send --scan ok --kind report --summary "Headlines are shorter now."'],
  run(tx, { scan, date, decision, summary }) {
    const day = tx.clock.day(date)
    const { recorded, notification } = sendToNote(tx, {
      date: day,
      scan,
      decisions: decision,
      summary: summary?.trim(),
    })
    const { id, question_ids = [], decision_ids = [] } = notification
    return { note: { path: tx.absolute(tx.notePath(day)), recorded, notification: id, question_ids, decision_ids } }
  },
  view: ({ note }, ui) => [
    ui.done(`${note.recorded ? 'Written into' : 'Already in'} ${ui.path(note.path)}`),
    ui.fields([
      ['Questions', note.question_ids.join(', ') || 'none open'],
      ['Decisions', note.decision_ids.join(', ')],
    ]),
  ],
})
