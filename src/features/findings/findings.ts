/** What goes with mood: turns a journal into series, and what stands out in them into findings. */
import { type Day, dayNumber } from '../../core/days.ts'
import { halfUp, sum } from '../../core/numbers.ts'
import { counted } from '../../core/wording.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Axis } from '../../journal/preset.ts'
import { entriesOf } from '../review/entries.ts'
import { gDays, type Mood, moodsOf } from '../review/measures.ts'
import { numbersOf } from '../trackers/figures.ts'
import { trackerLabel } from '../trackers/names.ts'
import type { Series } from '../trackers/series.ts'
import { trackedIn } from '../trackers/trackers.ts'
import { formatAmount } from '../trackers/wording.ts'
import { type Association, findAssociations, MIN_DAYS, MIN_DAYS_EACH_WAY } from './associations.ts'

export type Measure = Axis | 'G'
export const BASES = ['self_report', 'estimate'] as const
export type Basis = (typeof BASES)[number]

export const MEASURE_NAMES: Record<Measure, string> = { P: 'mood', A: 'arousal', D: 'sense of control', G: 'G' }

function measured(folder: Journal, measure: Measure, from: Day, to: Day): Record<Basis, Map<number, number>> {
  const series = (days: [Day, number | null][]) =>
    new Map(days.flatMap(([day, value]) => (value === null ? [] : [[dayNumber(day), value] as const])))
  if (measure === 'G') {
    const days = [...gDays(folder, from, to)]
    const of = (...origins: string[]) =>
      series(days.filter(([, { origin }]) => origins.includes(origin)).map(([day, { G }]) => [day, G]))
    return { self_report: of('self', 'relayed'), estimate: of('estimate') }
  }
  const { reported, estimated } = moodsOf(folder, from, to)
  const of = (moods: Map<Day, Mood>) => series([...moods].map(([day, mood]) => [day, mood[measure]]))
  return { self_report: of(reported), estimate: of(estimated) }
}

interface TrackerCandidate {
  tracker: Series
  by: 'presence' | 'amount'
  values: Map<number, number>
}

/** A habit is absent only on a day that was written. A field has no absence: a day without a weight is not weightless. */
function candidatesOf(tracker: Series, known: [Day, number][]): TrackerCandidate[] {
  if (tracker.days.size < MIN_DAYS_EACH_WAY) return []
  const amounts = [...numbersOf(tracker)].map(([day, amount]) => [dayNumber(day), amount] as const)
  const byAmount: TrackerCandidate = { tracker, by: 'amount', values: new Map(amounts) }
  if (tracker.kind === 'field') return [byAmount]
  const did = (day: Day) => Number(tracker.days.get(day)?.done === true)
  return [{ tracker, by: 'presence', values: new Map(known.map(([day, number]) => [number, did(day)])) }, byAmount]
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
  const subject = (per === null ? '' : `${formatAmount(per, tracker.unit)} more `) + trackerLabel(tracker)
  const change = `${MEASURE_NAMES[measure]} ${Math.abs(scaled(slope)).toFixed(2)} ${slope > 0 ? 'higher' : 'lower'}`
  return {
    name: tracker.name,
    kind: tracker.kind,
    by,
    when: lag === 0 ? ('same_day' as const) : ('next_day' as const),
    effect: scaled(slope),
    interval: [scaled(interval[0]), scaled(interval[1])] as [number, number],
    per,
    unit: per === null ? null : tracker.unit,
    days: compared.length,
    days_with: per === null ? sum(compared) : null,
    days_without: per === null ? compared.length - sum(compared) : null,
    text: `${subject} goes with ${change} ${lag === 0 ? 'the same day' : 'the next day'}`,
  }
}

export interface FindingsQuestion {
  from: Day
  to: Day
  measure: Measure
  basis?: Basis
}

export function findingsOf(folder: Journal, { from, to, measure, basis: asked }: FindingsQuestion) {
  const noted = entriesOf(folder, from, to)
  // What was withheld may have held the tag, so such a day is as unknown as one with no note.
  const written = noted.filter(({ withheld }) => !withheld)
  const known = written.map(({ date }): [Day, number] => [date, dayNumber(date)])
  const numbers = new Set(known.map(([, number]) => number))
  const series = measured(folder, measure, from, to)
  const usable = (basis: Basis) => [...series[basis].keys()].filter((day) => numbers.has(day) || numbers.has(day - 1))
  const available = { self_report: usable('self_report').length, estimate: usable('estimate').length }
  const needsEstimates = available.self_report < MIN_DAYS && available.estimate > available.self_report
  const basis = asked ?? (needsEstimates ? 'estimate' : 'self_report')

  const trackers = trackedIn(folder, from, to).series
  const candidates = trackers.flatMap((tracker) => candidatesOf(tracker, known))
  const { tried, associations } = findAssociations(series[basis], candidates)
  const triedTrackers = new Set(tried.map(({ tracker }) => tracker))
  const days = available[basis]
  const status = tried.length === 0 ? 'too_few_days' : associations.length === 0 ? 'nothing_clear' : 'found'
  const source = basis === 'self_report' ? 'self-reports' : "the agent's estimates"
  const messages = {
    too_few_days:
      days < MIN_DAYS
        ? `too few days: ${counted(days, 'day')} with a note and a value for ${MEASURE_NAMES[measure]}, and ${MIN_DAYS} are needed`
        : `too few days: a tracker needs ${MIN_DAYS} days to compare, ${MIN_DAYS_EACH_WAY} with it and ${MIN_DAYS_EACH_WAY} without`,
    nothing_clear: `nothing stands out from chance in ${days} days of ${source}`,
    found: `${counted(associations.length, 'finding')} in ${days} days of ${source}`,
  }
  return {
    measure,
    basis,
    status,
    message: messages[status],
    caveat:
      'Going together says nothing about which leads to which, or whether something else lies behind both.' +
      (basis === 'estimate' ? ' The agent read the same notes, so a finding may only reflect how it reads them.' : ''),
    days,
    available_days: available,
    comparisons: tried.length,
    findings: associations.map((association) => findingOf(association, measure)),
    too_few_days: trackers.filter((each) => !triedTrackers.has(each)).map(({ name, kind }) => ({ name, kind })),
    withheld: noted.length - written.length,
  }
}
