/** The page's charts. Positions are percentages, so that marks and labels keep their size on any screen. */
import { type Day, daysBetween, weekday } from '../../../core/days.ts'
import { type Content, html, type Markup } from '../../charts/html.ts'
import type { Origin } from '../../g/g.ts'
import type { Mark } from '../../trackers/events.ts'
import { meanOf } from '../measures.ts'
import { type Stretch, stretchesOf } from '../stretches.ts'
import { moodLevel } from './shades.ts'
import type { Words } from './words.ts'

/** Longer than this, a line through every day would be all zigzag. */
export const MOST_DAYS_UNSMOOTHED = 45
const MOST_DOTS = 366
const MOST_NUMBERED = 12

/** The same shapes as in the other charts: a disc, a half disc, a diamond and a ring. */
function mark(origin: Origin, r: number, shade = ''): Markup {
  const corner = r * 1.2
  const shapes = {
    self: html`<circle r="${r}"/>`,
    fill: html`<circle r="${r * 0.85}"/>`,
    estimate: html`<path d="M0-${corner}L${corner} 0 0 ${corner}-${corner} 0Z"/>`,
    relayed: html`<circle class="ring" r="${r}"/><path d="M0-${r}A${r} ${r} 0 0 0 0 ${r}Z"/>`,
  }
  return html`<g class="mark ${origin} ${shade}">${shapes[origin]}</g>`
}

export const usedOrigins = (used: ({ origin: Origin } | null)[]): Origin[] =>
  (['self', 'relayed', 'estimate', 'fill'] as const).filter((origin) => used.some((each) => each?.origin === origin))

function dateTicks(dates: Day[], most: number, words: Words): [number, Content][] {
  const monthOrYear = (day: Day) => (day.endsWith('-01-01') && dates[0] !== day ? day.slice(0, 4) : words.month(day))
  const [isTick, label] =
    dates.length <= 14
      ? [() => true, words.shortDay]
      : dates.length <= 70
        ? [(day: Day) => weekday(day) === 0, words.shortDay]
        : dates.length <= 731
          ? [(day: Day) => day.endsWith('-01'), monthOrYear]
          : [(day: Day) => day.endsWith('-01-01'), (day: Day) => day.slice(0, 4)]
  const ticks = [...dates.entries()].filter(([, day]) => isTick(day))
  const step = Math.ceil(ticks.length / most)
  return ticks.filter((_, index) => index % step === 0).map(([at, day]) => [at, label(day)])
}

export interface Axes {
  label: string
  dates: Day[]
  /** From the lowest to the highest. */
  ticks: number[]
  tickText?(tick: number): string
  size?: 'short' | 'small' | 'small flat'
}

type Span = Stretch<unknown>

/** What draws on a pair of axes. */
export function plotOn({ label, dates, ticks, tickText = String, size }: Axes, words: Words) {
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)]
  const x = (at: number) => (100 * at) / dates.length
  const middle = ({ at, days }: Span) => x(at + days.length / 2)
  const y = (value: number) => 100 - (100 * (value - low)) / (high - low)
  return {
    dot: (span: Span, value: number, shape: Markup) => html`<svg x="${middle(span)}%" y="${y(value)}%">${shape}</svg>`,

    bar: ({ at, days: { length } }: Span, value: number) =>
      html`<rect x="${x(at + 0.12 * length)}%" y="${y(Math.max(0, value))}%" width="${x(0.76 * length)}%" height="${Math.abs(y(0) - y(value))}%"/>`,

    /** It breaks wherever there is no value. */
    line(spans: Span[], values: (number | null)[], kind = '') {
      const steps = spans.map((span, at) => {
        const value = values[at] ?? null
        return value !== null && html`${(values[at - 1] ?? null) === null ? 'M' : 'L'}${middle(span)} ${y(value)}`
      })
      return html`<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path class="trend ${kind}" d="${steps}"/></svg>`
    },

    /** Numbered as in their list. Those too close to tell apart share a label. */
    flags(marks: Mark[], isNumbered = marks.length <= MOST_NUMBERED) {
      const places = marks.map(({ date }) => x(daysBetween(dates[0] ?? date, date) + 0.5))
      const isNear = (at: number) => Math.abs((places[at] ?? 200) - (places[at - 1] ?? -100)) < 5
      return places.map((place, at) => {
        let last = at
        while (isNear(last + 1)) last += 1
        const numbers = isNumbered && !isNear(at) && (last > at ? `${at + 1}–${last + 1}` : at + 1)
        return html`<g class="flag"><line x1="${place}%" x2="${place}%" y2="100%"/><text x="${place}%" dy="-6" text-anchor="middle">${numbers}</text></g>`
      })
    },

    frame(body: Content): Markup {
      const rules = ticks.map(
        (tick) =>
          html`<line x2="100%" y1="${y(tick)}%" y2="${y(tick)}%"/><text x="-8" y="${y(tick)}%" dy="4" text-anchor="end">${tickText(tick)}</text>`,
      )
      const labels = dateTicks(dates, size?.startsWith('small') ? 6 : 12, words).map(
        ([at, text], index, { length }) =>
          html`<text class="${length > 5 && index % 2 === 1 && 'minor'}" x="${x(at + 0.5)}%" y="100%" dy="18" text-anchor="middle">${text}</text>`,
      )
      const density = dates.length > MOST_DAYS_UNSMOOTHED && 'dense'
      return html`<svg class="plot ${size} ${density}" role="img" aria-label="${label}">${rules}${labels}${body}</svg>`
    },
  }
}

/** The mean of the week around each day, where most of that week has a value. */
const smoothed = (values: (number | null)[]) =>
  values.map((_, at) => {
    const near = values.slice(Math.max(0, at - 3), at + 4)
    return near.filter((value) => value !== null).length > 3 ? meanOf(near) : null
  })

export interface Scored {
  date: Day
  dot: { value: number; origin: Origin } | null
}

const KINDS: Origin[][] = [['self', 'relayed'], ['estimate'], ['fill']]

/** A mark for each day, week or month. Self-reports and estimates each have their own line, and a fill is on neither. */
export function dotPlot(label: string, days: Scored[], top: 5 | 10, marks: Mark[], words: Words): Markup {
  const { step, stretches } = stretchesOf(days, MOST_DOTS)
  const ticks = [0, 1, 2, 3, 4, 5].map((fifth) => (fifth * top) / 5)
  const plot = plotOn({ label, dates: days.map(({ date }) => date), ticks }, words)
  const radius = stretches.length > 100 ? 2.6 : stretches.length > MOST_DAYS_UNSMOOTHED ? 3.5 : 5
  const isSmoothed = step === 'day' && days.length > MOST_DAYS_UNSMOOTHED
  const kinds = step === 'day' ? KINDS : KINDS.slice(0, 2)
  const drawn = kinds.map((origins) => {
    const dots = stretches.map((stretch) => {
      const own = stretch.days.flatMap(({ dot }) => (dot && origins.includes(dot.origin) ? dot : []))
      const [value, origin] = [meanOf(own.map((dot) => dot.value)), usedOrigins(own).at(-1)]
      return value !== null && origin ? { stretch, value, origin } : null
    })
    const values = dots.map((dot) => dot?.value ?? null)
    return {
      dots,
      line: origins[0] !== 'fill' && plot.line(stretches, isSmoothed ? smoothed(values) : values, origins[0]),
    }
  })
  const dots = drawn.flatMap((kind) => kind.dots)
  const shapes = dots.map(
    (dot) =>
      dot && plot.dot(dot.stretch, dot.value, mark(dot.origin, radius, top === 5 ? `l${moodLevel(dot.value)}` : '')),
  )
  const key = usedOrigins(dots).map(
    (origin) =>
      html`<span><svg width="12" height="12" viewBox="-6 -6 12 12" aria-hidden="true">${mark(origin, 4.5)}</svg>${words.origins[origin]}</span>`,
  )
  const flagged = marks.map(
    ({ date, kind, text }) =>
      html`<li>${text}${kind === 'event' && `, ${words.shortDay(date)}`}${days.length > MOST_DOTS && ` ${date.slice(0, 4)}`}</li>`,
  )
  const list = html`<ol class="flags">${flagged}</ol>`
  return html`${plot.frame([plot.flags(marks), drawn.map(({ line }) => line), shapes])}
<p class="key">${key}<span>${words.markIs[step]} ${isSmoothed && words.weeklyMean}</span></p>
${marks.length > MOST_NUMBERED ? html`<details><summary>${words.marks(marks.length)}</summary>${list}</details>` : marks.length > 0 && list}`
}
