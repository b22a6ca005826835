/** How a series stands against its goal. A day without a value neither meets it nor misses it. */
import { addDays, type Day, mondayOf } from '../../core/days.ts'
import { sum } from '../../core/numbers.ts'
import { groupBy } from '../../core/order.ts'
import { near } from './clock-times.ts'
import type { Goal } from './goals.ts'
import type { Series } from './series.ts'
import { streaksOf } from './streaks.ts'
import { tidy } from './units.ts'
import { formatValue } from './wording.ts'

/** What counts toward the goal, by day or by the week's Monday. */
function standings({ type, days }: Series, goal: Goal): [Day, number][] {
  const daily = [...days].flatMap(([day, { value, done }]): [Day, number][] => {
    if (goal.counts === 'days') return [[day, Number(done)]]
    if (value === null) return done || type === 'clock' ? [] : [[day, 0]]
    return [[day, type === 'clock' ? near(goal.value, value) : value]]
  })
  if (goal.per === 'day') return daily
  return [...groupBy(daily, ([day]) => mondayOf(day))].map(([monday, week]) => [
    monday,
    tidy(sum(week.map(([, value]) => value))),
  ])
}

/** Of a series that holds the days `from` to `last`. */
export function goalProgress(series: Series, from: Day, last: Day, today: Day) {
  const { goal } = series
  if (!goal) return null
  const all = standings(series, goal)
  const latest = all.at(-1)?.[1] ?? null
  if (goal.bound === 'target')
    return { ...goal, met: null, of: null, streak: null, to_go: latest === null ? null : tidy(goal.value - latest) }
  const isLeast = goal.bound === 'at_least'
  const meets = (value: number) => (value === goal.value ? !goal.strict : value > goal.value === isLeast)
  const secondMeets = (day: Day) =>
    goal.second === undefined || (series.days.get(day)?.second ?? 0) <= goal.second !== isLeast
  // A part of a week can reach a minimum or pass a maximum, and can show nothing else.
  const isWhole = (start: Day) =>
    goal.per === 'day' || (start >= from && addDays(start, 6) <= last && addDays(start, 6) < today)
  const judged = all.filter(([start, value]) => isWhole(start) || meets(value) === isLeast)
  const met = judged.filter(([day, value]) => meets(value) && secondMeets(day)).map(([day]) => day)
  const isBroken = judged.length > 0 && judged.at(-1)?.[0] !== met.at(-1) && !(isLeast && judged.at(-1)?.[0] === today)
  const streak = goal.per === 'day' ? streaksOf(met, last, today) : streaksOf(met, mondayOf(last), mondayOf(today), 7)
  // A week in which a habit was never written is a week without it, once there is a first.
  const weeks: Day[] = []
  if (goal.per === 'week' && isLeast)
    for (let monday = all[0]?.[0]; monday && monday <= last; monday = addDays(monday, 7)) weeks.push(monday)
  const of = new Set([...judged.map(([day]) => day), ...weeks.filter(isWhole)]).size
  return { ...goal, met: met.length, of, streak: { ...streak, ...(isBroken && { current: 0 }) }, to_go: null }
}

/** `at least 8h`, `by 23:00`, `at least 3 days a week`. */
export function describeGoal(
  scale: Pick<Series, 'type' | 'unit'>,
  { bound, strict, value, second, per, counts }: Goal,
): string {
  const words = scale.type === 'clock' ? ['from', 'after', 'by', 'before'] : ['at least', 'over', 'at most', 'under']
  const word = bound === 'target' ? 'reach' : words[(bound === 'at_most' ? 2 : 0) + Number(strict)]
  const amount = counts === 'days' ? `${value} ${value === 1 ? 'day' : 'days'}` : formatValue(scale, value, second)
  return `${word} ${amount}${per === 'week' ? ' a week' : ''}`
}
