/** A chart for each tracker, with dates and a unit. */
import type { Day } from '../../../core/days.ts'
import { sum } from '../../../core/numbers.ts'
import { type Content, html } from '../../charts/html.ts'
import { near } from '../../trackers/clock-times.ts'
import type { Mark } from '../../trackers/events.ts'
import type { TrackerSummary } from '../../trackers/figures.ts'
import { trackerLabel } from '../../trackers/names.ts'
import { tidy } from '../../trackers/units.ts'
import { formatValue } from '../../trackers/wording.ts'
import { isMeasured } from '../buckets.ts'
import { meanOf } from '../measures.ts'
import { stretchesOf } from '../stretches.ts'
import { trackerFacts } from '../tracker-facts.ts'
import { plotOn } from './plots.ts'
import type { Words } from './words.ts'

const TRACKERS_SHOWN = 40
const MOST_POINTS = 100

interface Tracked {
  shared: boolean
  trackers: TrackerSummary[]
  coverage: { written: number | null }
  days: { date: Day }[]
}

/** Two to four round numbers that take in the values. */
function ticksAround(values: number[], leastStep = 0): number[] {
  const [low, high] = [Math.min(...values), Math.max(...values)]
  const rough = Math.max((high - low || Math.abs(high) / 5 || 1) / 2, leastStep)
  const power = 10 ** Math.floor(Math.log10(rough))
  const step = power * ([1, 2, 5].find((size) => size * power >= rough) ?? 10)
  const first = Math.floor(tidy(low / step))
  const length = Math.max(2, Math.ceil(tidy(high / step)) - first + 1)
  return Array.from({ length }, (_, at) => tidy((first + at) * step))
}

/** What one point stands for. A dose is never averaged, and only what adds up is summed. */
function figureOf(tracker: TrackerSummary, review: Tracked) {
  if (tracker.mean === null || tracker.type === 'done') return 'count'
  return tracker.dose ? 'dose' : isMeasured(tracker, review) ? 'mean' : 'total'
}

/** The day's amount. A day noted as not done is listed as 0, which is no amount. */
function amountOn({ type, by_day, not_done, min, mean }: TrackerSummary, date: Day): number[] {
  const value = by_day[date] ?? null
  if (value === null || (value === 0 && not_done > 0 && (type === 'clock' || type === 'dose' || (min ?? 0) > 0)))
    return []
  return [type === 'clock' ? near(mean ?? 0, value) : value]
}

function chart(tracker: TrackerSummary, review: Tracked, marks: Mark[], words: Words): Content {
  const { by_day, second, type, unit } = tracker
  const { step, stretches } = stretchesOf(review.days, MOST_POINTS)
  const figure = figureOf(tracker, review)
  const values = stretches.map(({ days }) => {
    const amounts = days.flatMap(({ date }) => amountOn(tracker, date))
    if (figure === 'count') return days.filter(({ date }) => date in by_day && by_day[date] !== 0).length || null
    return figure === 'mean'
      ? meanOf(amounts)
      : amounts.length === 0
        ? null
        : figure === 'total'
          ? sum(amounts)
          : (amounts.at(-1) ?? null)
  })
  const seconds = stretches.map(({ days }) => meanOf(days.map(({ date }) => second?.by_day[date])))
  const outOf = type === 'score' && unit?.startsWith('/') ? [0, Number(unit.slice(1))] : []
  const known = [...values, ...seconds, ...outOf].filter((value) => value !== null)
  const ticks = ticksAround(
    figure === 'mean' && known.length > 0 ? known : [0, ...known],
    figure === 'count' || type === 'clock' ? 1 : 0,
  )
  const isYesOrNo = figure === 'count' && step === 'day'
  const tickText = (tick: number) =>
    isYesOrNo ? (tick ? words.yes : '') : figure === 'count' ? String(tick) : formatValue({ type, unit: null }, tick)
  const unitName =
    type === 'clock' ? words.timeOfDay : unit?.startsWith('/') ? words.outOf(unit.slice(1)) : unit && words.inUnit(unit)
  const caption =
    figure === 'count'
      ? words.countOf[step]
      : `${unitName ?? words.noUnit}${step === 'day' ? '' : `, ${words.pointOf[figure](words.steps[step])}`}`
  const label = `${trackerLabel(tracker)}: ${caption}`
  const plot = plotOn(
    { label, dates: review.days.map(({ date }) => date), ticks, tickText, size: isYesOrNo ? 'small flat' : 'small' },
    words,
  )

  const each = (of: (number | null)[], draw: typeof plot.bar) =>
    stretches.map((stretch, at) => typeof of[at] === 'number' && draw(stretch, of[at]))
  const disc = html`<circle r="${stretches.length > 45 ? 1.8 : 2.5}"/>`
  const dots = (of: (number | null)[]) => [
    figure === 'mean' && plot.line(stretches, of),
    each(of, (span, value) => plot.dot(span, value, disc)),
  ]
  const missed = stretches.map(({ days }) =>
    step === 'day' && figure !== 'mean' && by_day[days[0]?.date ?? ''] === 0 ? 0 : null,
  )
  const crosses = each(missed, (span) => plot.dot(span, 0, html`<path class="missed" d="M-3-3 3 3M-3 3 3-3"/>`))
  const body =
    figure === 'count' || figure === 'total' ? each(values, plot.bar) : [dots(values), second && dots(seconds)]
  return html`<figure><h3>${trackerLabel(tracker)} <small>${caption}</small></h3><p>${trackerFacts(tracker, review, words).join(' · ')}</p>
${plot.frame([plot.flags(marks, false), body, crosses])}</figure>\n`
}

export function trackerSection(review: Tracked, words: Words, marks: Mark[] = []): Content {
  const shown = review.shared ? review.trackers : review.trackers.slice(0, TRACKERS_SHOWN)
  const figures = shown.map((tracker) => chart(tracker, review, marks, words))
  const rest = review.trackers.length - shown.length
  return (
    shown.length > 0 &&
    html`<section class="long"><h2>${words.trackers}</h2><p>${words.trackerScale} ${rest > 0 && words.more(rest)}</p>
<div class="trackers">${figures}</div></section>`
  )
}
