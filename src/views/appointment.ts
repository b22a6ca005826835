/** All that an appointment's page holds, for the person to see before anyone else does. */
import type { Day } from '../core/days.ts'
import { oneDecimal } from '../core/numbers.ts'
import { counted, shortDay } from '../core/wording.ts'
import type { Appointment } from '../features/review/appointment.ts'
import { WORDS } from '../features/review/page/words.ts'
import { comparisonFacts, trackerFacts } from '../features/review/tracker-facts.ts'
import { near } from '../features/trackers/clock-times.ts'
import type { Mark } from '../features/trackers/events.ts'
import type { TrackerSummary } from '../features/trackers/figures.ts'
import { trackerLabel } from '../features/trackers/names.ts'
import { FORMS } from '../features/trackers/scores.ts'
import { shellWord } from '../features/trackers/series.ts'
import { AXES } from '../journal/preset.ts'
import type { Ui, View } from '../terminal/ui.ts'
import { trackerChart } from './track.ts'

const words = WORDS.en

const markText = ({ date, kind, text }: Mark) => (kind === 'dose' ? text : `${text}, ${shortDay(date)}`)

const spanOf = ({ from, days, marks }: Appointment) => ({ from, to: days.at(-1)?.date ?? from, marks })

function moodRows(shown: Appointment, ui: Ui): View {
  const own = shown.mood.self_report
  const means = AXES.flatMap((axis) =>
    typeof own?.[axis] === 'number' ? `${words.axes[axis]} ${oneDecimal(own[axis])}` : [],
  )
  const values = shown.days.flatMap(({ date, mood }): [Day, number][] => (mood ? [[date, mood.P]] : []))
  return [
    ui.section(words.mood),
    ui.text(own ? [...means, `rated on ${counted(own.days, 'day')}`].join(' · ') : words.noReadings),
    trackerChart({ type: 'score', unit: null, by: 'amount' }, { ...spanOf(shown), values }, ui),
    shown.marks.map((mark) => ui.hang(ui.caution('  ▲ '), markText(mark))),
  ]
}

function trackerRows(tracker: TrackerSummary, shown: Appointment, ui: Ui): View {
  const { type, mean, by_day } = tracker
  const by = mean === null || type === 'done' ? 'presence' : 'amount'
  const values = Object.entries(by_day).flatMap(([day, value]): [Day, number][] => {
    if (by === 'presence') return [[day, Number(value !== 0)]]
    return value === null || (value === 0 && type === 'dose')
      ? []
      : [[day, type === 'clock' ? near(mean ?? 0, value) : value]]
  })
  return [
    ui.section(trackerLabel(tracker)),
    ui.text(trackerFacts(tracker, shown, words).join(' · ')),
    trackerChart({ ...tracker, by }, { ...spanOf(shown), values }, ui),
  ]
}

export function appointmentView(shown: Appointment & { html: string | null; last_page: Day | null }, ui: Ui): View {
  const { title, bring, changes, scores, not_chosen, html, last_page } = shown
  const unchosen = [
    ...not_chosen.doses.map((name) => `--tracker ${shellWord(name)}`),
    ...not_chosen.scores.map((form) => `--score ${form}`),
  ]
  return [
    ui.header(words.appointment, title, last_page && 'since your last page'),
    bring.length > 0 && ui.section(words.toBring),
    bring.map(({ date, text }) => [ui.remark(shortDay(date)), ui.quote(text)]),
    moodRows(shown, ui),
    shown.trackers.map((tracker) => trackerRows(tracker, shown, ui)),
    changes.map((change) => [
      ui.section(`Before and after: ${markText(change)}`),
      change.measures.length === 0 && ui.remark(words.verdicts.too_few_days),
      ui.fields(
        change.measures.map((measure) => {
          const [name = '', before, after, verdict] = comparisonFacts(measure, words)
          return [name, `${before}, then ${after}: ${verdict}`]
        }),
      ),
    ]),
    scores.length > 0 && ui.section(words.scores),
    ui.fields(
      scores.map(({ form, date, total, out_of, answers }) => [
        FORMS[form].title,
        `${words.dated(date)} · ${total} of ${out_of} · ${answers.join(' ')}`,
      ]),
    ),
    '',
    unchosen.length > 0 && ui.remark(`Not on the page unless you add: ${unchosen.join(' ')}`),
    bring.length === 0 && ui.remark('Tag a passage #bring to have it on the page.'),
    html
      ? ui.done(`Wrote ${ui.path(html)} ${ui.dim('(what is above, and nothing else)')}`)
      : ui.remark('Nothing was written. Add --html FILE for the page.'),
  ]
}
