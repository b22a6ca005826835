/** The days as coloured cells: a calendar for a few weeks, a row a month for a year, and a row a year beyond that. */
import { type Day, eachDay, lastOfMonth, weekday } from '../../../core/days.ts'
import { oneDecimal } from '../../../core/numbers.ts'
import { groupBy } from '../../../core/order.ts'
import { type Content, html } from '../../charts/html.ts'
import { meanOf } from '../measures.ts'
import { earlier, monthsOf } from '../period.ts'
import type { Review, ReviewDay } from '../review.ts'
import { MOST_DAYS_UNSMOOTHED, usedOrigins } from './plots.ts'
import { moodLook } from './shades.ts'
import type { Words } from './words.ts'

const MOST_MONTHS_OPEN = 24

const RULER = html`<div class="ruler" aria-hidden="true">${Array.from(
  { length: 32 },
  (_, day) => html`<span>${(day === 1 || (day > 0 && day % 5 === 0)) && day}</span>`,
)}</div>`

function key(moods: Parameters<typeof usedOrigins>[0], words: Words): Content {
  const steps = [1, 2, 3, 4, 5].map((level) => html`<i class="cell self l${level}"></i>`)
  const origins = usedOrigins(moods).map(
    (origin) => html`<span><i class="cell ${origin}"></i>${words.origins[origin]}</span>`,
  )
  return html`<p class="key"><span>${words.low}${steps}${words.high}</span>${origins}<span><i class="cell"></i>${words.noReading}</span></p>`
}

/** The first says which column it is in, and the others follow it. */
function dayButton({ date, mood }: ReviewDay, isFirst: boolean, words: Words): Content {
  const reading = mood ? `${words.axes.P} ${oneDecimal(mood.P)} (${words.origins[mood.origin]})` : words.noReading
  const place = isFirst && html` style="--weekday:${weekday(date) + 1};--day:${Number(date.slice(8)) + 1}"`
  const title = `${words.longDay(date)} · ${reading}`
  return html`<button class="cell ${moodLook(mood)}" data-day="${date}" title="${title}" aria-label="${title}"${place}><b>${Number(date.slice(8))}</b></button>`
}

const calendar = (days: ReviewDay[], words: Words): Content => [
  words.weekdays.map((name) => html`<small>${name}</small>`),
  days.map((day, at) => dayButton(day, at === 0, words)),
]

/** Under a finger a row is one target, which opens as a calendar. */
function monthRows(days: ReviewDay[], words: Words): Content {
  const rows = [...groupBy(days, ({ date }) => date.slice(0, 7))].map(
    ([month, ofMonth]) =>
      html`<div class="month"><span>${words.month(`${month}-01`)}</span>${calendar(ofMonth, words)}</div>\n`,
  )
  return html`<div class="pixels days" role="group" aria-label="${words.dayByDay}">${RULER}${rows}</div>`
}

/** Of the self-reports if there are any, and otherwise of the estimates. */
function meanMood(days: ReviewDay[]) {
  const moods = days.flatMap(({ mood }) => mood ?? [])
  const own = moods.filter(({ origin }) => origin !== 'estimate')
  const counted = own.length > 0 ? own : moods
  const P = meanOf(counted.map((mood) => mood.P))
  return P === null
    ? null
    : { P, days: counted.length, origin: own.length > 0 ? ('self' as const) : ('estimate' as const) }
}

function yearRow(year: string, days: ReviewDay[], words: Words): Content {
  const byMonth = groupBy(days, ({ date }) => date.slice(0, 7))
  const months = monthsOf(`${year}-01-01`, `${year}-12-01`).map((first) => {
    const ofMonth = byMonth.get(first.slice(0, 7))
    const mood = meanMood(ofMonth ?? [])
    return html`<i class="cell ${ofMonth ? moodLook(mood) : 'later'}" title="${words.month(first)} ${mood && oneDecimal(mood.P)}"></i>`
  })
  const mood = meanMood(days)
  const facts = mood
    ? `${words.mean(oneDecimal(mood.P))} · ${words.origins[mood.origin]} · ${words.days(mood.days)}`
    : words.noReading
  return html`<details class="year"><summary><b>${year}</b><span>${months}</span><small>${facts}</small></summary>${monthRows(days, words)}</details>`
}

export function calendarSection({ days, kind, shared, from }: Review, words: Words): Content {
  const moods = days.map(({ mood }) => mood)
  const section = (title: string, hint: string, body: Content) =>
    html`<section><h2>${title}</h2>${key(moods, words)}${body}<output>${hint}</output></section>`
  const pick = shared ? words.pick : words.pickNote
  if (days.length <= MOST_DAYS_UNSMOOTHED)
    return section(
      words.dayByDay,
      pick,
      html`<div class="calendar days" role="group" aria-label="${words.dayByDay}">${calendar(days, words)}</div>`,
    )
  if (monthsOf(from, days.at(-1)?.date ?? from).length <= MOST_MONTHS_OPEN)
    return section(
      kind === 'year' ? words.yearInPixels(from.slice(0, 4)) : words.dayByDay,
      pick,
      monthRows(days, words),
    )
  const years = [...groupBy(days, ({ date }) => date.slice(0, 4))].map(([year, ofYear]) => yearRow(year, ofYear, words))
  return section(words.yearByYear, words.pickYear, years)
}

/** The year around a week or a month, as a picture. */
export function pixelSection({ pixels, today, shared, kind }: Review, words: Words): Content {
  if (shared || kind === 'range' || kind === 'year' || pixels.days.length === 0) return null
  const pixelOn = new Map(pixels.days.map((pixel) => [pixel.date, pixel]))
  const cell = (date: Day) =>
    html`<i class="cell ${date < pixels.from || date > today ? 'later' : moodLook(pixelOn.get(date))}"></i>`
  const rows = monthsOf(pixels.from, earlier(pixels.to, today)).map(
    (first) => html`<div><span>${words.month(first)}</span>${eachDay(first, lastOfMonth(first)).map(cell)}</div>\n`,
  )
  const title = words.yearInPixels(pixels.to.slice(0, 4))
  return html`<section><h2>${title}</h2>${key(pixels.days, words)}<div class="pixels" role="img" aria-label="${title}">${RULER}${rows}</div></section>`
}
