/** The sections of the review page. One with nothing to show is left out. */
import { weekday } from '../../../core/days.ts'
import { oneDecimal } from '../../../core/numbers.ts'
import { signed } from '../../../core/wording.ts'
import { AXES } from '../../../journal/preset.ts'
import { type Content, html } from '../../charts/html.ts'
import { describeDoses } from '../../trackers/doses.ts'
import { trackerLabel } from '../../trackers/names.ts'
import { formatValue } from '../../trackers/wording.ts'
import { bucketsOf, isMeasured, trackerHeights } from '../buckets.ts'
import { ongoing, type Review, type ReviewDay } from '../review.ts'
import { barPlot, bars, dotPlot, MOST_DAYS_UNSMOOTHED } from './plots.ts'
import { moodLevel } from './shades.ts'
import type { Words } from './words.ts'

const TRACKERS_SHOWN = 40
const BASES = [
  ['self_report', 'self'],
  ['estimate', 'estimate'],
] as const

const figure = (value: number | null | undefined) => (typeof value === 'number' ? oneDecimal(value) : '–')
const datesOf = ({ days }: Review) => days.map(({ date }) => date)

function table(label: string, titles: Content[], rows: Content[][], kind = ''): Content {
  const body = rows.map(
    ([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`,
  )
  return html`<div class="scroll" tabindex="0" role="group" aria-label="${label}"><table class="${kind}">
<thead><tr>${titles.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>`
}

export function tiles(review: Review, words: Words): Content {
  const { mood, g, xp, coverage, streaks } = review
  const tile = (name: string, value: string | number, scale: string, ...facts: (string | false | null)[]) =>
    html`<div><dt>${name}</dt><dd><b>${value}</b> ${scale}</dd>${facts.map((fact) => fact && html`<dd>${fact}</dd>`)}</div>`
  const streak = (run: Review['streaks']['writing']) =>
    run && run.longest > 1 ? [words.streak(run.longest), ongoing(run, review) && words.now(run.current)] : []
  const [moodTile] = BASES.flatMap(([basis, origin]) => {
    const summary = mood[basis]
    if (!summary) return []
    const { P, days, previous } = summary
    const relayed = origin === 'self' && coverage.relayed > 0 && `${words.origins.relayed}: ${coverage.relayed}`
    const change = P !== null && previous !== null && previous.P !== null && words.change(signed(P - previous.P))
    return tile(words.mood, figure(P), '/ 5', `${words.origins[origin]} · ${words.days(days)}`, relayed, change)
  })
  const [gTile] = BASES.flatMap(([basis, origin]) =>
    g[basis] ? tile('G', figure(g[basis].G), '/ 10', words.origins[origin], words.days(g[basis].days)) : [],
  )
  const outOf = `/ ${coverage.days}`
  return html`<dl class="tiles">${[
    moodTile,
    tile(words.rated, coverage.self_reported, outOf, ...streak(streaks.self_report)),
    coverage.words !== null && tile(words.written, coverage.written ?? 0, outOf, ...streak(streaks.writing)),
    gTile,
    xp && tile('XP', xp.total, '', words.days(xp.days), words.mean(figure(xp.mean))),
  ]}</dl>`
}

export function moodSection(review: Review, words: Words): Content {
  const dots = review.days.map(
    ({ mood }) => mood && { value: mood.P, origin: mood.origin, shade: `l${moodLevel(mood.P)}` },
  )
  if (!dots.some(Boolean)) return html`<section><h2>${words.mood}</h2><p>${words.noReadings}</p></section>`
  const bases = BASES.flatMap(([basis, origin]) =>
    review.mood[basis] ? { name: words.origins[origin], ...review.mood[basis] } : [],
  )
  const means = bases.map((each) => [
    html`${each.name} <small>${words.days(each.days)}</small>`,
    ...AXES.map((axis) => figure(each[axis])),
  ])
  const weekdays = bases.map((each) => [each.name, ...each.P_by_weekday.map(figure)])
  return html`<section><h2>${words.mood}</h2><p>${words.moodScale} ${dots.length > MOST_DAYS_UNSMOOTHED && words.weeklyMean}</p>
${dotPlot(words.moodScale, datesOf(review), dots, [0, 1, 2, 3, 4, 5], words)}
${table(words.mood, [words.source, ...AXES.map((axis) => words.axes[axis])], means)}
${dots.length >= 28 && table(words.byWeekday, [words.byWeekday, ...words.weekdays], weekdays)}</section>`
}

export function trackerSection(review: Review, words: Words): Content {
  const buckets = bucketsOf(review.days, 92)
  const shown = review.shared ? review.trackers : review.trackers.slice(0, TRACKERS_SHOWN)
  const rows = shown.map((tracker) => {
    const { days, mean, min, max, total, unit, streak, second, dose } = tracker
    const amount = (value: number | null, other?: number | null) => formatValue(tracker, value ?? 0, other)
    const fact = dose
      ? describeDoses(dose, unit)
      : isMeasured(tracker, review)
        ? `${words.mean(amount(mean, second?.mean))} (${formatValue({ ...tracker, unit: null }, min ?? 0, second?.min)}–${amount(max, second?.max)})`
        : total === null
          ? streak.longest > 2 && words.streak(streak.longest)
          : words.inAll(amount(total))
    return html`<li><span>${trackerLabel(tracker)}</span><svg aria-hidden="true">${bars(trackerHeights(tracker, buckets, review))}</svg>
<small>${words.days(days)}${fact && ` · ${fact}`}</small></li>`
  })
  const rest = review.trackers.length - shown.length
  return (
    rows.length > 0 &&
    html`<section><h2>${words.trackers}</h2><p>${words.trackerScale} ${rest > 0 && words.more(rest)}</p>
<ul class="trackers">${rows}</ul></section>`
  )
}

export function gSection(review: Review, words: Words): Content {
  const { items, filled_days } = review.g
  if (items.length === 0) return null
  const dots = review.days.map(({ g }) => (g && g.G !== null ? { value: g.G, origin: g.origin } : null))
  const bases = BASES.filter(([basis]) => items.some((item) => item[basis]))
  const rows = items.map((item) => [
    `${item.code} ${item.label}`,
    ...bases.map(
      ([basis]) => html`${figure(item[basis]?.mean)} <small>${item[basis] && words.days(item[basis].days)}</small>`,
    ),
  ])
  return html`<section><h2>${words.gTitle}</h2><p>${words.gScale} ${filled_days > 0 && words.filled(filled_days)}</p>
${dots.some(Boolean) && dotPlot(words.gTitle, datesOf(review), dots, [0, 2, 4, 6, 8, 10], words)}
${table(words.gTitle, [words.item, ...bases.map(([, origin]) => words.origins[origin])], rows)}</section>`
}

export const xpSection = (review: Review, words: Words): Content =>
  review.xp &&
  html`<section><h2>${words.xpTitle}</h2><p>${words.xpScale}</p>
${barPlot(
  words.xpTitle,
  datesOf(review),
  review.days.map(({ xp }) => xp),
  words,
)}</section>`

/** What the charts show, for a screen reader or a closer look. A long one starts folded. */
export function dayTable({ days, shared, trackers }: Review, words: Words): Content {
  const tracked = (tracker: Review['trackers'][number]) => (day: ReviewDay) => {
    const amount = tracker.by_day[day.date]
    if (amount === undefined) return null
    if (amount === null || tracker.type === 'done') return amount === 0 ? '✗' : '✓'
    return formatValue(tracker, amount, tracker.second?.by_day[day.date])
  }
  const gOf = ({ g }: ReviewDay) =>
    g && html`${figure(g.G)} <small>${g.origin !== 'self' && words.origins[g.origin]}</small>`
  const possible: [string, (day: ReviewDay) => Content][] = [
    ...AXES.map((axis): [string, (day: ReviewDay) => Content] => [
      words.axes[axis],
      ({ mood }) => mood && mood[axis] !== null && figure(mood[axis]),
    ]),
    [words.source, ({ mood }) => !shared && mood && html`<small>${words.origins[mood.origin]}</small>`],
    ['G', gOf],
    ['XP', ({ xp }) => xp !== null && String(xp)],
    ...(shared ? trackers : []).map((each): [string, (day: ReviewDay) => Content] => [
      trackerLabel(each),
      tracked(each),
    ]),
    [words.feeling, ({ mood }) => shared && mood?.words.join(', ')],
    [words.opening, ({ excerpt }) => excerpt],
  ]
  const columns = possible.filter(([, cell]) => days.some(cell))
  const spansYears = days[0]?.date.slice(0, 4) !== days.at(-1)?.date.slice(0, 4)
  const rows = days
    .filter((day) => columns.some(([, cell]) => cell(day)))
    .map((day) => [
      `${words.weekdays[weekday(day.date)]} ${spansYears ? day.date : words.shortDay(day.date)}`,
      ...columns.map(([, cell]) => cell(day)),
    ])
  return (
    rows.length > 0 &&
    html`<details${days.length <= MOST_DAYS_UNSMOOTHED && html` open`}><summary>${words.everyDay}</summary>
${table(words.everyDay, [words.day, ...columns.map(([title]) => title)], rows, days.some(({ excerpt }) => excerpt) ? 'days quoting' : 'days')}</details>`
  )
}
