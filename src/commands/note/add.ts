import * as z from 'zod'
import { datedLine } from '../../core/dated-line.ts'
import { longDay } from '../../core/days.ts'
import { ClockTime, DateArgument, Text } from '../../core/fields.ts'
import { careFor } from '../../features/care/offer.ts'
import { trackedOn } from '../../features/trackers/trackers.ts'
import { describeTracker } from '../../features/trackers/wording.ts'
import { addJournalLine, tagged, timedLine } from '../../journal/add-line.ts'
import { attach } from '../../services/attach.ts'
import { rememberEntry } from '../../services/last-said.ts'
import { resolvePath } from '../../store/settings/locate.ts'
import { careView } from '../../views/care.ts'
import { unreadView } from '../../views/unread.ts'
import { wordsView } from '../../views/words.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: 'Add a timed line to your journal. With no TEXT it asks, or reads stdin',
  access: 'owner',
  input: z.strictObject({
    text: Text.describe('Your words; quote them if they hold # or $; - reads stdin. "yesterday: ..." dates them'),
    date: DateArgument.optional(),
    at: ClockTime.optional().describe('The time to show, HH:MM; by default now. The line goes in time order'),
    private: z.boolean().optional().describe('Tag it #private, so that no agent reads it'),
    attach: z.array(Text).optional().describe('Copy this file into the journal, and link to it'),
  }),
  freeText: 'text',
  namesItsZone: true,
  personsText: 'inserts',
  examples: ['note add "Walked to the lake with @robin #walk"', 'note add Slept badly --date yesterday --at 07:15'],
  async ask(input, terminal, { cwd, env }) {
    const files = input.attach && { attach: input.attach.map((file) => resolvePath(file, cwd, env)) }
    if (input.text !== undefined) return { ...files }
    return {
      ...files,
      text: terminal.interactive ? await terminal.askText('What happened?') : await terminal.readAll(),
    }
  },
  run(tx, input) {
    const dated = input.date === undefined ? datedLine(input.text) : undefined
    const at = input.at ?? dated?.at
    const [day, time] = [tx.clock.day(input.date ?? dated?.date), at ?? tx.clock.time]
    const attached = (input.attach ?? []).map((file) => attach(tx, day, file))
    const words = dated?.text ?? input.text
    const linked = attached.reduce(
      (text, { link }) => `${text.trimEnd()}${text.includes('\n') ? '\n' : ' '}${link}`,
      words,
    )
    if (words.includes('\ufffd')) tx.warn('some of the text was not UTF-8, and stands as \ufffd')
    const created = !tx.whole.note(day)
    const { line, ...place } = addJournalLine(
      tx,
      day,
      timedLine(time, input.private ? tagged(linked) : linked),
      at !== undefined,
    )
    const stored = line.slice('- 00:00 '.length).replaceAll('\n  ', '\n')
    return {
      note: tx.absolute(tx.notePath(day)),
      date: day,
      time,
      text: stored,
      line,
      created,
      ...place,
      ...(input.attach && { attachments: attached.map(({ path }) => path) }),
      ...trackedOn(tx, day, line),
      ...careFor(tx, words),
    }
  },
  async after(context, result) {
    rememberEntry(context, result)
    return result
  },
  view: ({ date, line, trackers, unread, private: isPrivate, care }, ui) => [
    ui.done(`Added to ${longDay(date)}`),
    wordsView(line, ui),
    isPrivate && ui.remark('Private: no agent will read it.'),
    trackers.length > 0 && ui.remark(`Tracked: ${trackers.map(describeTracker).join(' · ')}`),
    unreadView(unread, ui, 3),
    careView(care, ui),
  ],
})
