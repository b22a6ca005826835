/** The page's charts. Positions are percentages, so that marks and labels keep their size on any screen. */
import { type Day, weekday } from '../../../core/days.ts'
import { type Content, html, type Markup } from '../../charts/html.ts'
import type { Origin } from '../../g/g.ts'
import { meanOf } from '../measures.ts'
import type { Words } from './words.ts'

export interface Dot {
  value: number
  origin: Origin
  shade?: string
}

/** Longer than this, a line through every day would be all zigzag. */
export const MOST_DAYS_UNSMOOTHED = 45

const across = (at: number, count: number) => (100 * (at + 0.5)) / count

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

function dateLabels(dates: Day[], words: Words): Content {
  const [isTick, label] =
    dates.length <= 7
      ? [() => true, (day: Day) => words.weekdays[weekday(day)]]
      : dates.length <= 70
        ? [(day: Day) => weekday(day) === 0, words.shortDay]
        : dates.length <= 731
          ? [(day: Day) => day.endsWith('-01'), words.month]
          : [(day: Day) => day.endsWith('-01-01'), (day: Day) => day.slice(0, 4)]
  const ticks = [...dates.entries()].filter(([, day]) => isTick(day))
  const step = Math.ceil(ticks.length / 12)
  return ticks
    .filter((_, index) => index % step === 0)
    .map(([at, day], index, { length }) => {
      const minor = length > 5 && dates.length > 7 && index % 2 === 1 && 'minor'
      return html`<text class="${minor}" x="${across(at, dates.length)}%" y="100%" dy="20" text-anchor="middle">${label(day)}</text>`
    })
}

function frame(label: string, kind: string, dates: Day[], ticks: number[], words: Words, body: Content): Markup {
  const rules = ticks.map((tick) => {
    const y = 100 - (100 * tick) / (ticks.at(-1) ?? 1)
    return html`<line x2="100%" y1="${y}%" y2="${y}%"/><text x="-8" y="${y}%" dy="4" text-anchor="end">${tick}</text>`
  })
  return html`<svg class="plot ${kind}" role="img" aria-label="${label}">${rules}${dateLabels(dates, words)}${body}</svg>`
}

/** A line that breaks wherever a day has no value. */
function trend(values: (number | null)[], top: number, kind: string): Markup {
  const reach = values.length > MOST_DAYS_UNSMOOTHED ? 3 : 0
  const points = values.map((_, at) => {
    const near = values.slice(Math.max(0, at - reach), at + reach + 1)
    return near.filter((value) => value !== null).length > reach ? meanOf(near) : null
  })
  const steps = points.map((value, at) => {
    const pen = (points[at - 1] ?? null) === null ? 'M' : 'L'
    return value !== null && html`${pen}${across(at, values.length)} ${100 - (100 * value) / top}`
  })
  return html`<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path class="trend ${kind}" d="${steps}"/></svg>`
}

/** One mark a day. Self-reports and estimates each have their own line, and a fill is on neither. */
export function dotPlot(label: string, dates: Day[], dots: (Dot | null)[], ticks: number[], words: Words): Markup {
  const top = ticks.at(-1) ?? 1
  const of = (...origins: Origin[]) => dots.map((dot) => (dot && origins.includes(dot.origin) ? dot.value : null))
  const radius = dates.length > 120 ? 2.6 : dates.length > MOST_DAYS_UNSMOOTHED ? 3.5 : 5
  const marks = dots.map(
    (dot, at) =>
      dot &&
      html`<svg x="${across(at, dots.length)}%" y="${100 - (100 * dot.value) / top}%">${mark(dot.origin, radius, dot.shade)}</svg>`,
  )
  const key = usedOrigins(dots).map(
    (origin) =>
      html`<span><svg width="12" height="12" viewBox="-6 -6 12 12" aria-hidden="true">${mark(origin, 4.5)}</svg>${words.origins[origin]}</span>`,
  )
  const body = [trend(of('self', 'relayed'), top, 'self'), trend(of('estimate'), top, 'estimate'), marks]
  const density = dates.length > MOST_DAYS_UNSMOOTHED ? 'dense' : ''
  return html`${frame(label, density, dates, ticks, words, body)}<p class="key">${key}</p>`
}

/** Heights from 0 to 1. Zero is a flat line, and null is a gap. */
export function bars(heights: (number | null)[]): Markup {
  const width = 100 / heights.length
  const rects = heights.map((height, at) => {
    const tall = Math.max(height ? 8 : 5, 100 * (height ?? 0))
    return (
      height !== null &&
      html`<rect${height === 0 && html` class="none"`} x="${(at + 0.12) * width}%" y="${100 - tall}%" width="${width * 0.76}%" height="${tall}%"/>`
    )
  })
  return html`<g class="bars">${rects}</g>`
}

export function barPlot(label: string, dates: Day[], values: (number | null)[], words: Words): Markup {
  const top = Math.max(50, Math.ceil(Math.max(...values.map((value) => value ?? 0)) / 50) * 50)
  return frame(label, 'short', dates, [0, top / 2, top], words, bars(values.map((value) => value && value / top)))
}
