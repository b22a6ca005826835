/** The figures of a review. Each mean is over the days that have a value, and comes with their number. */
import { type Day, weekday } from '../../core/days.ts'
import { sum } from '../../core/numbers.ts'
import { ascending } from '../../core/order.ts'
import { G_CODES, type GPreset } from '../../journal/preset.ts'
import type { Language } from '../../journal/settings.ts'
import type { Origin } from '../g/g.ts'
import { type DayG, type Mood, meanOf } from './measures.ts'

/** A day or two is no baseline, and no period to hold against one. */
export const LEAST_DAYS_COMPARED = 3

/** The latest of the highest days and of the lowest, among those that may be brought up unasked. */
function extremesOf(moods: Map<Day, Mood>, mayName: (day: Day) => boolean) {
  const days = [...moods].map(([date, { P }]) => ({ date, P })).sort((a, b) => ascending(b.date, a.date))
  const first = (sign: number) => days.toSorted((a, b) => sign * (b.P - a.P)).find(({ date }) => mayName(date))
  const [best, worst] = [first(1), first(-1)]
  return best && worst && best !== worst ? { best, worst } : { best: null, worst: null }
}

export function moodSummary(moods: Map<Day, Mood>, before: Map<Day, Mood> | undefined, mayName: (day: Day) => boolean) {
  if (moods.size === 0) return null
  const all = [...moods.values()]
  const byWeekday = Array.from({ length: 7 }, (): number[] => [])
  for (const [day, { P }] of moods) byWeekday[weekday(day)]?.push(P)
  return {
    days: moods.size,
    P: meanOf(all.map(({ P }) => P)),
    A: meanOf(all.map(({ A }) => A)),
    D: meanOf(all.map(({ D }) => D)),
    /** Monday first. */
    P_by_weekday: byWeekday.map(meanOf),
    ...extremesOf(moods, mayName),
    previous:
      before && Math.min(before.size, moods.size) >= LEAST_DAYS_COMPARED
        ? { days: before.size, P: meanOf([...before.values()].map(({ P }) => P)) }
        : null,
  }
}

const isOwn = ({ origin }: { origin: Origin }) => origin === 'self' || origin === 'relayed'
const isEstimate = ({ origin }: { origin: Origin }) => origin === 'estimate'

function gMeans(days: DayG[]) {
  const scored = days.filter(({ G }) => G !== null)
  const [B, E, G] = (['B', 'E', 'G'] as const).map((line) => meanOf(scored.map((day) => day[line])))
  const relayed = scored.filter(({ origin }) => origin === 'relayed').length
  return scored.length > 0
    ? { days: scored.length, ...(relayed > 0 && { relayed }), B: B ?? null, E: E ?? null, G: G ?? null }
    : null
}

/** A day with a fill is counted in `filled_days` and in no mean of G. Its real items still count as items. */
export function gSummary(days: DayG[], preset: GPreset, language: Language) {
  const items = days.flatMap((day) => day.items)
  const figure = (values: { value: number }[]) =>
    values.length > 0 ? { days: values.length, mean: meanOf(values.map(({ value }) => value)) } : null
  return {
    self_report: gMeans(days.filter(isOwn)),
    estimate: gMeans(days.filter(isEstimate)),
    filled_days: days.filter(({ origin }) => origin === 'fill').length,
    items: G_CODES.map((code) => {
      const values = items.filter((item) => item.code === code)
      const label = preset.items[code].label[language]
      return { code, label, self_report: figure(values.filter(isOwn)), estimate: figure(values.filter(isEstimate)) }
    }).filter((item) => item.self_report ?? item.estimate),
  }
}

export function xpSummary(totals: Map<Day, number>) {
  const [best] = [...totals].sort((a, b) => b[1] - a[1])
  if (!best) return null
  const all = [...totals.values()]
  return { days: all.length, total: sum(all), mean: meanOf(all), best: { date: best[0], total: best[1] } }
}
