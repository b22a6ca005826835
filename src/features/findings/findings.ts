/** What goes with mood or a tracker: turns a journal into series, and what stands out in them into findings. */

import { type Day, dayNumber } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { halfUp, sum } from '../../core/numbers.ts'
import { picked } from '../../core/order.ts'
import { counted } from '../../core/wording.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Axis } from '../../journal/preset.ts'
import { entryDays } from '../review/entries.ts'
import { gDays, type Mood, moodsOf } from '../review/measures.ts'
import { type Basis, type Daily, dailyOf, requireSeries, subjectOf } from '../trackers/daily.ts'
import { trackerLabel, trackerName } from '../trackers/names.ts'
import type { Series } from '../trackers/series.ts'
import { trackedIn } from '../trackers/trackers.ts'
import { formatAmount } from '../trackers/wording.ts'
import { type Association, findAssociations, MIN_DAYS, MIN_DAYS_EACH_WAY } from './associations.ts'
import { absenceOn, byDayNumber, candidatesOf, isCopyOf, namesTheSame, type TrackerCandidate } from './candidates.ts'

type Rated = Axis | 'G'
export const BASES = ['self_report', 'estimate'] as const

const RATED_NAMES: Record<Rated, string> = { P: 'mood', A: 'arousal', D: 'sense of control', G: 'G' }
const isRated = (measure: string): measure is Rated => Object.hasOwn(RATED_NAMES, measure)

function rated(folder: Journal, measure: Rated, from: Day, to: Day): Measure['values'] {
  if (measure === 'G') {
    const days = gDays(folder, from, to)
    const of = (...origins: string[]) => byDayNumber(days, ({ origin, G }) => (origins.includes(origin) ? G : null))
    return { self_report: of('self', 'relayed'), estimate: of('estimate'), relayed: of('relayed') }
  }
  const { reported, estimated } = moodsOf(folder, from, to)
  const of = (moods: Map<Day, Mood>) => byDayNumber(moods, (mood) => mood[measure])
  const relayed = byDayNumber(reported, (mood) => (mood.origin === 'relayed' ? mood[measure] : null))
  return { self_report: of(reported), estimate: of(estimated), relayed }
}

interface Measure {
  /** As the result has it, and as a sentence does. */
  name: string
  label: string
  /** `relayed` are those of the self-reports that came through an agent. */
  values: Record<Basis | 'relayed', Map<number, number>>
  /** Set if it is a tracker. */
  tracker?: Pick<Series, 'name' | 'type' | 'unit'> & { by: Daily['by'] }
}

function measureOf(folder: Journal, typed: string, trackers: Series[], from: Day, to: Day): Measure {
  const isMood = typed.trim().toLowerCase() === 'mood' && subjectOf(folder, trackers, typed).basis !== null
  const axis = isMood ? 'P' : typed.trim().toUpperCase()
  if (isRated(axis)) return { name: axis, label: RATED_NAMES[axis], values: rated(folder, axis, from, to) }
  const series = requireSeries(folder, trackers, typed, 'measure')
  const { name, type, unit } = series
  const { by, values } = dailyOf(folder, series, from, to)
  return {
    name,
    label: trackerLabel(series),
    values: { self_report: byDayNumber(values, Number), estimate: new Map(), relayed: new Map() },
    tracker: { name, type, unit, by },
  }
}

function changeText({ label, tracker }: Measure, effect: number): string {
  const [size, isUp] = [Math.abs(effect), effect > 0]
  if (tracker?.by === 'presence')
    return `${label} ${Math.round(size * 100)} percentage points ${isUp ? 'more' : 'less'} often`
  if (tracker?.type === 'clock') return `${label} ${Math.round(size * 60)} min ${isUp ? 'later' : 'earlier'}`
  const amount = tracker && tracker.type !== 'score' ? formatAmount(size, tracker.unit) : size.toFixed(2)
  return `${label} ${amount} ${isUp ? 'higher' : 'lower'}`
}

/** A round amount near the tracker's usual swing, so that an effect reads "per 2000 steps" and not "per step". */
function roundStep(values: number[]): number {
  const mean = sum(values) / values.length
  const swing = 1.5 * Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / values.length)
  const magnitude = 10 ** Math.floor(Math.log10(swing))
  return Number((magnitude * ([5, 2].find((step) => step * magnitude <= swing) ?? 1)).toPrecision(1))
}

function findingOf({ candidate, lag, slope, interval, compared }: Association<TrackerCandidate>, measure: Measure) {
  const { tracker, by } = candidate
  const per = by === 'amount' ? roundStep(compared) : null
  const scaled = (value: number) => halfUp(value * (per ?? 1), 2)
  const step =
    per !== null &&
    (tracker.type === 'clock'
      ? `${Math.round(per * 60)} min later`
      : `${formatAmount(per, tracker.type === 'score' ? null : tracker.unit)} more`)
  const subject = (step ? `${step} ` : '') + trackerLabel(tracker)
  const change = changeText(measure, scaled(slope))
  return {
    name: tracker.name,
    kind: tracker.kind,
    by,
    when: lag === 0 ? ('same_day' as const) : ('next_day' as const),
    effect: scaled(slope),
    interval: [scaled(interval[0]), scaled(interval[1])] as [number, number],
    per,
    unit: per === null ? null : tracker.type === 'clock' ? 'h' : tracker.unit,
    days: compared.length,
    days_with: per === null ? sum(compared) : null,
    days_without: per === null ? compared.length - sum(compared) : null,
    text: `${subject} goes with ${change} ${lag === 0 ? 'the same day' : 'the next day'}`,
  }
}

export interface FindingsQuestion {
  from: Day
  to: Day
  /** `P`, `A`, `D`, `G` or a tracker. */
  measure: string
  basis?: Basis
}

export function findingsOf(folder: Journal, { from, to, measure: typed, basis: asked }: FindingsQuestion) {
  const noted = entryDays(folder, from, to)
  // What was withheld may have held the tag, so such a day is as unknown as one with no note.
  const written = picked(noted, ({ 0: date, 1: withheld }) => !withheld && dayNumber(date))
  const { series: all } = trackedIn(folder, from, to)
  const measure = measureOf(folder, typed, all, from, to)
  if (measure.tracker && asked === 'estimate') refuseIfAny(['basis: a tracker has no estimates; leave it out'])
  // The field that the mood is read from would only be found to agree with itself.
  const moodField = measure.tracker ? undefined : trackerName(folder.settings.mood_field ?? '')
  const trackers = all.filter(
    ({ name, hidden }) => !hidden && name !== moodField && !namesTheSame(name, measure.tracker?.name ?? measure.label),
  )
  const numbers = new Set(written)
  for (const { days } of trackers) days.forEach(({ source }, day) => void (source && numbers.add(dayNumber(day))))
  const series = measure.values
  const usable = (basis: Basis | 'relayed') =>
    [...series[basis].keys()].filter((day) => numbers.has(day) || numbers.has(day - 1))
  const available = { self_report: usable('self_report').length, estimate: usable('estimate').length }
  const needsEstimates = available.self_report < MIN_DAYS && available.estimate > available.self_report
  const basis = asked ?? (needsEstimates ? 'estimate' : 'self_report')

  const absence = absenceOn(written)
  const candidates = trackers
    .flatMap((tracker) => candidatesOf(tracker, absence))
    .filter((each) => !isCopyOf(series[basis], each))
  const { tried, associations } = findAssociations(series[basis], candidates)
  const triedTrackers = new Set(tried.map(({ tracker }) => tracker))
  const days = available[basis]
  const status = tried.length === 0 ? 'too_few_days' : associations.length === 0 ? 'nothing_clear' : 'found'
  const relayed = basis === 'self_report' ? usable('relayed').length : 0
  const reports = relayed > 0 ? `self-reports, ${relayed} of them relayed by an agent` : 'self-reports'
  const source = measure.tracker ? measure.label : basis === 'self_report' ? reports : "the agent's estimates"
  const messages = {
    too_few_days:
      days < MIN_DAYS
        ? `too few days: ${counted(days, 'day')} with a note and a value for ${measure.label}, and ${MIN_DAYS} are needed`
        : `too few days: a tracker needs ${MIN_DAYS} days to compare, ${MIN_DAYS_EACH_WAY} with it and ${MIN_DAYS_EACH_WAY} without`,
    nothing_clear: `nothing stands out from chance in ${days} days of ${source}`,
    found: `${counted(associations.length, 'finding')} in ${days} days of ${source}`,
  }
  return {
    measure: measure.name,
    measure_label: measure.label,
    basis,
    status,
    message: messages[status],
    caveat:
      'Going together says nothing about which leads to which, or whether something else lies behind both.' +
      (basis === 'estimate' ? ' The agent read the same notes, so a finding may only reflect how it reads them.' : ''),
    days,
    available_days: available,
    ...(relayed > 0 && { relayed_days: relayed }),
    comparisons: tried.length,
    findings: associations.map((association) => findingOf(association, measure)),
    too_few_days: trackers.filter((each) => !triedTrackers.has(each)).map(({ name, kind }) => ({ name, kind })),
    withheld: noted.length - written.length,
  }
}
