import * as z from 'zod'
import { DateArgument } from '../core/fields.ts'
import { ensureNote } from '../journal/write.ts'
import { mutation } from './declaration.ts'

export default mutation({
  summary: "Say where a day's note is, making it if need be; -e opens it in your editor",
  access: 'agent',
  input: z.strictObject({
    date: DateArgument.optional(),
    edit: z.boolean().default(false).describe('Open it in $VISUAL or $EDITOR'),
  }),
  aliases: { e: 'edit' },
  examples: ['note', 'note yesterday'],
  run(tx, { date }) {
    const day = tx.clock.day(date)
    return { note: tx.absolute(tx.notePath(day)), date: day, created: ensureNote(tx, day) }
  },
  async after(context, result, { edit }) {
    if (edit) (await import('../adapters/editor.ts')).openInEditor(result.note, context.env)
    return result
  },
  view: ({ note, date, created }, ui) => [
    ui.done(`${created ? 'Made the note for' : 'The note for'} ${date}`),
    ui.text(ui.path(note)),
    ui.remark('"etrace note -e" opens it, "etrace note add" adds a line, "etrace note show" reads it.'),
  ],
})
