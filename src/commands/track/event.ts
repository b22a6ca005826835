import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { DateArgument, Text } from '../../core/fields.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import { eventLog, eventsOf } from '../../features/trackers/events.ts'
import { nextId } from '../../journal/ids.ts'
import { mutation } from '../declaration.ts'

const LONGEST = 200

export default mutation({
  summary: 'Mark a day on your charts, such as the start of a therapy',
  access: 'owner',
  input: z.strictObject({
    text: Text.max(LONGEST, `must have at most ${LONGEST} characters; put more into "etrace note add"`).describe(
      'What happened, in a few words',
    ),
    date: DateArgument.optional(),
    remove: z.boolean().optional().describe('Take the mark with these words back'),
  }),
  freeText: 'text',
  examples: ['track event "started therapy"', 'track event moved house --date 2026-02-01'],
  run(tx, given) {
    const [date, text] = [tx.clock.day(given.date), given.text.trim()]
    const known = eventsOf(tx.whole, date, date).find((event) => event.text === text)
    if (given.remove) {
      if (!known)
        throw new EtraceError(
          'not_found',
          `text: ${date} has no event ${JSON.stringify(text)}`,
          'run "etrace track list" for each one\'s words and --date',
        )
      tx.append(eventLog, { id: `${known.id}:removed`, date, removes: known.id })
    }
    const event = known ?? { id: nextId(tx.whole, eventLog, 'EV', date), date, text }
    if (!known) tx.append(eventLog, event)
    return { ...event, private: hasPrivateTag(text), removed: given.remove ?? false }
  },
  view: ({ date, text, private: isPrivate, removed }, ui) =>
    removed
      ? ui.done(`Took the mark off ${longDay(date)}: ${text}`)
      : [
          ui.done(`Marked ${longDay(date)}: ${text}`),
          isPrivate && ui.remark('Private: no agent will read it.'),
          ui.command(`etrace track compare mood --since ${date}`, 'After some weeks, compare before and after'),
        ],
})
