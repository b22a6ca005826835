import * as z from 'zod'
import { FIRST_DAY, LAST_DAY, WEEKDAY_NAMES, weekday } from '../../core/days.ts'
import { acrossFields, listWindow } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { blockText, type Note } from '../../document/note.ts'
import { journalText } from '../../document/words.ts'
import { withTypedRatings } from '../../features/ratings/typed.ts'
import { writingDays, writingDigests } from '../../features/ratings/writing.ts'
import { moodOn, moodsOf } from '../../features/review/measures.ts'
import { excerptOf, wordCount } from '../../features/review/on-this-day.ts'
import { namedPeriod, PeriodName, periodTitle, windowOf } from '../../features/review/period.ts'
import { trackersByDay } from '../../features/trackers/trackers.ts'
import { calendar, moodKey, moodText } from '../../views/review-pixels.ts'
import { query } from '../declaration.ts'

const NOTES_IN_REVISION = 31
const MOST_DAYS_BY_MONTH = 1500

const inBrief = {
  name: 'listed',
  ai: true,
  digest(note: Note, hasMark: boolean) {
    const text = journalText(note)
    return {
      words: wordCount(text),
      excerpt: excerptOf(text),
      headline: blockText(note, 'ai:headline') || null,
      hasMark,
    }
  },
}

export default query({
  summary: 'List the notes of a month, with its calendar',
  access: 'agent',
  input: z
    .strictObject({
      month: PeriodName.optional().describe('2026-03, or a day in it; also a year or a week (default: this month)'),
      ...listWindow,
    })
    .check(
      acrossFields(({ month, from, to }, report) => {
        if (month !== undefined && (from ?? to) !== undefined) report('month', 'give it, or --from and --to, not both')
      }),
    ),
  positionals: ['month'],
  aliases: { date: 'month' },
  examples: ['note list', 'note list 2026-02', 'note list --limit 7'],
  run(folder, { month, limit, ...given }) {
    const isOpen = month === undefined && (given.from ?? given.to ?? limit) !== undefined
    const period = isOpen ? undefined : namedPeriod(folder.clock, month)
    const { from, to } = period ?? windowOf(folder.clock, given)
    const all = writingDays(folder, from, to)
    const days = all.slice(limit ? -limit : 0)
    const [first, last] = [period?.from ?? days[0] ?? LAST_DAY, period?.to ?? days.at(-1) ?? FIRST_DAY]
    const moods = moodsOf(withTypedRatings(folder, first, last), first, last)
    const trackersOn = trackersByDay(folder, days[0] ?? LAST_DAY, days.at(-1) ?? LAST_DAY)
    const briefs =
      days.length > 0
        ? [...writingDigests(folder, { ...inBrief, monthly: days.length < MOST_DAYS_BY_MONTH }, days[0], days.at(-1))]
            .flat()
            .reverse()
        : []
    const notes = briefs.map(([date, { hasMark, ...brief }], at) => {
      // Reading a note counts what is withheld of it, and puts it into the revision.
      const isRead = hasMark || at >= briefs.length - NOTES_IN_REVISION
      const withheld = isRead && folder.note(date) !== folder.whole.note(date)
      return {
        date,
        path: folder.notePath(date),
        ...brief,
        mood: moodOn(moods, date),
        trackers: trackersOn(date),
        withheld,
      }
    })
    const byDate = new Map(notes.map((note) => [note.date, note]))
    const marked = [...new Set([...all, ...moods.reported.keys(), ...moods.estimated.keys()])].sort()
    const dayOf = (date: string) => ({
      date,
      written: byDate.has(date) ? byDate.get(date)?.words !== 0 : all.includes(date),
      mood: moodOn(moods, date),
    })
    return {
      title: period ? periodTitle(period) : 'Notes',
      from: from ?? null,
      to: to ?? null,
      today: folder.clock.today,
      total: all.length,
      notes,
      calendar: period?.kind === 'month' ? marked.map(dayOf) : null,
    }
  },
  view({ title, from, today, total, notes, calendar: days }, ui) {
    const moods = (days ?? notes).flatMap(({ mood }) => mood ?? [])
    const rows = notes.map(({ date, mood, words, excerpt }) => [
      `${WEEKDAY_NAMES[weekday(date)]?.slice(0, 3)} ${days ? date.slice(8) : date}`,
      mood ? moodText(mood, ui) : '',
      String(words),
      excerpt || ui.dim('nothing written'),
    ])
    const unrated = days?.some(({ written, mood }) => written && !mood) ? ['• note, no reading'] : []
    return [
      ui.header(title, notes.length < total ? `the newest ${notes.length} of ${total}` : counted(total, 'note')),
      days && from && ['', calendar(from, days, today, ui)],
      moods.length + unrated.length > 0 && ['', moodKey(moods, ui, ...unrated)],
      '',
      rows.length > 0
        ? ui.table(['Day', 'Mood', { title: 'Words', align: 'right', optional: true }, 'Opening'], rows)
        : ui.command('etrace note add "A line about today"', 'Write one'),
    ]
  },
})
