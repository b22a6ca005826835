import * as z from 'zod'
import { acrossFields, isObject, Text, Timestamp, within } from '../../core/fields.ts'
import { G_TARGETS } from '../../features/g/g.ts'
import { isRelayedGFeedback } from '../../features/g/g-feedback-source.ts'
import { addGFeedback } from '../../features/g/g-submit.ts'
import { mutation } from '../declaration.ts'

const Targets = z.strictObject(Object.fromEntries(G_TARGETS.map((target) => [target, within(0, 10).optional()])))

export default mutation({
  summary: 'Store what the person says that a prediction should have been',
  access: 'agent',
  input: z
    .strictObject({
      prediction_id: Text.describe('The prediction that they saw'),
      targets: Targets.nullish().describe('The numbers that they gave, for any items and for B, E or G'),
      text: z.string().nullish().describe('Their words, which are kept but never turned into a number'),
      expressed_at: Timestamp.nullish().describe('When they said it, with an offset; now by default'),
    })
    .check(
      acrossFields(({ targets, text }, report) => {
        const noTargets = isObject(targets) ? Object.keys(targets).length === 0 : !targets
        if (noTargets && !(typeof text === 'string' && text.trim())) report('targets', 'give at least one, or a text')
      }),
    ),
  file: { json: true },
  examples: ['g feedback feedback.json'],
  exampleFile: { prediction_id: 'P-20260314-1', targets: { B1: 8 }, text: 'I slept better than that.' },
  run(tx, input) {
    const feedback = addGFeedback(tx, input)
    return { feedback, relayed: isRelayedGFeedback(feedback) }
  },
  view({ feedback: { id, prediction_id, targets, text }, relayed }, ui) {
    const numbers = Object.entries(targets).map(([target, value]) => `${target} ${value}`)
    return [
      ui.done(`Stored ${id}, on ${prediction_id}`),
      numbers.length > 0 ? ui.text(numbers.join(', ')) : ui.remark('It gives no number, so calibration is unchanged.'),
      relayed && ui.remark('The agent reports this; etrace does not have it from you.'),
      text && ui.quote(text, relayed ? 'ai' : 'person'),
    ]
  },
})
