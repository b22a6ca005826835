import * as z from 'zod'
import { addDays, type Day, daysBetween } from '../core/days.ts'
import { EtraceError, refuseIfAny } from '../core/errors.ts'
import { acrossFields, listWindow, Text } from '../core/fields.ts'
import { currentReadings, padLog } from '../features/mood/pad.ts'
import { briefOf } from '../features/review/brief.ts'
import { earlier, later, namedPeriod, type Period, PeriodName, SPANS, windowOf } from '../features/review/period.ts'
import { reviewOf } from '../features/review/review.ts'
import { FORM_NAMES } from '../features/trackers/scores.ts'
import type { Journal } from '../journal/journal.ts'
import type { Context } from '../services/context.ts'
import { appointmentView } from '../views/appointment.ts'
import { reviewView } from '../views/review.ts'
import { action } from './declaration.ts'

const LONGEST_YEARS = 30
const FIRST_APPOINTMENT_DAYS = 90

const input = z
  .strictObject({
    date: PeriodName.optional().describe('Which one: 2026, 2026-03, 2026-W10, or a day in it (default: today)'),
    week: z.boolean().optional().describe('Monday to Sunday'),
    month: z.boolean().optional().describe('The calendar month (the default)'),
    year: z.boolean().optional().describe('The calendar year'),
    from: listWindow.from.describe('First day of a range of your own'),
    to: listWindow.to.describe('Its last day (default: today)'),
    html: Text.optional().describe('Also write the review to this file, as one page that needs no network'),
    brief: z.boolean().optional().describe('No lists of days: a year in under 6 KB'),
    share: z
      .boolean()
      .optional()
      .describe('Only readings that you entered and trackers that you name; no journal text'),
    appointment: z
      .boolean()
      .optional()
      .describe('For a doctor or therapist, since the last such page: what --share has, events, and #bring passages'),
    score: z.array(Text).optional().describe('With --appointment: put your phq9 or gad7 scores on the page'),
    tracker: z.array(Text).optional().describe('Show only these trackers; repeat it, or put commas between them'),
  })
  .check(
    acrossFields((given, report) => {
      const spans = SPANS.filter((span) => given[span])
      const isRange = (given.from ?? given.to) !== undefined
      if (spans.length + Number(isRange) > 1)
        report(spans[0] ?? '', 'give one of --week, --month, --year or --from and --to')
      else if (isRange && given.date !== undefined) report('date', 'give it, or --from and --to, not both')
      if (given.score && !given.appointment)
        report('score', 'goes only on a page for an appointment; add --appointment')
      if (given.brief && given.appointment) report('brief', 'give it or --appointment, not both')
    }),
  )

type Given = z.output<typeof input>

const namesIn = (lists: string[] = []) =>
  lists.flatMap((names) => names.split(/[,，]/)).filter((name) => name.trim() !== '')

const formNamed = (name: string) => FORM_NAMES.find((form) => form === name.toLowerCase().replace(/[- ]/g, ''))

/** The day of the first note or reading. */
function firstDay(folder: Journal, last: Day): Day {
  const [month] = folder.months(padLog)
  const reading = month ? (currentReadings(folder, `${month}-01`, `${month}-31`)[0]?.date ?? `${month}-01`) : last
  return [folder.noteDays()[0] ?? last, reading, last].sort()[0] ?? last
}

function periodOf(folder: Journal, given: Given): Period {
  const { from, to = folder.clock.today } = windowOf(folder.clock, given)
  const period: Period =
    (given.from ?? given.to) === undefined
      ? namedPeriod(
          folder.clock,
          given.date,
          SPANS.find((span) => given[span]),
        )
      : { kind: 'range', from: from ?? firstDay(folder, to), to }
  const field = period.kind === 'range' ? 'from' : 'date'
  if (period.from > folder.clock.today)
    refuseIfAny([`${field}: ${period.from} is still to come; choose an earlier one`])
  if (period.from < '1000' || daysBetween(period.from, period.to) > LONGEST_YEARS * 366) {
    const problem = `${field}: a review covers at most ${LONGEST_YEARS} years, and this is ${period.from} to ${period.to}`
    throw new EtraceError('invalid_input', problem, 'give a nearer --from and --to')
  }
  return period
}

async function forAppointment(context: Context, given: Given) {
  const [named, scores] = [namesIn(given.tracker), namesIn(given.score)]
  refuseIfAny(scores.filter((name) => !formNamed(name)).map((name) => `score: must be phq9 or gad7, got "${name}"`))
  const { appointmentOf } = await import('../features/review/appointment.ts')
  const { lastPageDay, rememberPage } = await import('../services/export/appointments.ts')
  const reachesBack = !(given.date ?? given.from ?? given.to) && !SPANS.some((span) => given[span])
  const last_page = (reachesBack && lastPageDay(context)) || null
  const options = {
    trackers: named.filter((name) => !formNamed(name)),
    forms: [...new Set([...scores, ...named].flatMap((name) => formNamed(name) ?? []))],
    reachesBack,
  }
  function read(folder: Journal) {
    const { today } = folder.clock
    const from = last_page ?? later(firstDay(folder, today), addDays(today, 1 - FIRST_APPOINTMENT_DAYS))
    return appointmentOf(folder, reachesBack ? { kind: 'range', from, to: today } : periodOf(folder, given), options)
  }
  const shown = { ...context.read(read), last_page }
  if (given.html === undefined) return { ...shown, html: null }
  // The scores go on the page, and into no agent's result.
  context.readAs('owner')
  const { saveAppointmentPage } = await import('../services/export/review-page.ts')
  const html = saveAppointmentPage(context, given.html, context.read(read))
  rememberPage(context, earlier(shown.to, shown.today))
  return { ...shown, html }
}

export default action({
  summary: 'Look back on a week, a month or a year, in the terminal or as a page',
  access: 'agent',
  fieldAccess: { html: 'owner', appointment: 'owner', score: 'owner' },
  writes: false,
  input,
  positionals: ['date'],
  examples: [
    'review --week',
    'review 2026-02 --brief',
    'review --year --html review.html',
    'review --from 2026-02-01 --share --tracker sleep,run --html shared.html',
    'review --appointment --tracker sleep --score phq9 --html appointment.html',
  ],
  async run(context, given) {
    if (given.appointment) return forAppointment(context, given)
    const options = { share: given.share ?? false, trackers: namesIn(given.tracker) }
    const review = context.read((folder) =>
      reviewOf(options.share ? folder.seenBy('outside') : folder, periodOf(folder, given), options),
    )
    const result = given.brief ? briefOf(review) : review
    if (given.html === undefined) return { ...result, html: null }
    // The page stays the person's, whoever reads the result.
    context.readAs('owner')
    const page = options.share ? review : context.read((folder) => reviewOf(folder, periodOf(folder, given), options))
    const { saveReviewPage } = await import('../services/export/review-page.ts')
    return { ...result, html: saveReviewPage(context, given.html, page) }
  },
  view: (result, ui) => ('appointment' in result ? appointmentView(result, ui) : reviewView(result, ui)),
})
