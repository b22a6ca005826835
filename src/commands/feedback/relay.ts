import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { relayFeedback } from '../../features/loop/relay.ts'
import { mutation } from '../declaration.ts'

const LONGEST_TEXT = 2000

export default mutation({
  summary: 'Pass on feedback that the person gave in a chat; it is marked as relayed by the agent',
  access: 'agent',
  input: z.strictObject({
    text: Text.max(LONGEST_TEXT, `must have at most ${LONGEST_TEXT} characters`).describe(
      'Their words, as they said them',
    ),
  }),
  freeText: 'text',
  examples: ['feedback relay "Stop saying journey."'],
  run: (tx, { text }) => relayFeedback(tx, text),
  view: ({ added, feedback }, ui) => [
    ui.done(added ? 'Kept, as relayed by the agent' : 'That was relayed already'),
    ui.quote(feedback.text, 'ai'),
    ui.command(`etrace feedback withdraw ${feedback.id}`, 'The person can take it back:'),
  ],
})
