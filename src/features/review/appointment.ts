/** What goes to a doctor or a therapist. The terminal view and the page see only this, so they show the same. */
import { addDays, type Day, FIRST_DAY } from '../../core/days.ts'
import type { Journal } from '../../journal/journal.ts'
import { withTypedRatings } from '../ratings/typed.ts'
import { type Daily, dailyOf } from '../trackers/daily.ts'
import { type Mark, marksOf } from '../trackers/events.ts'
import { FORM_NAMES, FORMS, type Form, scoresOf } from '../trackers/scores.ts'
import type { Series } from '../trackers/series.ts'
import { findSeries, trackedIn } from '../trackers/trackers.ts'
import { changeOf } from '../trackers/trend.ts'
import { passagesToBring } from './bring.ts'
import { moodsOf } from './measures.ts'
import { earlier, later, type Period } from './period.ts'
import { reviewOf } from './review.ts'
import { LEAST_DAYS_COMPARED } from './summaries.ts'

export const DAYS_A_SIDE = 28
const CHANGES_COMPARED = 4

export interface AppointmentOptions {
  trackers: string[]
  forms: Form[]
  /** Whether a baseline may come from before the period. Dates that the person gave are kept to. */
  reachesBack: boolean
}

function measuresOf(outside: Journal, names: string[], from: Day, to: Day): [Series, Daily][] {
  const { reported } = moodsOf(withTypedRatings(outside, from, to), from, to, true)
  const values = new Map([...reported].map(([day, { P }]) => [day, P]))
  const scale = { type: 'score', unit: '/5', per_day: 'mean', adds_up: false } as const
  const mood: Series = { name: 'mood', kind: 'field', ...scale, goal: null, hidden: false, days: new Map() }
  const all = names.length > 0 ? trackedIn(outside, from, to).series : []
  const tracked = names.flatMap((name) => findSeries(outside, all, name) ?? []).filter(({ type }) => type !== 'dose')
  return [
    [mood, { by: 'amount', values }],
    ...tracked.map((series): [Series, Daily] => [series, dailyOf(outside, series, from, to)]),
  ]
}

/** Each side ends at another change of a dose, so that a mean is of one dose. */
function changesAround(outside: Journal, marks: Mark[], names: string[], first: Day, last: Day) {
  const compared = marks.slice(-CHANGES_COMPARED)
  const [earliest] = compared
  if (!earliest) return []
  const start = later(first, addDays(earliest.date, -DAYS_A_SIDE))
  const measures = measuresOf(outside, names, start, last)
  const doses = trackedIn(outside, start, last).series.filter(({ name }) => names.includes(name))
  const doseDays = marksOf(outside, doses, start, last).flatMap(({ kind, date }) => (kind === 'dose' ? date : []))
  return compared.map((mark) => {
    const from = later(
      later(first, addDays(mark.date, -DAYS_A_SIDE)),
      doseDays.findLast((day) => day < mark.date) ?? first,
    )
    const next = doseDays.find((day) => day > mark.date)
    const to = earlier(addDays(mark.date, DAYS_A_SIDE - 1), next ? addDays(next, -1) : last)
    const figures = measures.flatMap(([series, daily]) => {
      const change = changeOf(series, daily, from, mark.date, to)
      const { name, type, unit } = series
      const hasBaseline = Math.min(change.before.days, change.after.days) >= LEAST_DAYS_COMPARED
      return hasBaseline ? { name, type, unit, by: daily.by, ...change } : []
    })
    return { ...mark, from, to, measures: figures }
  })
}

/** The period's, after the last one before it. They are private, so they are not read as an outsider. */
function chosenScores(folder: Journal, forms: Form[], first: Day, from: Day, last: Day) {
  const all = scoresOf(folder, first, last)
  return forms.flatMap((form) => {
    const own = all.filter((score) => score.form === form)
    const shown = [...own.filter(({ date }) => date < from).slice(-1), ...own.filter(({ date }) => date >= from)]
    if (shown.length === 0 && folder.audience === 'owner')
      folder.warn(`score: these days have no ${FORMS[form].title}; add one with "etrace track score ${form}"`)
    return shown.map(({ id: _id, ...score }) => score)
  })
}

export function appointmentOf(folder: Journal, period: Period, options: AppointmentOptions) {
  const outside = folder.seenBy('outside')
  const { title, today, coverage, mood, days, trackers } = reviewOf(outside, period, { ...options, share: true })
  const { from } = period
  const last = earlier(period.to, today)
  const first = options.reachesBack ? FIRST_DAY : from
  const names = trackers.map(({ name }) => name)
  const { series } = trackedIn(outside, from, last)
  const isChosen = ({ name }: Series) => names.includes(name)
  const marks = marksOf(outside, series.filter(isChosen), from, last)
  const own = mood.self_report
  const scored = scoresOf(folder, from, last).map(({ form }) => form)
  return {
    ...period,
    title,
    today,
    appointment: true as const,
    shared: true,
    coverage: { days: coverage.days, written: coverage.written, self_reported: coverage.self_reported },
    mood: { self_report: own && { days: own.days, P: own.P, A: own.A, D: own.D }, estimate: null },
    trackers,
    marks,
    changes: changesAround(outside, marks, names, first, last),
    scores: chosenScores(folder, options.forms, first, from, last),
    bring: passagesToBring(outside, from, last),
    days: days.map(({ date, written, mood }) => ({ date, written, mood: mood && { P: mood.P, origin: mood.origin } })),
    /** For the terminal alone: what the person may have meant to put on the page. */
    not_chosen: {
      doses: series.filter((each) => each.type === 'dose' && !each.hidden && !isChosen(each)).map(({ name }) => name),
      scores: FORM_NAMES.filter((form) => scored.includes(form) && !options.forms.includes(form)),
    },
  }
}

export type Appointment = ReturnType<typeof appointmentOf>
export type Compared = Appointment['changes'][number]['measures'][number]
