import * as z from 'zod'
import { addDays, type Day, daysBetween } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { acrossFields, listWindow, Text } from '../../core/fields.ts'
import { rounded } from '../../core/numbers.ts'
import { counted, monthName, shortDay } from '../../core/wording.ts'
import { MIN_DAYS_A_SIDE } from '../../features/findings/shift.ts'
import {
  earlier,
  namedPeriod,
  type Period,
  PeriodName,
  periodBefore,
  periodTitle,
  SPANS,
  windowOf,
} from '../../features/review/period.ts'
import { near } from '../../features/trackers/clock-times.ts'
import { dailyOf, subjectOf } from '../../features/trackers/daily.ts'
import { describeDoses } from '../../features/trackers/doses.ts'
import { marksOf } from '../../features/trackers/events.ts'
import { meanBasis, trackerSummary } from '../../features/trackers/figures.ts'
import { trackerLabel } from '../../features/trackers/names.ts'
import type { Point, Series } from '../../features/trackers/series.ts'
import { numberOn } from '../../features/trackers/settle.ts'
import { streaksOf } from '../../features/trackers/streaks.ts'
import { findSeries, seriesWithin, trackedIn } from '../../features/trackers/trackers.ts'
import { changeOf, meansBy } from '../../features/trackers/trend.ts'
import { formatAmount, formatValue } from '../../features/trackers/wording.ts'
import type { Journal } from '../../journal/journal.ts'
import { changeText, goalText, marksView, meanText, trackerChart } from '../../views/track.ts'
import { unreadView } from '../../views/unread.ts'
import { query } from '../declaration.ts'

const DEFAULT_DAYS = 30
const LONGEST_BY_WEEK = 120
/** A streak is followed back so far. `track list` reads the whole journal, and has the length of a longer one. */
const STREAK_DAYS = 730

const input = z
  .strictObject({
    name: Text.describe('A tracker, or mood'),
    date: PeriodName.optional().describe(`2026, 2026-03 or 2026-W10 (default: the last ${DEFAULT_DAYS} days)`),
    week: z.boolean().optional().describe('Monday to Sunday'),
    month: z.boolean().optional().describe('The calendar month'),
    year: z.boolean().optional().describe('The calendar year'),
    from: listWindow.from.describe('First day of a range of your own'),
    to: listWindow.to.describe('Its last day (default: today)'),
    by: z.enum(['week', 'month']).optional().describe('Means by week or by month (default: as fits the period)'),
  })
  .check(
    acrossFields((given, report) => {
      const spans = SPANS.filter((span) => given[span]).length
      if (spans > 1 || ((given.from ?? given.to) !== undefined && (spans > 0 || given.date !== undefined)))
        report('date', 'give one period: --week, --month, --year, or --from and --to')
    }),
  )

/** With none given, a tracker that has been left for a while is shown up to its last day. */
function periodOf(folder: Journal, given: z.output<typeof input>): Period {
  const { clock } = folder
  const span = SPANS.find((each) => given[each])
  if (span ?? given.date) return namedPeriod(clock, given.date, span)
  const { from, to } = windowOf(clock, given)
  if (from) return { kind: 'range', from, to: to ?? clock.today }
  const daysUpTo = (last: Day) => [
    ...subjectIn(folder, given.name, addDays(last, 1 - 2 * DEFAULT_DAYS), last).whole.days.keys(),
  ]
  const latest = to ?? daysUpTo(clock.today).findLast((day) => day <= clock.today) ?? clock.today
  const end = to ?? (daysBetween(latest, clock.today) < DEFAULT_DAYS ? clock.today : latest)
  const start = addDays(end, 1 - DEFAULT_DAYS)
  // A few days more are no period to compare with, so they are shown too.
  const [first = start] = daysUpTo(end)
  return { kind: 'range', from: first < start && daysBetween(first, start) < MIN_DAYS_A_SIDE ? first : start, to: end }
}

/** The period's values, read just as a review of it reads them. Only a tracker that has none is looked for further. */
function subjectIn(folder: Journal, name: string, from: Day, to: Day) {
  const tracked = trackedIn(folder, from, to)
  const isThere = name.trim().toLowerCase() === 'mood' || findSeries(folder, tracked.series, name)
  const { series, basis } = subjectOf(folder, isThere ? tracked.series : trackedIn(folder).series, name)
  return { tracked, whole: series, basis }
}

/** With the days from `first` up to the period before its own, as far as they fit its scale. */
function withEarlier(folder: Journal, series: Series, first: Day, from: Day): Series {
  const found = trackedIn(folder, first, addDays(from, -1), [series.name]).series.find(
    ({ name }) => name === series.name,
  )
  const earlier = [...(found?.days ?? [])].map(([day, point]): [Day, Point] => {
    if (!found || point.value === null) return [day, point]
    return [
      day,
      {
        ...point,
        value: numberOn(series, { ...found, type: found.type === 'dose' ? 'amount' : found.type, value: point.value }),
      },
    ]
  })
  return { ...series, days: new Map([...earlier, ...series.days]) }
}

export default query({
  summary: 'Chart a tracker, with its means, streaks, goal and change against the period before',
  access: 'agent',
  input,
  positionals: ['name', 'date'],
  examples: ['track show sleep', 'track show run --year', 'track show mood 2026-02'],
  run(folder, given) {
    const { today } = folder.clock
    const period = periodOf(folder, given)
    const [from, to] = [period.from, earlier(period.to, today)]
    if (from > to) refuseIfAny([`from: ${from} is still to come; choose an earlier one`])
    if (from < '1500') refuseIfAny([`from: ${from} is too long ago; choose a later one`])
    const before = periodBefore(period)
    const { tracked, whole, basis } = subjectIn(folder, given.name, from, to)
    const own = seriesWithin(whole, from, to)
    const since = (first: Day) => (basis ? seriesWithin(whole, first, to) : withEarlier(folder, own, first, from))
    const series = since(before.from)
    const daily = dailyOf(folder, series, before.from, to)
    const values = [...daily.values].filter(([day]) => day >= from)
    const span = given.by ?? (daysBetween(from, to) < LONGEST_BY_WEEK ? 'week' : 'month')
    const summary = trackerSummary(own, from, to, today)
    const streakOf = ({ days }: Series) =>
      streaksOf(
        [...days.keys()].filter((day) => days.get(day)?.done),
        to,
        today,
      )
    const furthest = earlier(before.from, addDays(to, 1 - STREAK_DAYS))
    const recent = streakOf(series)
    const goesOn = furthest < before.from && recent.current >= daysBetween(before.from, to)
    const { current } = goesOn ? streakOf(since(furthest)) : recent
    const isOpenEnded = current >= daysBetween(furthest, to)
    const hasMean = series.type !== 'dose' || daily.by === 'presence'
    const doses = basis || series.name === 'mood' ? tracked.series.filter(({ hidden }) => !hidden) : [own]
    return {
      ...summary,
      /** A streak may have begun before the period. */
      streak: { current, longest: Math.max(current, summary.streak.longest), ...(isOpenEnded && { at_least: true }) },
      title: periodTitle(period),
      from,
      to,
      today,
      basis,
      by: daily.by,
      chart: values.map(([day, value]): [Day, number] => [day, rounded(value)]),
      means_by: span,
      means: hasMean ? meansBy(span, series, daily.by, values) : [],
      change: hasMean ? { from: before.from, ...changeOf(series, daily, before.from, from, to) } : null,
      marks: marksOf(folder, doses, from, to),
      unread: tracked.unread.filter(({ name }) => name === series.name),
    }
  },
  view(shown, ui) {
    const {
      title,
      basis,
      by,
      days,
      not_done,
      streak,
      dose,
      unit,
      total,
      min,
      max,
      second,
      goal,
      chart,
      means,
      means_by,
      change,
    } = shown
    const isAmount = by === 'amount' && !dose
    const line = goal?.per === 'day' && by === 'amount' ? goal.value : undefined
    const goalLine = line !== undefined && shown.type === 'clock' ? near(chart[0]?.[1] ?? line, line) : line
    const sources = Object.values(shown.sources)
    const rows = means.map((each) => [
      means_by === 'week' ? shortDay(each.from) : `${monthName(each.from).slice(0, 3)} ${each.from.slice(0, 4)}`,
      String(each.days),
      meanText(shown, each) + (each.total === null ? '' : ui.dim(` · ${formatAmount(each.total, unit)} in all`)),
    ])
    return [
      ui.header(trackerLabel(shown), title, basis === 'estimate' ? "the agent's estimates" : basis && 'self-reports'),
      trackerChart(shown, { ...shown, values: chart, goal: goalLine }, ui),
      marksView(shown.marks, ui),
      '',
      ui.fields([
        [
          'Days',
          dose
            ? `${dose.taken} taken · ${dose.missed} missed · ${dose.not_written} not written`
            : `${days}${not_done > 0 ? ` · ${not_done} noted as not done` : ''}`,
        ],
        ['Dose', dose && describeDoses(dose, unit)],
        [
          'Mean',
          isAmount &&
            min !== null &&
            max !== null &&
            `${meanText(shown, shown)} (${formatValue(shown, min, second?.min)} to ${formatValue(shown, max, second?.max)})${meanBasis(shown)}`,
        ],
        ['In all', total !== null && formatAmount(total, unit)],
        [
          'Streak',
          streak.longest > 1 &&
            (streak.at_least
              ? `at least ${streak.current}`
              : `${shown.to === shown.today ? `now ${streak.current} · ` : ''}best ${streak.longest}`),
        ],
        ['Goal', goalText(shown)],
        [
          'Before',
          change &&
            change.difference !== null &&
            `${meanText(shown, change.before)}, of ${counted(change.before.days, 'day')} from ${shortDay(change.from)}`,
        ],
        ['Change', change && changeText(shown, change)],
        ['Measured', sources.length > 0 && `${counted(sources.length, 'day')}, by ${[...new Set(sources)].join(', ')}`],
      ]),
      rows.length > 1 && [
        '',
        ui.table([means_by === 'week' ? 'Week of' : 'Month', { title: 'Days', align: 'right' }, 'Mean'], rows),
      ],
      shown.unread.length > 0 && ['', unreadView(shown.unread, ui, shown.unread.length)],
    ]
  },
})
