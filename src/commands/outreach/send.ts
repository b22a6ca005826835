import * as z from 'zod'
import { DateArgument, Text } from '../../core/fields.ts'
import { composeMailText, sendToNote } from '../../features/loop/outreach.ts'
import type { MailResult } from '../../services/outreach/mail.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: "Put the open questions and new decisions into the day's note, and mail them if mail is on",
  access: 'agent',
  input: z.strictObject({
    scan: z.enum(['ok', 'failed']).describe('Whether the notes and feedback could all be read'),
    date: DateArgument.optional(),
    kind: z.enum(['questions', 'report']).default('questions').describe("Sets a mail's subject"),
    decision: z
      .array(Text)
      .optional()
      .describe('A decision to report; by default those not reported on an earlier day'),
    summary: z.string().optional().describe('A few words to go above the decisions'),
    resend: z.boolean().optional().describe('Mail the text even if it was, or may have been, mailed before'),
  }),
  examples: ['outreach send --scan ok', 'outreach send --scan ok --kind report --summary "Headlines are shorter now."'],
  run(tx, { scan, date, decision, summary }) {
    const day = tx.clock.day(date)
    const { recorded, written, notification } = sendToNote(tx, {
      date: day,
      scan,
      decisions: decision,
      summary: summary?.trim(),
    })
    const { id, question_ids = [], decision_ids = [] } = notification
    const note = {
      path: tx.absolute(tx.notePath(day, 'ai:questions')),
      date: day,
      recorded,
      written: written,
      notification: id,
      question_ids,
      decision_ids,
    }
    return { note } as { note: typeof note; email?: MailResult }
  },
  async after(context, { note }, { scan, kind, decision, summary, resend }) {
    if (context.settings.outreach !== 'note+email') return { note }
    const { sendMail } = await import('../../services/outreach/mail.ts')
    const outreach = { date: note.date, scan, decisions: decision, summary: summary?.trim() }
    const mail = context.read((folder) => composeMailText(folder, outreach))
    return { note, email: await sendMail(context, { ...mail, date: note.date, kind }, resend) }
  },
  failure: ({ email }) => (email && email.status !== 'sent' ? `mail: ${email.reason}` : undefined),
  view: ({ note, email }, ui) => [
    ui.done(
      note.written
        ? `${note.recorded ? 'Written into' : 'Already in'} ${ui.path(note.path)}`
        : 'Nothing to say, so no note was written',
    ),
    email?.status === 'sent' && ui.done(email.recorded ? 'Mailed' : 'Already mailed'),
    ui.fields([
      ['Questions', note.question_ids.join(', ') || 'none open'],
      ['Decisions', note.decision_ids.join(', ')],
    ]),
  ],
})
