import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { pendingFeedback } from '../../features/loop/feedback.ts'
import { ingestNotes, warnOfAbsentNotes } from '../../features/loop/ingest.ts'
import { changedAny, readRatings, warnOfUnreadRatings } from '../../features/ratings/ratings.ts'
import type { SkippedMail } from '../../services/outreach/inbox-state.ts'
import { mutation } from '../declaration.ts'

interface MailHalf {
  email_added?: string[]
  email_entries?: string[]
  email_skipped?: SkippedMail[]
  email_error?: string
}

export default mutation({
  summary: 'Store new feedback, answers and ratings, and list what awaits a decision',
  access: 'agent',
  input: z.strictObject({}),
  examples: ['feedback ingest'],
  run(tx) {
    const changed: Day[] = []
    const ingested = ingestNotes(tx.whole, changed)
    const rated = changed.filter((day) => changedAny(readRatings(tx, day, false)))
    for (const day of new Set([...rated, tx.clock.today])) warnOfUnreadRatings(tx, day)
    const pending = pendingFeedback(tx.whole).map(({ id }) => id)
    warnOfAbsentNotes(tx, pending)
    const result = {
      ...ingested,
      ...(rated.length > 0 && { rated }),
      pending,
      scan_ok: ingested.note_errors.length === 0,
    }
    return result as typeof result & MailHalf
  },
  async after(context, result) {
    if (context.settings.outreach !== 'note+email') return result
    const { collectReplies } = await import('../../services/outreach/replies.ts')
    const { added, answered, entries, skipped, error } = await collectReplies(context)
    return {
      ...result,
      answered: [...result.answered, ...answered],
      pending: added.length > 0 ? context.read(pendingFeedback).map(({ id }) => id) : result.pending,
      scan_ok: result.scan_ok && !error,
      email_added: added,
      email_entries: entries,
      email_skipped: skipped,
      ...(error && { email_error: error }),
    }
  },
  failure: ({ note_errors, email_error }) => note_errors.concat(email_error ?? []).join('; ') || undefined,
  view: (
    { added, unchanged, note_errors, answered, withdrawn, restored, rated, pending, email_added, ...mail },
    ui,
  ) => [
    ui.header(
      'Feedback',
      `${added.length} new`,
      email_added && `${email_added.length} by mail`,
      `${unchanged} unchanged`,
    ),
    ui.fields([
      ['Answered', answered.join(', ')],
      ['Withdrawn', withdrawn.join(', ')],
      ['Restored', restored.join(', ')],
      ['Ratings read', rated?.join(', ') ?? ''],
    ]),
    note_errors.map(ui.failed),
    mail.email_entries?.map((day) => ui.done(`Your reply was added to the journal of ${day}`)),
    mail.email_skipped?.map(({ from, cause }) => ui.warning(`Skipped a mail from ${from ?? 'no address'}: ${cause}`)),
    pending.length === 0
      ? ui.done('Nothing awaits a decision')
      : ui.command('etrace feedback list --pending', `Awaiting a decision: ${pending.length}`),
  ],
})
