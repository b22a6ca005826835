/** What there is to read on a personal page: the person's notes, and the agent's summaries. */
import { weekday } from '../../../core/days.ts'
import { groupBy } from '../../../core/order.ts'
import { type Content, html } from '../../charts/html.ts'
import type { PageNote } from '../reading.ts'
import type { Review } from '../review.ts'
import { outermost, type ToldSummary } from '../told.ts'
import { type FindPhoto, markdownRenderer } from './markdown.ts'
import { MOST_DAYS_UNSMOOTHED } from './plots.ts'
import { moodLook } from './shades.ts'
import type { Words } from './words.ts'

const SUMMARIES_OPEN = 5

export function summarySection({ summaries }: Review, words: Words): Content {
  const open = outermost(summaries).slice(-SUMMARIES_OPEN)
  const rest = summaries.filter((summary) => !open.includes(summary))
  const told = ({ from, to, period, text, stale }: ToldSummary) => {
    const kind = period.includes('W') ? 'week' : period.includes('-') ? 'month' : 'year'
    return html`<blockquote class="ai"><h3>${words.title({ kind, from, to })} <small>${words.byTheAi}</small></h3>
<div class="typed">${text}</div>${stale && html`<p>${words.stale}</p>`}</blockquote>`
  }
  return (
    summaries.length > 0 &&
    html`<section><h2>${words.summaries}</h2>${open.map(told)}
${rest.length > 0 && html`<details><summary>${words.moreSummaries(rest.length)}</summary>${rest.map(told)}</details>`}</section>`
  )
}

/** Folded by month, and by year, once there are many. It can all be read without a script. */
export function noteSection({ days }: Review, notes: PageNote[], words: Words, findPhoto: FindPhoto): Content {
  if (notes.length === 0) return null
  const render = markdownRenderer(findPhoto)
  const moods = new Map(days.map(({ date, mood }) => [date, mood]))
  const note = ({ date, path, text, excerpt }: PageNote) =>
    html`<details class="note" id="n${date}"><summary><i class="cell ${moodLook(moods.get(date))}"></i><time>${words.weekdays[weekday(date)]} ${words.shortDay(date)}</time><span>${excerpt}</span></summary><article>${render(text, path)}</article></details>\n`
  const folded = (kind: 'month' | 'year', some: PageNote[], inside: (group: PageNote[]) => Content) =>
    [...groupBy(some, ({ date }) => date.slice(0, kind === 'year' ? 4 : 7))].map(([name, group]) => {
      const from = `${name}-01-01`.slice(0, 10)
      return html`<details class="group"><summary>${words.title({ kind, from, to: from })} <small>${words.days(group.length)}</small></summary>${inside(group)}</details>`
    })
  const byMonth = (some: PageNote[]) => folded('month', some, (group) => group.map(note))
  const isShort = days.length <= MOST_DAYS_UNSMOOTHED
  return html`<section id="notes" class="${!isShort && 'folded'}"><h2>${words.notes}</h2>
<search hidden><input type="search" aria-label="${words.find}" placeholder="${words.find}"><p role="status" data-found="${words.found}"></p></search>
${isShort ? notes.map(note) : days.length <= 731 ? byMonth(notes) : folded('year', notes, byMonth)}</section>`
}

/** Where a chosen day opens, over whatever is in view. */
export const reader = (words: Words): Content =>
  html`<dialog aria-labelledby="day"><nav><h2 id="day"></h2><button value="-1" aria-label="${words.dayBefore}">‹</button><button value="1" aria-label="${words.dayAfter}">›</button><button value="0" aria-label="${words.close}" autofocus>×</button></nav><div></div></dialog>`
