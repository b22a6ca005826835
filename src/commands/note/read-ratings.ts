import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { DateArgument } from '../../core/fields.ts'
import { ratingProblems, readRatings } from '../../features/ratings/ratings.ts'
import { ratingChanges } from '../../views/ratings.ts'
import { mutation } from '../declaration.ts'

const MOST_PROBLEMS = 50

export default mutation({
  summary: 'Store what you filled into the mood and G tables of a note, as self-reports',
  access: 'agent',
  input: z.strictObject({ date: DateArgument.optional() }),
  positionals: ['date'],
  examples: ['note read-ratings', 'note read-ratings yesterday'],
  run(tx, input) {
    const date = tx.clock.day(input.date)
    const note = tx.whole.note(date)
    const { pad, g } = readRatings(tx, date)
    // Redrawing the block above the tables has moved them, and a line must be where the person will find it.
    const problems = ratingProblems(tx, date)
    const hidesCells = problems.length > 0 && tx.note(date) !== tx.whole.note(date)
    return {
      date,
      note: note ? tx.absolute(tx.notePath(date, 'user:pad-self')) : null,
      pad,
      g,
      problems: problems.slice(0, MOST_PROBLEMS).map(({ line, message }) => ({
        line: tx.placeOf(date, line).line,
        message: hidesCells ? message.replace(/".*"/s, 'the cell') : message,
      })),
    }
  },
  view({ date, note, pad, g, problems }, ui) {
    const changes = ratingChanges({ pad, g })
    return [
      ui.header('Ratings', longDay(date)),
      changes.length > 0
        ? changes.map(ui.done)
        : ui.remark(note ? 'Nothing new in the tables.' : 'This day has no note.'),
      problems.map(({ line, message }) => ui.warning(`line ${line}: ${message}`)),
      problems.length > 0 && ui.command(`etrace note -e ${date}`, 'To mend it:'),
    ]
  },
})
