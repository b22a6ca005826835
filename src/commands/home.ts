/** What `etrace` alone shows: today at a glance, and what to do next. */
import * as z from 'zod'
import { addDays, eachDay, longDay } from '../core/days.ts'
import { counted } from '../core/wording.ts'
import { blockText } from '../document/note.ts'
import { journalText } from '../document/words.ts'
import { goalsDue } from '../features/memory/relevant.ts'
import { withTypedRatings } from '../features/ratings/typed.ts'
import { writingOf } from '../features/ratings/writing.ts'
import { moodOn, moodsOf } from '../features/review/measures.ts'
import { wordCount } from '../features/review/on-this-day.ts'
import type { Journal } from '../journal/journal.ts'
import { VERSION } from '../package.ts'
import { jobWarnings } from '../services/schedule/health.ts'
import { gDay, gDayView } from '../views/g-day.ts'
import { goalsDueView } from '../views/memory.ts'
import { questionsInBrief, questionsView } from '../views/open-questions.ts'
import { moodCell, moodKey } from '../views/review-pixels.ts'
import { xpDay, xpDayView } from '../views/xp-day.ts'
import { action } from './declaration.ts'

const RECENT_DAYS = 14

function glance(folder: Journal) {
  const { today } = folder.clock
  const [note, first] = [folder.note(today), addDays(today, 1 - RECENT_DAYS)]
  const writing = writingOf(folder, today)
  const rated = withTypedRatings(folder, first, today)
  const moods = moodsOf(rated, first, today)
  // The agent scores a day in the evening, so until then yesterday is the latest.
  const scored = [today, addDays(today, -1)].map((date) => ({ date, xp: xpDay(folder, date), g: gDay(rated, date) }))
  return {
    date: today,
    note: folder.absolute(folder.notePath(today)),
    exists: note !== undefined,
    words: writing ? wordCount(journalText(writing)) : 0,
    headline: (note && blockText(note, 'ai:headline')) || null,
    moods: eachDay(first, today).map((date) => ({ date, mood: moodOn(moods, date) })),
    scored: scored.find(({ xp, g }) => xp || g) ?? null,
    open_questions: questionsInBrief(folder, today),
    goals_due: goalsDue(folder, today),
  }
}

export default action({
  summary: 'Today at a glance',
  access: 'shell',
  input: z.strictObject({}),
  examples: [''],
  writes: false,
  run(context) {
    if (!context.configPath) return { version: VERSION, config: null, root: null, today: null }
    const { file: config, data_dir: root, preset, language, timezone } = context.settings
    return {
      version: VERSION,
      config,
      root,
      preset,
      language,
      timezone,
      today: context.read(glance),
      job_warnings: jobWarnings(context),
    }
  },
  view(home, ui) {
    if (!home.today) {
      return [
        ui.header(`etrace ${home.version}`, 'a journal in Markdown that you own'),
        ui.section('There is no journal here yet'),
        ui.command('etrace init', 'Start one in ~/existence-trace-data'),
        ui.command('etrace import PATH', 'Bring in Day One, jrnl, Daylio or a folder of notes'),
        ui.command('etrace --help', 'See every command'),
      ]
    }
    const { date, words, exists, headline, moods, scored, open_questions, goals_due } = home.today
    const known = moods.flatMap(({ mood }) => mood ?? [])
    return [
      ui.header(`etrace ${home.version}`, longDay(date)),
      ui.remark([ui.path(home.root), home.preset, home.language, home.timezone].join(' · ')),
      home.job_warnings.length > 0 && ['', home.job_warnings.map(ui.warning), ui.command('etrace schedule status')],
      ui.section('Today'),
      ui.text(
        words > 0 ? `You have written ${counted(words, 'word')}.` : exists ? 'Nothing is written yet.' : 'No note yet.',
      ),
      headline && ui.quote(`${headline} ${ui.dim('· AI')}`, 'ai'),
      known.length > 0 && [
        ui.section(`Mood, the last ${RECENT_DAYS} days`),
        `  ${moods.map(({ mood }) => (mood ? moodCell(mood, ui) : ui.dim('· '))).join('')}`,
        moodKey(known, ui),
      ],
      scored && [
        ui.section(scored.date === date ? "Today's scores" : "Yesterday's scores"),
        scored.xp && xpDayView(scored.xp, ui, { parts: false }),
        scored.g && gDayView(scored.g, ui, { parts: false }),
      ],
      goalsDueView(goals_due, date, ui),
      questionsView(open_questions, ui),
      ui.section('Next'),
      ui.fields([
        [ui.accent('etrace add'), 'write a line'],
        [ui.accent('etrace mood'), 'say how you feel'],
        [ui.accent('etrace today'), 'read the day'],
        [ui.accent('etrace --help'), 'every command'],
      ]),
    ]
  },
})
