/** The year in pixels: a row a month, and a button a day. */
import { type Day, eachDay } from '../../../core/days.ts'
import { oneDecimal } from '../../../core/numbers.ts'
import { html, type Markup } from '../../charts/html.ts'
import { earlier, lastOfMonth, monthsOf } from '../period.ts'
import type { Review } from '../review.ts'
import { usedOrigins } from './plots.ts'
import { moodLevel } from './shades.ts'
import type { Words } from './words.ts'

export function pixelSection(review: Review, words: Words): Markup {
  const { pixels, today, shared, kind } = review
  const pixelOn = new Map(pixels.days.map((pixel) => [pixel.date, pixel]))
  const dayOn = new Map(review.days.map((day) => [day.date, day]))
  const start = review.days.at(-1)?.date

  const cell = (date: Day) => {
    if (date < pixels.from || date > pixels.to || date > today) return html`<span class="cell later"></span>`
    const [pixel, day] = [pixelOn.get(date), dayOn.get(date)]
    const reading = pixel ? `${words.axes.P} ${oneDecimal(pixel.P)} (${words.origins[pixel.origin]})` : words.noReading
    const title = [words.longDay(date), reading, day?.mood?.words.join(', '), day?.excerpt].filter(Boolean).join(' · ')
    const look = pixel && `${pixel.origin} l${moodLevel(pixel.P)}`
    return html`<button class="cell ${look}" tabindex="${date === start ? 0 : -1}" title="${title}"></button>`
  }

  const isYear = !shared && kind !== 'range'
  const months = monthsOf(pixels.from, earlier(pixels.to, today))
  // A week that began in December adds its month to the year's twelve.
  const standsUp = months.length >= 6 && months.length <= 13
  const rows = months.map((first, at) => [
    months.length > 13 && (at === 0 || first.endsWith('01-01')) && html`<h3>${first.slice(0, 4)}</h3>`,
    html`<div><span>${words.month(first)}</span>${eachDay(first, lastOfMonth(first)).map(cell)}</div>\n`,
  ])
  const ruler = Array.from(
    { length: 32 },
    (_, day) => html`<span>${(day === 1 || (day > 0 && day % 5 === 0)) && day}</span>`,
  )
  const steps = [1, 2, 3, 4, 5].map((level) => html`<i class="cell self l${level}"></i>`)
  const origins = usedOrigins(pixels.days).map(
    (origin) => html`<span><i class="cell ${origin}"></i>${words.origins[origin]}</span>`,
  )
  const title = isYear ? words.yearInPixels(pixels.to.slice(0, 4)) : words.dayByDay
  return html`<section><h2>${title}</h2>
<p class="key"><span>${words.low}${steps}${words.high}</span>${origins}<span><i class="cell"></i>${words.noReading}</span></p>
<div class="pixels ${standsUp && 'year'}" role="group" aria-label="${title}"><div class="ruler" aria-hidden="true">${ruler}</div>${rows}</div>
<output data-hint="${words.pick}"></output></section>`
}
