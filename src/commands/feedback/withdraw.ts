import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { withdrawFeedback } from '../../features/loop/relay.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Take back feedback that is in no note, and end the rules made from it',
  access: 'owner',
  input: z.strictObject({ id: Text.describe('The feedback, as feedback list shows it') }),
  positionals: ['id'],
  examples: ['feedback withdraw RELAYED-20260315-1'],
  run: (tx, { id }) => withdrawFeedback(tx, id),
  view: ({ withdrawn, retired }, ui) => [
    ui.done(`Withdrew ${withdrawn}`),
    retired.map((id) => ui.done(`Retired the rule ${id}`)),
  ],
})
