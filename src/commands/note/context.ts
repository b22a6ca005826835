import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { DateArgument } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { briefing } from '../../features/briefing/briefing.ts'
import type { DayBriefing } from '../../features/briefing/day.ts'
import { describeCheck } from '../../features/rules/checks.ts'
import type { Ui, View } from '../../terminal/ui.ts'
import { query } from '../declaration.ts'

/** Agents' hosts cut longer output unseen. One day is never cut, and more than a task's two weeks is a bulk read. */
const defaultBudget = (days: number) => (days > 1 && days <= 14 ? 28_000 : undefined)

function dayView(day: DayBriefing, ui: Ui): View {
  const ratings = (day.self_ratings?.pad.length ?? 0) + (day.self_ratings?.g.length ?? 0)
  const facts = [
    day.note === null && 'no note',
    day.private ? 'the whole note is withheld' : day.withheld && `${counted(day.withheld, 'passage')} withheld`,
    ratings && counted(ratings, 'self-rating'),
    day.readings?.length && counted(day.readings.length, 'reading'),
    day.xp && `XP ${day.xp.total}`,
    day.g?.prediction,
  ].filter(Boolean)
  return [
    ui.section(longDay(day.date)),
    day.blocks?.headline?.text && ui.quote(day.blocks.headline.text, 'ai'),
    day.words?.map(({ text }) => ui.quote(text)),
    facts.length > 0 && ui.remark(facts.join(' · ')),
    day.problems?.map((problem) => ui.warning(problem)),
  ]
}

export default query({
  summary: 'Give an agent all that it needs about a day, without what is private',
  access: 'agent',
  audience: 'agent',
  input: z.strictObject({
    date: DateArgument.optional(),
    days: z.int().min(1).max(366).default(1).describe('How many days, ending on the date'),
    budget: z
      .int()
      .min(1)
      .optional()
      .describe('The most bytes to print; the oldest days are left out first (default for 2 to 14 days: 28000)'),
  }),
  positionals: ['date'],
  examples: ['note context', 'note context yesterday --days 14 --budget 20000'],
  run: (folder, { date, days, budget }) =>
    briefing(folder, folder.clock.day(date), days, budget ?? defaultBudget(days)),
  view: ({ date, days, missing, rules, rules_version, open_questions, pending_feedback, memories, omitted }, ui) => [
    ui.header('What an agent is given', date, counted(days.length, 'day')),
    days.map((day) => dayView(day, ui)),
    missing.length > 0 && [ui.section('Not recorded yet'), ui.text(missing.join(', '))],
    ui.section(`Rules ${ui.dim(`· version ${rules_version}`)}`),
    ui.fields(rules.map(({ scope, id, check }) => [scope, check ? `${id} ${ui.dim(describeCheck(check))}` : id])),
    open_questions.length > 0 && ui.section('Open questions'),
    open_questions.map(({ id, uncertainty }) => ui.bullet(`${uncertainty} ${ui.dim(id)}`)),
    pending_feedback.length > 0 && ui.section('Feedback that awaits a decision'),
    pending_feedback.map(({ text, relayed }) =>
      relayed ? ui.quote(`${text} ${ui.dim('· relayed')}`, 'ai') : ui.quote(text),
    ),
    memories.length > 0 && ui.section('Memories'),
    memories.map(({ text, by }) => ui.quote(text, by === 'person' ? 'person' : 'ai')),
    omitted && [
      '',
      ui.command(
        omitted.command,
        `Left out for the budget: ${counted(omitted.days, 'day')}${omitted.scales ? ' and the scales' : ''}`,
      ),
    ],
  ],
})
