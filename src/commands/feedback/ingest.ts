import * as z from 'zod'
import { pendingFeedback } from '../../domain/loop/feedback.ts'
import { ingestNotes } from '../../domain/loop/ingest.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Store new feedback and answers, and list what awaits a decision',
  input: z.strictObject({}),
  examples: ['feedback ingest'],
  run(tx) {
    const ingested = ingestNotes(tx)
    const pending = pendingFeedback(tx).map(({ id }) => id)
    return { ...ingested, pending, scan_ok: ingested.note_errors.length === 0 }
  },
  failure: ({ note_errors }) => note_errors.join('; ') || undefined,
  view: ({ added, unchanged, note_errors, answered, withdrawn, restored, pending }, ui) => [
    ui.header('Feedback', `${added.length} new`, `${unchanged} unchanged`),
    ui.fields([
      ['Answered', answered.join(', ')],
      ['Withdrawn', withdrawn.join(', ')],
      ['Restored', restored.join(', ')],
    ]),
    note_errors.map(ui.failed),
    pending.length === 0
      ? ui.done('Nothing awaits a decision')
      : ui.command('etrace feedback list --pending', `Awaiting a decision: ${pending.length}`),
  ],
})
