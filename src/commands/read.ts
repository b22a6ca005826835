import * as z from 'zod'
import { type Day, longDay } from '../core/days.ts'
import { acrossFields, listWindow, Text } from '../core/fields.ts'
import { counted } from '../core/wording.ts'
import { journalText } from '../document/words.ts'
import { withTypedRatings } from '../features/ratings/typed.ts'
import { writingDays, writingOf } from '../features/ratings/writing.ts'
import { moodOn, moodsOf } from '../features/review/measures.ts'
import { namedPeriod, PeriodName, windowOf } from '../features/review/period.ts'
import { hasTrackers } from '../features/search/finders.ts'
import { textsIn } from '../features/search/texts.ts'
import type { Journal } from '../journal/journal.ts'
import { moodText } from '../views/review-pixels.ts'
import { wordsView } from '../views/words.ts'
import { query } from './declaration.ts'

const DEFAULT_DAYS = 7

const taggedDays = (folder: Journal, tags: string[], from?: Day, to?: Day): Day[] =>
  [...textsIn(folder, false, from, to)].flatMap((year) => year.filter(hasTrackers(tags)).map(({ date }) => date)).sort()

/** A year, a month or a week stands for all its days, and a date for that one. */
function daysNamed({ clock }: Journal, name: string) {
  if (/^\d{4}(-\d\d|-W\d\d)?$/.test(name)) return namedPeriod(clock, name)
  return { from: clock.day(name), to: clock.day(name) }
}

export default query({
  summary: 'Read whole entries in a row, oldest first, through your pager',
  access: 'shell',
  input: z
    .strictObject({
      period: PeriodName.optional().describe('A year, a month, a week or a day, such as 2026-03'),
      from: listWindow.from,
      to: listWindow.to,
      last: z
        .int()
        .min(1)
        .optional()
        .describe(`Only the last so many written days (${DEFAULT_DAYS} if nothing is given)`),
      tag: z.array(Text).optional().describe('Only days with this tracker, such as run or @robin'),
    })
    .check(
      acrossFields(({ period, from, to }, report) => {
        if (period !== undefined && (from ?? to) !== undefined)
          report('period', 'give it, or --from and --to, not both')
      }),
    ),
  positionals: ['period'],
  aliases: { date: 'period', limit: 'last' },
  paged: true,
  examples: ['read --last 7', 'read --from 2026-03-01', 'read --tag run'],
  run(folder, { period, tag, ...given }) {
    const { from, to } = period ? daysNamed(folder, period) : windowOf(folder.clock, given)
    const last = given.last ?? ((from ?? tag) ? undefined : DEFAULT_DAYS)
    const written: { date: Day; text: string }[] = []
    for (const date of (tag ? taggedDays(folder, tag, from, to) : writingDays(folder, from, to)).reverse()) {
      const note = writingOf(folder, date)
      const text = note && journalText(note)
      if (text && written.push({ date, text }) === last) break
    }
    const [first = folder.clock.today, end = first] = [written.at(-1)?.date, written[0]?.date]
    const moods = moodsOf(withTypedRatings(folder, first, end), first, end)
    return {
      from: from ?? null,
      to: to ?? null,
      entries: written
        .reverse()
        .map(({ date, text }) => ({ date, path: folder.notePath(date), mood: moodOn(moods, date), text })),
    }
  },
  view: ({ entries }, ui) => [
    entries.map(({ date, mood, text }) => [
      ui.header(longDay(date), mood && moodText(mood, ui)),
      wordsView(text, ui),
      '',
    ]),
    ui.remark(
      entries.length > 0 ? counted(entries.length, 'day') : 'No written day matches. "etrace list" shows the month.',
    ),
  ],
})
