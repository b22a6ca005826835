/** The page for an appointment: made to be printed, so it has no script and nothing folded away. */
import { oneDecimal } from '../../../core/numbers.ts'
import { AXES } from '../../../journal/preset.ts'
import type { Language } from '../../../journal/settings.ts'
import { type Content, html } from '../../charts/html.ts'
import { FORMS } from '../../trackers/scores.ts'
import { type Appointment, DAYS_A_SIDE } from '../appointment.ts'
import { comparisonFacts } from '../tracker-facts.ts'
import { htmlFile } from './frame.ts'
import { dotPlot } from './plots.ts'
import { table } from './sections.ts'
import { APPOINTMENT_STYLE, STYLE } from './style.ts'
import { trackerSection } from './trackers.ts'
import { WORDS, type Words } from './words.ts'

const bringSection = ({ bring }: Appointment, words: Words): Content =>
  bring.length > 0 &&
  html`<section class="long"><h2>${words.toBring}</h2>${bring.map(
    ({ date, text }) =>
      html`<blockquote><time>${words.shortDay(date)}</time><div class="typed">${text}</div></blockquote>`,
  )}</section>`

function moodSection({ days, mood: { self_report }, marks }: Appointment, words: Words): Content {
  if (!self_report) {
    const marked = marks.map(
      ({ date, kind, text }) => html`<li>${text}${kind === 'event' && `, ${words.shortDay(date)}`}</li>`,
    )
    return html`<section><h2>${words.mood}</h2><p>${words.noReadings}</p><ol class="flags">${marked}</ol></section>`
  }
  const scored = days.map(({ date, mood }) => ({ date, dot: mood && { value: mood.P, origin: mood.origin } }))
  const rated = AXES.flatMap((axis) => {
    const mean = self_report[axis]
    return mean === null
      ? []
      : html`<p><b>${words.axes[axis]}: ${words.mean(oneDecimal(mean))}.</b> ${words.axisEnds[axis]}</p>`
  })
  return html`<section><h2>${words.mood}</h2><p>${words.ratedOn(self_report.days, days.length)} ${words.selfRated}</p>
${rated}${dotPlot(words.moodScale, scored, 5, marks, words)}</section>`
}

function changeSection({ changes }: Appointment, words: Words): Content {
  const tables = changes.map(({ date, kind, text, measures }) => {
    const title = kind === 'dose' ? text : `${text}, ${words.shortDay(date)}`
    const rows = measures.map((measure) => comparisonFacts(measure, words))
    if (rows.length === 0) return html`<p><b>${title}:</b> ${words.verdicts.too_few_days}</p>`
    return table(title, [html`<b>${title}</b>`, words.before, words.after, words.difference], rows, 'changes')
  })
  return (
    changes.length > 0 &&
    html`<section class="long"><h2>${words.beforeAndAfter}</h2><p>${words.comparing(DAYS_A_SIDE)}</p>${tables}</section>`
  )
}

function scoreSection({ scores }: Appointment, words: Words): Content {
  const rows = scores.map(({ form, date, total, out_of, answers }) => [
    FORMS[form].title,
    words.dated(date),
    html`<b>${total}</b> / ${out_of}`,
    answers.join(' '),
  ])
  return (
    rows.length > 0 &&
    html`<section><h2>${words.scores}</h2><p>${words.scoreScale}</p>${table(words.scores, [words.form, words.day, words.total, words.answers], rows)}</section>`
  )
}

export function appointmentPage(appointment: Appointment, language: Language): string {
  const words = WORDS[language]
  const sections = [
    bringSection(appointment, words),
    moodSection(appointment, words),
    trackerSection(appointment, words, appointment.marks),
    changeSection(appointment, words),
    scoreSection(appointment, words),
  ]
  const body = html`<header><p>${words.appointment}</p><h1>${words.title(appointment)}</h1><p>${words.appointmentHolds}</p></header>
<main>${sections}</main><footer><p>${words.made(appointment.today)}</p></footer>`
  const title = `${words.appointment}: ${words.title(appointment)}`
  return htmlFile({ language, title, style: STYLE + APPOINTMENT_STYLE, body })
}
