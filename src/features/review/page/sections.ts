/** The sections of the review page. One with nothing to show is left out. */
import { weekday } from '../../../core/days.ts'
import { oneDecimal } from '../../../core/numbers.ts'
import { signed } from '../../../core/wording.ts'
import { AXES } from '../../../journal/preset.ts'
import { type Content, html } from '../../charts/html.ts'
import { trackerLabel } from '../../trackers/names.ts'
import { formatValue } from '../../trackers/wording.ts'
import { meanOf } from '../measures.ts'
import { ongoing, type Review, type ReviewDay } from '../review.ts'
import { stretchesOf } from '../stretches.ts'
import { dotPlot, MOST_DAYS_UNSMOOTHED, plotOn } from './plots.ts'
import { moodLook } from './shades.ts'
import type { Words } from './words.ts'

const BASES = [
  ['self_report', 'self'],
  ['estimate', 'estimate'],
] as const

const figure = (value: number | null | undefined) => (typeof value === 'number' ? oneDecimal(value) : '–')

export function table(label: string, titles: Content[], rows: Content[][], kind = ''): Content {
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
  const gRelayed = !!g.self_report?.relayed && `${words.origins.relayed}: ${g.self_report.relayed}`
  const [gTile] = BASES.flatMap(([basis, origin]) =>
    g[basis] ? tile('G', figure(g[basis].G), '/ 10', words.origins[origin], words.days(g[basis].days), gRelayed) : [],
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
  const dots = review.days.map(({ date, mood }) => ({ date, dot: mood && { value: mood.P, origin: mood.origin } }))
  if (!dots.some(({ dot }) => dot)) return html`<section><h2>${words.mood}</h2><p>${words.noReadings}</p></section>`
  const origin = review.mood.self_report ? 'self' : 'estimate'
  const extremes = (['best', 'worst'] as const).map((which) => {
    const day = (review.mood.self_report ?? review.mood.estimate)?.[which]
    return (
      day &&
      html`<button class="button" data-day="${day.date}"><i class="cell ${moodLook({ ...day, origin })}"></i><span><b>${words[which]}</b> ${words.longDay(day.date)} · ${figure(day.P)} ${origin === 'estimate' && `(${words.origins.estimate})`}</span></button>`
    )
  })
  const bases = BASES.flatMap(([basis, origin]) =>
    review.mood[basis] ? { name: words.origins[origin], ...review.mood[basis] } : [],
  )
  const means = bases.map((each) => [
    html`${each.name} <small>${words.days(each.days)}</small>`,
    ...AXES.map((axis) => figure(each[axis])),
  ])
  const weekdays = bases.map((each) => [each.name, ...each.P_by_weekday.map(figure)])
  return html`<section><h2>${words.mood}</h2><p>${words.moodScale}</p>
${dotPlot(words.moodScale, dots, 5, review.marks, words)}
<div class="extremes">${extremes}</div>
${table(words.mood, [words.source, ...AXES.map((axis) => words.axes[axis])], means)}
${dots.length >= 28 && table(words.byWeekday, [words.byWeekday, ...words.weekdays], weekdays)}</section>`
}

/** For a reader who has never seen etrace. */
export const scaleSection = (words: Words, hasG: boolean): Content =>
  html`<section><h2>${words.howToRead}</h2><p>${words.selfRated} ${words.gaps}</p>
${AXES.map((axis) => html`<p><b>${words.axes[axis]}.</b> ${words.axisEnds[axis]}</p>`)}
${hasG && html`<p><b>G.</b> ${words.gExplained}</p>`}</section>`

export function gSection(review: Review, words: Words): Content {
  const { items, filled_days } = review.g
  if (items.length === 0) return null
  const dots = review.days.map(({ date, g }) => ({
    date,
    dot: g && g.G !== null ? { value: g.G, origin: g.origin } : null,
  }))
  const bases = BASES.filter(([basis]) => items.some((item) => item[basis]))
  const rows = items.map((item) => [
    `${item.code} ${item.label}`,
    ...bases.map(
      ([basis]) => html`${figure(item[basis]?.mean)} <small>${item[basis] && words.days(item[basis].days)}</small>`,
    ),
  ])
  return html`<section><h2>${words.gTitle}</h2><p>${words.gScale} ${filled_days > 0 && words.filled(filled_days)}</p>
${dots.some(({ dot }) => dot) && dotPlot(words.gTitle, dots, 10, [], words)}
${table(words.gTitle, [words.item, ...bases.map(([, origin]) => words.origins[origin])], rows)}</section>`
}

export function xpSection(review: Review, words: Words): Content {
  if (!review.xp) return null
  const { step, stretches } = stretchesOf(review.days, 366)
  const means = stretches.map(({ days }) => meanOf(days.map(({ xp }) => xp)))
  const top = Math.max(50, Math.ceil(Math.max(...means.map((mean) => mean ?? 0)) / 50) * 50)
  const dates = review.days.map(({ date }) => date)
  const plot = plotOn({ label: words.xpTitle, dates, ticks: [0, top / 2, top], size: 'short' }, words)
  const bars = stretches.map(
    (stretch, at) => typeof means[at] === 'number' && plot.bar(stretch, Math.max(means[at], top / 100)),
  )
  return html`<section><h2>${words.xpTitle}</h2><p>${words.xpScale} ${step !== 'day' && words.markIs[step]}</p>${plot.frame(bars)}</section>`
}

/** What the charts show, for a screen reader or a closer look. It starts folded, but on a short shared page. */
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
    html`<details class="card"${shared && days.length <= MOST_DAYS_UNSMOOTHED && html` open`}><summary>${words.everyDay}</summary>
${table(words.everyDay, [words.day, ...columns.map(([title]) => title)], rows, 'days')}</details>`
  )
}
