import * as z from 'zod'
import { listWindow } from '../../core/fields.ts'
import { feedbackBetween, feedbackLog, feedbackStates, pendingIds } from '../../features/loop/feedback.ts'
import { isRelayedId } from '../../features/loop/relayed.ts'
import { newestRows } from '../../journal/log-rows.ts'
import { query } from '../declaration.ts'

export default query({
  summary: 'List your feedback and answers, oldest first',
  access: 'agent',
  input: z.strictObject({
    pending: z.boolean().optional().describe('Only what awaits a decision'),
    all: z.boolean().optional().describe('Also earlier wordings, and what was withdrawn'),
    ...listWindow,
  }),
  examples: ['feedback list --limit 5', 'feedback list --pending'],
  run(folder, { pending, all, ...window }) {
    const [states, waiting] = [feedbackStates(folder), new Set(pendingIds(folder))]
    const rows = newestRows(folder, feedbackLog, window, (from, to) =>
      feedbackBetween(folder, from, to)
        .map((record) => ({ ...record, state: states.get(record.id), pending: waiting.has(record.id) }))
        .filter((row) => (pending ? row.pending : all || row.state === 'current')),
    )
    return { feedback: rows }
  },
  view: ({ feedback }, ui) => [
    ui.header('Feedback', `${feedback.length || 'none'} listed`),
    feedback.length === 0 && ui.command('etrace feedback add', 'To correct the agent:'),
    feedback.map(({ id, refers_to_date, source, text, state, pending }) => {
      const settled =
        state === 'current' ? ui.good('decided') : ui.dim(state === 'superseded' ? 'reworded' : 'withdrawn')
      const facts = [
        refers_to_date,
        source === 'email' && 'by mail',
        isRelayedId(id) && 'relayed by the agent',
        pending ? ui.caution('awaits a decision') : settled,
      ]
      return [
        '',
        ui.text(facts.filter(Boolean).join(' · ')),
        ui.quote(text, isRelayedId(id) ? 'ai' : 'person'),
        ui.remark(id),
      ]
    }),
  ],
})
