import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { DateArgument } from '../../core/fields.ts'
import { openDay } from '../../journal/write.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: "Make a day's note from the template",
  access: 'agent',
  input: z.strictObject({ date: DateArgument.optional() }),
  examples: ['note new tomorrow'],
  run(tx, { date }) {
    const day = tx.clock.day(date)
    const { path, created } = openDay(tx, day)
    if (!created)
      throw new EtraceError('conflict', `date: ${day} has a note already`, `read it with "etrace note show ${day}"`)
    return { note: tx.absolute(path), date: day }
  },
  view: ({ note }, ui) => ui.done(`Made ${ui.path(note)}`),
})
