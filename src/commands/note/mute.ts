import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { DateArgument } from '../../core/fields.ts'
import { setMuted } from '../../features/care/quiet-days.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Keep a day out of "On this day", and of all else that you did not ask for',
  access: 'owner',
  input: z.strictObject({ date: DateArgument, undo: z.boolean().optional().describe('Let it be shown again') }),
  positionals: ['date'],
  examples: ['note mute yesterday', 'note mute yesterday --undo'],
  run(tx, input) {
    const [date, muted] = [tx.clock.day(input.date), !input.undo]
    return { date, muted, changed: setMuted(tx, date, muted) }
  },
  view: ({ date, muted }, ui) => [
    ui.done(`${longDay(date)} is ${muted ? 'muted' : 'not muted'}`),
    muted && ui.remark('It shows only when you ask for it. The note is unchanged.'),
  ],
})
