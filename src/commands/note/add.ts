import * as z from 'zod'
import { longDay } from '../../domain/days.ts'
import { ClockTime, DateArgument, Text } from '../../domain/fields.ts'
import { addPersonsText } from '../../domain/notes/write.ts'
import { mutation } from '../declaration.ts'

/** Later lines are indented, so that they stay in the same list item. */
const timedLine = (time: string, text: string) =>
  `- ${time} ${text
    .replace(/\r\n?/g, '\n')
    .replace(/^\n+/, '')
    .trimEnd()
    .replace(/\n(?=.)/g, '\n  ')}`

export default mutation({
  summary: 'Add a timed line to your journal. With no TEXT it asks, or reads stdin',
  input: z.strictObject({
    text: Text.describe('Your words; quote them if they hold # or $'),
    date: DateArgument.optional(),
    at: ClockTime.optional().describe('The time to show, HH:MM; by default now'),
  }),
  freeText: 'text',
  personsText: 'inserts',
  examples: ['note add "Walked to the lake with @robin #walk"', 'note add Slept badly --date yesterday --at 07:15'],
  async ask({ text }, terminal) {
    if (text !== undefined) return {}
    return { text: terminal.interactive ? await terminal.ask('What happened?') : await terminal.readAll() }
  },
  run(tx, { text, date, at }) {
    const [day, time] = [tx.clock.day(date), at ?? tx.clock.time]
    const created = !tx.note(day)
    const line = addPersonsText(tx, day, 'user:journal', timedLine(time, text), true)
    return {
      note: tx.absolute(tx.notePath(day)),
      date: day,
      time,
      text: line.slice(8).replaceAll('\n  ', '\n'),
      line,
      created,
    }
  },
  view: ({ date, time, text }, ui) => [ui.done(`Added to ${longDay(date)}`), ui.quote(`${ui.dim(time)} ${text}`)],
})
