import * as z from 'zod'
import { listWindow } from '../../core/fields.ts'
import { decisionLog, decisionsBetween } from '../../features/loop/decisions.ts'
import { newestRows } from '../../journal/log-rows.ts'
import { decisionLines } from '../../views/decision.ts'
import { query } from '../declaration.ts'

export default query({
  summary: 'List the decisions about your feedback, oldest first',
  access: 'agent',
  input: z.strictObject(listWindow),
  examples: ['decision list --limit 5'],
  run: (folder, window) => ({
    decisions: newestRows(folder, decisionLog, window, (from, to) => decisionsBetween(folder, from, to)),
  }),
  view: ({ decisions }, ui) => [
    ui.header('Decisions', `${decisions.length || 'none'} listed`),
    decisions.map((decision) => ['', decisionLines(decision, ui)]),
  ],
})
