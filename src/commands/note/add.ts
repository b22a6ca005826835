import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { ClockTime, DateArgument, Text } from '../../core/fields.ts'
import { trackedOn } from '../../features/trackers/trackers.ts'
import { describeTracker } from '../../features/trackers/wording.ts'
import { addJournalLine } from '../../journal/add-line.ts'
import { unreadView } from '../../views/unread.ts'
import { wordsView } from '../../views/words.ts'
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
  access: 'owner',
  input: z.strictObject({
    text: Text.describe('Your words; quote them if they hold # or $; - reads stdin'),
    date: DateArgument.optional(),
    at: ClockTime.optional().describe('The time to show, HH:MM; by default now'),
  }),
  freeText: 'text',
  personsText: 'inserts',
  examples: ['note add "Walked to the lake with @robin #walk"', 'note add Slept badly --date yesterday --at 07:15'],
  async ask({ text }, terminal) {
    if (text !== undefined && text !== '-') return {}
    return { text: terminal.interactive ? await terminal.askText('What happened?') : await terminal.readAll() }
  },
  run(tx, { text, date, at }) {
    const [day, time] = [tx.clock.day(date), at ?? tx.clock.time]
    const created = !tx.note(day)
    const { line, ...place } = addJournalLine(tx, day, timedLine(time, text))
    const stored = line.slice('- 00:00 '.length).replaceAll('\n  ', '\n')
    return {
      note: tx.absolute(tx.notePath(day)),
      date: day,
      time,
      text: stored,
      line,
      created,
      ...place,
      ...trackedOn(tx, day, line),
    }
  },
  view: ({ date, line, trackers, unread, private: isPrivate }, ui) => [
    ui.done(`Added to ${longDay(date)}`),
    wordsView(line, ui),
    isPrivate && ui.remark('Private: no agent will read it.'),
    trackers.length > 0 && ui.remark(`Tracked: ${trackers.map(describeTracker).join(' · ')}`),
    unreadView(unread, ui, 3),
  ],
})
