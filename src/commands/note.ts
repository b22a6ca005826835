import * as z from 'zod'
import { DateArgument } from '../core/fields.ts'
import type { RatingsRead } from '../features/ratings/ratings.ts'
import { openDay } from '../journal/write.ts'
import { ratingChanges } from '../views/ratings.ts'
import { mutation } from './declaration.ts'

export default mutation({
  summary: "Say where a day's note is, making it if need be; -e opens it in your editor",
  access: 'agent',
  fieldAccess: { edit: 'owner' },
  input: z.strictObject({
    date: DateArgument.optional(),
    edit: z.boolean().default(false).describe('Open it in $VISUAL or $EDITOR'),
  }),
  aliases: { e: 'edit' },
  examples: ['note', 'note yesterday'],
  run(tx, { date }) {
    const day = tx.clock.day(date)
    const { path, created } = openDay(tx, day)
    const result = { note: tx.absolute(path), date: day, created }
    return result as typeof result & { ratings?: RatingsRead }
  },
  async after(context, result, { edit }) {
    if (!edit) return result
    const { editNote } = await import('../services/edit-note.ts')
    const { ratingProblems, readRatings, warnOfUnreadRatings } = await import('../features/ratings/ratings.ts')
    editNote(context, result.date, result.note)
    return context.mutate((tx) => {
      const ratings = readRatings(tx, result.date)
      const problems = ratingProblems(tx, result.date)
      if (tx.audience !== 'owner') warnOfUnreadRatings(tx, result.date)
      else
        for (const { line, message } of problems)
          tx.warn(`${tx.placeOf(result.date, line).path}: line ${tx.placeOf(result.date, line).line}: ${message}`)
      return { ...result, ratings }
    })
  },
  view: ({ note, date, created, ratings }, ui) => [
    ui.done(`${created ? 'Made the note for' : 'The note for'} ${date}`),
    ui.text(ui.path(note)),
    ratings && ratingChanges(ratings).map(ui.done),
    ui.remark('"etrace note -e" opens it, "etrace note add" adds a line, "etrace note show" reads it.'),
  ],
})
