import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { DateArgument } from '../../core/fields.ts'
import { clearFlags } from '../../features/care/flags.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: "Take back a day's care flag, and the text in its note",
  access: 'owner',
  input: z.strictObject({ date: DateArgument }),
  positionals: ['date'],
  examples: ['care clear yesterday'],
  run(tx, input) {
    const date = tx.clock.day(input.date)
    return { date, cleared: clearFlags(tx, date) }
  },
  view: ({ date, cleared }, ui) =>
    ui.done(`${longDay(date)} ${cleared.length > 0 ? 'is no longer' : 'was not'} flagged`),
})
