import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { DateArgument } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { blockText, isAiBlock, type Note, normalText } from '../../document/note.ts'
import { journalText, personsPassages } from '../../document/words.ts'
import { goalsDue } from '../../features/memory/relevant.ts'
import { withRatingsOf } from '../../features/ratings/typed.ts'
import { writingOf } from '../../features/ratings/writing.ts'
import { onThisDay } from '../../features/review/on-this-day.ts'
import { trackedOn } from '../../features/trackers/trackers.ts'
import { describeTracker } from '../../features/trackers/wording.ts'
import { warnOfNoteCopies } from '../../journal/copies.ts'
import type { Journal } from '../../journal/journal.ts'
import { gDay, gDayView } from '../../views/g-day.ts'
import { goalsDueView } from '../../views/memory.ts'
import { padDay, padDayView } from '../../views/mood-day.ts'
import { questionsInBrief, questionsView } from '../../views/open-questions.ts'
import { wordsView } from '../../views/words.ts'
import { xpDay, xpDayView } from '../../views/xp-day.ts'
import { query } from '../declaration.ts'

/** The view draws these from their records, so their Markdown would only say it again. */
const SHOWN_ELSEWHERE = ['headline', 'questions', 'pad', 'xp', 'g', 'narrative']

function texts(folder: Journal, path: string, note: Note | undefined) {
  if (!note) return { journal: '', feedback: '', ai: {} as Record<string, string> }
  for (const { line, message } of note.problems) folder.warn(`${path} line ${line}: ${message}`)
  const written = note.blocks.filter(isAiBlock).map(({ key }) => [key.slice(3), blockText(note, key)] as const)
  return {
    journal: journalText(note),
    feedback: normalText(personsPassages(note).find(({ block }) => block === 'user:feedback')?.text ?? ''),
    ai: Object.fromEntries(written.filter(([, text]) => text !== '')),
  }
}

export default query({
  summary: "Read a day: your words, the AI's blocks marked as such, mood, XP and G",
  access: 'agent',
  input: z.strictObject({ date: DateArgument.optional() }),
  examples: ['note show', 'note show yesterday'],
  run(folder, input) {
    const date = folder.clock.day(input.date)
    const [note, path] = [writingOf(folder, date), folder.notePath(date)]
    const rated = withRatingsOf(folder, date)
    warnOfNoteCopies(folder, date)
    return {
      date,
      note: folder.absolute(path),
      exists: folder.note(date) !== undefined,
      ...texts(folder, path, note),
      trackers: trackedOn(folder, date).trackers,
      pad: padDay(rated, date),
      xp: xpDay(folder, date),
      g: gDay(rated, date),
      open_questions: questionsInBrief(folder, date),
      goals_due: date === folder.clock.today ? goalsDue(folder, date) : [],
      on_this_day: onThisDay(folder, date),
    }
  },
  view({ date, exists, journal, feedback, ai, trackers, pad, xp, g, open_questions, goals_due, on_this_day }, ui) {
    const aiText = (title: string, text?: string) =>
      text && [ui.section(`${title} ${ui.dim('· by the AI')}`), ui.quote(text, 'ai')]
    return [
      ui.header(longDay(date)),
      ai.headline && ui.quote(`${ai.headline} ${ui.dim('· AI')}`, 'ai'),
      ui.section('Your words'),
      journal
        ? wordsView(journal, ui)
        : ui.command(
            `etrace note add --date ${date}`,
            exists ? 'Nothing is written yet.' : 'There is no note for this day.',
          ),
      trackers.length > 0 && ui.remark(trackers.map(describeTracker).join(' · ')),
      feedback !== '' && [ui.section('Your feedback'), ui.quote(feedback)],
      pad && [ui.section('Mood'), padDayView(pad, ui, { shown: journal })],
      (xp || ai.xp) && [
        ui.section(`Growth ${ui.dim('· by the AI')}`),
        xp && xpDayView(xp, ui, { parts: false }),
        ai.xp && ui.quote(ai.xp, 'ai'),
      ],
      g && [ui.section('Stability and exploration'), gDayView(g, ui, { parts: false })],
      aiText('The day retold', ai.narrative),
      Object.entries(ai).map(
        ([name, text]) =>
          !SHOWN_ELSEWHERE.includes(name) &&
          aiText(
            name.replace(/^./, (first) => first.toUpperCase()),
            text,
          ),
      ),
      goalsDueView(goals_due, date, ui),
      questionsView(open_questions, ui),
      on_this_day.length > 0 && ui.section('On this day'),
      on_this_day.map(({ years_ago, excerpt }) =>
        ui.quote(`${ui.dim(`${counted(years_ago, 'year')} ago`)} ${excerpt}`),
      ),
    ]
  },
})
