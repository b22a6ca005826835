/** What the `track` commands show of a series. */
import { addDays, type Day, daysBetween } from '../core/days.ts'
import { sum } from '../core/numbers.ts'
import { counted, shortDay } from '../core/wording.ts'
import { MIN_DAYS_A_SIDE } from '../features/findings/shift.ts'
import type { Daily } from '../features/trackers/daily.ts'
import type { Mark } from '../features/trackers/events.ts'
import type { TrackerSummary } from '../features/trackers/figures.ts'
import { describeGoal } from '../features/trackers/progress.ts'
import type { Scale } from '../features/trackers/scale.ts'
import type { Change } from '../features/trackers/trend.ts'
import { formatAmount, formatValue } from '../features/trackers/wording.ts'
import { widthOf } from '../terminal/text.ts'
import type { Ui, View } from '../terminal/ui.ts'

type Subject = Scale & { by: Daily['by'] }

export const datedDay = (day: Day): string => `${shortDay(day)} ${day.slice(0, 4)}`

export function meanText(
  subject: Subject,
  { mean, second }: { mean: number | null; second?: { mean: number | null } | null },
): string {
  if (mean === null) return '–'
  return subject.by === 'presence' ? `${Math.round(mean * 100)}% of days` : formatValue(subject, mean, second?.mean)
}

function differenceText({ by, type, unit }: Subject, difference: number): string {
  const size = Math.abs(difference)
  const shown = size < 0.005 ? size : Number(size.toFixed(2))
  const amount =
    by === 'presence'
      ? `${Math.round(size * 100)} points`
      : type === 'clock'
        ? `${Math.round(size * 60)} min`
        : formatAmount(shown, type === 'score' ? null : unit)
  return `${difference < 0 ? '−' : '+'}${amount}`
}

/** The verdict in a sentence. It says higher or lower, since which is better is for the person to say. */
export function changeText(subject: Subject, { status, before, after, difference, interval }: Change): string {
  if (difference === null || interval === null)
    return `too few days: ${before.days} before and ${after.days} after, and each side needs ${MIN_DAYS_A_SIDE}`
  const [up, down] =
    subject.by === 'presence'
      ? ['more often', 'less often']
      : subject.type === 'clock'
        ? ['later', 'earlier']
        : ['higher', 'lower']
  const verdict = status === 'higher' ? up : status === 'lower' ? down : 'no clear change'
  const [low, high] = interval.map((bound) => differenceText(subject, bound))
  return `${verdict}: ${differenceText(subject, difference)} (95% interval ${low} to ${high})`
}

export function goalText(tracker: Scale & Pick<TrackerSummary, 'goal'>): string | undefined {
  const { goal, unit } = tracker
  if (!goal) return undefined
  const met = goal.of ? `met ${goal.met} of ${counted(goal.of, goal.per)}` : ''
  const run = goal.streak && goal.streak.current > 1 ? `${goal.streak.current} in a row` : ''
  const rest = goal.to_go ? `${formatAmount(Math.abs(goal.to_go), unit)} ${goal.to_go < 0 ? 'above' : 'below'} it` : ''
  return [describeGoal(tracker, goal), met, run, rest].filter(Boolean).join(' · ')
}

const ROWS = 7

interface Chart {
  from: Day
  to: Day
  /** In a line: clock times do not wrap. */
  values: [Day, number][]
  goal?: number
  marks: Mark[]
}

/** A dot for each day, or for the mean of as many days as share a column. A day without a value has none. */
export function trackerChart(subject: Subject, { from, to, values, goal, marks }: Chart, ui: Ui): View {
  if (values.length === 0) return null
  const length = daysBetween(from, to) + 1
  const room = Math.max(10, Math.min(92, ui.width - 16))
  const [each, step] = [Math.ceil(length / room), Math.max(1, Math.min(4, Math.floor(room / length)))]
  const columnOf = (day: Day) => Math.floor(daysBetween(from, day) / each) * step
  const width = columnOf(to) + 1
  const columns = new Map<number, number[]>()
  for (const [day, value] of values) columns.set(columnOf(day), [...(columns.get(columnOf(day)) ?? []), value])
  const isShare = subject.by === 'presence'
  // A mean of two doses is one that nobody took.
  const isDose = subject.type === 'dose' && !isShare
  const dots = [...columns].map(([column, all]) => ({
    column,
    value: isDose ? (all.at(-1) ?? 0) : sum(all) / all.length,
  }))
  const levels = [...dots.map(({ value }) => value), ...(isShare ? [0, 1] : []), ...(goal === undefined ? [] : [goal])]
  const [low, high] = [Math.min(...levels), Math.max(...levels)]
  const top = high === low ? 0 : isShare && each === 1 ? 1 : ROWS - 1
  const rowOf = (value: number) => Math.round(((value - low) / (high - low || 1)) * top)
  const rows = Array.from({ length: top + 1 }, (_, row) =>
    new Array<string>(width).fill(goal !== undefined && rowOf(goal) === row ? ui.dim('·') : ' '),
  )
  for (const { column, value } of dots) rows[rowOf(value)]?.splice(column, 1, ui.accent('●'))

  const label = (value: number) =>
    !isShare ? formatValue(subject, value) : each > 1 ? `${Math.round(value * 100)}%` : value ? 'yes' : 'no'
  const labels = rows.map((_, row) =>
    row === 0 || row === top || 2 * row === top ? label(low + ((high - low) * row) / (top || 1)) : '',
  )
  const margin = Math.max(...labels.map(widthOf)) + 2
  const marked = new Set(marks.map(({ date }) => columnOf(date)))
  const axis = Array.from({ length: width }, (_, column) => (marked.has(column) ? ui.caution('▲') : ui.dim('─')))
  const dateOf = from.slice(0, 4) === to.slice(0, 4) ? shortDay : datedDay
  const middle = addDays(from, Math.floor(length / 2))
  const start = width > 40 ? dateOf(from).padEnd(columnOf(middle) - 1) + dateOf(middle) : dateOf(from)
  const key = [
    each > 1 && `a dot is the ${isDose ? 'last dose' : 'mean'} of ${each} days`,
    goal !== undefined && '··· is the goal',
  ].filter(Boolean)
  return [
    '',
    rows
      .map((row, at) => ui.dim(`${' '.repeat(margin - widthOf(labels[at] ?? ''))}${labels[at]} ┤`) + row.join(''))
      .reverse(),
    ui.dim(`${' '.repeat(margin)} └`) + axis.join(''),
    ui.dim(`${' '.repeat(margin + 2)}${`${start} `.padEnd(width - dateOf(to).length)}${length > 1 ? dateOf(to) : ''}`),
    key.length > 0 && ui.remark(key.join('; ')),
  ]
}

const MARKS_SHOWN = 8

export const marksView = (marks: Mark[], ui: Ui): View => [
  marks.length > MARKS_SHOWN && ui.remark(`${counted(marks.length - MARKS_SHOWN, 'earlier mark')}, then:`),
  marks
    .slice(-MARKS_SHOWN)
    .map(({ date, kind, text }) => ui.hang(ui.caution('  ▲ '), kind === 'dose' ? text : `${text}, ${shortDay(date)}`)),
]
