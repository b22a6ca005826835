/** A tracker, or mood, as one number a day: what can be averaged, drawn and compared. */
import { type Day, FIRST_DAY } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { didYouMean } from '../../core/suggest.ts'
import type { Journal } from '../../journal/journal.ts'
import { withTypedRatings } from '../ratings/typed.ts'
import { entriesOf } from '../review/entries.ts'
import { moodsOf } from '../review/measures.ts'
import { numbersOf } from './figures.ts'
import { trackerName } from './names.ts'
import type { Series } from './series.ts'
import { findSeries } from './trackers.ts'

/** The days on which not naming a habit says that it was not done. What was withheld may have named it. */
const writtenDays = (folder: Journal, from: Day, to: Day): Day[] =>
  entriesOf(folder, from, to).flatMap(({ date, withheld }) => (withheld ? [] : date))

/** Where the person ticks boxes or writes `no`, a day that has neither is not known. */
export const isSpelledOut = ({ kind, days }: Series): boolean =>
  kind !== 'tag' && kind !== 'person' && [...days.values()].some(({ done }) => !done)

/** 1 or 0. */
function presenceOf(series: Series, written: Day[]): Map<Day, number> {
  const { days } = series
  const known = isSpelledOut(series) ? [...days.keys()] : [...new Set([...written, ...days.keys()])].sort()
  return new Map(known.map((day) => [day, Number(days.get(day)?.done === true)]))
}

export interface Daily {
  /** `presence` is 1 or 0, so its mean is a share of days. */
  by: 'amount' | 'presence'
  values: Map<Day, number>
}

/** By its amounts if at least half of its days have one. */
export function dailyOf(folder: Journal, series: Series, from: Day, to: Day): Daily {
  const amounts = numbersOf(series)
  const done = [...series.days.values()].filter((point) => point.done).length
  // A day without a weight or a mood says nothing, so none at all is not 0% of days.
  const isAmount = series.type !== 'done' && (amounts.size > 0 || series.kind === 'field') && 2 * amounts.size >= done
  const values = isAmount ? amounts : presenceOf(series, writtenDays(folder, from, to))
  return {
    by: isAmount ? 'amount' : 'presence',
    values: new Map([...values].filter(([day]) => day >= from && day <= to)),
  }
}

export function requireSeries(folder: Journal, all: Series[], typed: string, field = 'name'): Series {
  const found = findSeries(folder, all, typed)
  if (found) return found
  const problem = `${field}: there is no tracker "${trackerName(typed)}"${didYouMean(
    trackerName(typed),
    all.map(({ name }) => name),
  )}`
  throw new EtraceError('not_found', problem, 'run "etrace track list" for those that you have')
}

export type Basis = 'self_report' | 'estimate'

/**
 * What a name asks for. `mood` is the self-reports, else a tracker of that name, else the agent's estimates; `basis`
 * says which readings, and they are never mixed.
 */
export function subjectOf(folder: Journal, all: Series[], typed: string): { series: Series; basis: Basis | null } {
  if (typed.trim().toLowerCase() !== 'mood') return { series: requireSeries(folder, all, typed), basis: null }
  const { today } = folder.clock
  const { reported, estimated } = moodsOf(withTypedRatings(folder, FIRST_DAY, today), FIRST_DAY, today)
  const tracker = findSeries(folder, all, typed)
  if (tracker && tracker.days.size > reported.size) return { series: tracker, basis: null }
  const basis = reported.size === 0 && estimated.size > 0 ? 'estimate' : 'self_report'
  const days = new Map(
    [...(basis === 'estimate' ? estimated : reported)].map(([day, { P }]) => [day, { value: P, done: true }]),
  )
  const series: Series = {
    name: 'mood',
    kind: 'field',
    type: 'score',
    unit: '/5',
    per_day: 'mean',
    adds_up: false,
    goal: null,
    hidden: false,
    days,
  }
  return { series, basis }
}
