import { longDay, WEEKDAY_NAMES, weekday } from '../core/days.ts'
import { oneDecimal } from '../core/numbers.ts'
import { counted, shortDay, signed } from '../core/wording.ts'
import type { Brief } from '../features/review/brief.ts'
import { bucketsOf, isMeasured, trackerHeights } from '../features/review/buckets.ts'
import { ongoing, type Review } from '../features/review/review.ts'
import { outermost } from '../features/review/told.ts'
import { describeDoses } from '../features/trackers/doses.ts'
import { meanBasis, type TrackerSummary } from '../features/trackers/figures.ts'
import { trackerLabel } from '../features/trackers/names.ts'
import { formatAmount, formatValue } from '../features/trackers/wording.ts'
import { AXES } from '../journal/preset.ts'
import { padEnd, truncate, widthOf } from '../terminal/text.ts'
import type { Ui, View } from '../terminal/ui.ts'
import { moodText, yearInPixels } from './review-pixels.ts'
import { summaryView } from './summary.ts'
import { marksView } from './track.ts'
import { unreadView } from './unread.ts'

const TRACKERS_SHOWN = 12

const SUMMARIES_SHOWN = 5

const NAME_COLUMN = 16

/** Facts side by side after a row's name. A narrow terminal breaks between them, not inside one. */
function dotted(ui: Ui, ...facts: (string | false | null)[]): string {
  const lines: string[] = []
  for (const fact of facts.filter((each) => typeof each === 'string')) {
    const longer = `${lines.at(-1)}${ui.dim(' · ')}${fact}`
    if (lines.length > 0 && widthOf(longer) <= ui.width - NAME_COLUMN) lines.splice(-1, 1, longer)
    else lines.push(fact)
  }
  return lines.join('\n')
}

function scores<K extends 'P' | 'A' | 'D' | 'B' | 'E' | 'G'>(
  names: readonly K[],
  of: Record<K, number | null>,
  ui: Ui,
) {
  return names
    .flatMap((name) => (of[name] === null ? [] : ui.series(name, `${name} ${oneDecimal(of[name])}`)))
    .join('  ')
}

function moodRows({ mood, kind, coverage }: Review | Brief, ui: Ui): View {
  const row = (summary: Review['mood']['estimate'], relayed = 0) => {
    if (!summary) return null
    const { P, days, previous } = summary
    const change = P !== null && previous !== null && previous.P !== null && signed(P - previous.P)
    return dotted(
      ui,
      scores(AXES, summary, ui),
      ui.dim(counted(days, 'day') + (relayed > 0 ? `, ${relayed} relayed` : '')),
      change && ui.dim(`P ${change} on the ${kind === 'range' ? 'days' : kind} before`),
    )
  }
  if (!mood.self_report && !mood.estimate) return ui.command('etrace pad log', 'No readings in these days')
  const { best, worst } = mood.self_report ?? mood.estimate ?? {}
  const named = (day: typeof best) =>
    day && dotted(ui, longDay(day.date), ui.dim(`P ${oneDecimal(day.P)}${mood.self_report ? '' : ', an estimate'}`))
  return ui.fields([
    ['Self-reports', row(mood.self_report, coverage.relayed)],
    ['Estimates', row(mood.estimate)],
    ['Best day', named(best)],
    ['Worst day', named(worst)],
  ])
}

function growthRows({ g, xp }: Review | Brief, ui: Ui): View {
  const row = (means: Review['g']['estimate']) =>
    means &&
    dotted(
      ui,
      scores(['G', 'B', 'E'], means, ui),
      ui.dim(counted(means.days, 'day') + (means.relayed ? `, ${means.relayed} relayed` : '')),
    )
  const xpFacts = xp ? [counted(xp.days, 'day'), `best ${xp.best.total} on ${shortDay(xp.best.date)}`] : []
  const rows = ui.fields([
    ['Self-reports', row(g.self_report)],
    ['Estimates', row(g.estimate)],
    ['Left out', g.filled_days > 0 && ui.dim(`${counted(g.filled_days, 'day')} with a fill`)],
    ['XP', xp && dotted(ui, ui.series('XP', String(xp.total)), ...xpFacts.map(ui.dim))],
  ])
  return rows.length > 0 && [ui.section(xp ? 'G and XP' : 'G'), rows]
}

function trackerFacts(tracker: TrackerSummary, review: Review): string {
  const { days, mean, total, unit, streak, second, dose } = tracker
  const amount = dose
    ? describeDoses(dose, unit, 1)
    : isMeasured(tracker, review)
      ? mean !== null && `mean ${formatValue(tracker, mean, second?.mean)}${meanBasis(tracker)}`
      : total !== null && `${formatAmount(total, unit)} in all`
  return [counted(days, 'day'), amount || (streak.longest > 2 && `best streak ${streak.longest}`)]
    .filter(Boolean)
    .join(' · ')
}

function trackerRows(review: Review, ui: Ui): View {
  const shown = review.trackers.slice(0, TRACKERS_SHOWN)
  const names = shown.map((tracker) => truncate(trackerLabel(tracker), 14))
  const facts = shown.map((tracker) => trackerFacts(tracker, review))
  const nameWidth = Math.max(0, ...names.map(widthOf))
  const room = ui.width - nameWidth - Math.max(0, ...facts.map(widthOf)) - 6
  const isBeside = room >= Math.min(review.days.length, 27)
  const buckets = bucketsOf(review.days, Math.min(53, isBeside ? room : ui.width - 4))
  const rest = review.trackers.length - shown.length
  const rows = shown.map((tracker, at) => {
    const cells = trackerHeights(tracker, buckets, review).map((height) =>
      height === 0 ? ui.dim('·') : ui.accent(ui.sparkline([height], 0, 1.15)),
    )
    const [name, fact] = [`  ${padEnd(names[at] ?? '', nameWidth)}  `, ui.dim(facts[at] ?? '')]
    return isBeside ? `${name}${cells.join('')}  ${fact}` : [ui.hang(name, fact), `    ${cells.join('')}`]
  })
  return (
    shown.length > 0 && [ui.section('Trackers'), rows, rest > 0 && ui.remark(`and ${rest} more; see --tracker NAME`)]
  )
}

function coverageRows(review: Review | Brief, ui: Ui): View {
  const { coverage, streaks } = review
  const cells = ui.width < 60 ? 8 : 16
  const row = (count: number | null, streak: Review['streaks']['writing'] = null) =>
    count !== null &&
    dotted(
      ui,
      `${ui.accent(ui.bar(count, coverage.days, cells))} ${count}/${coverage.days}`,
      streak && streak.longest > 1 && ui.dim(`best streak ${streak.longest}`),
      streak && ongoing(streak, review) && ui.dim(`now ${streak.current}`),
    )
  return ui.fields([
    ['Written', row(coverage.written, streaks.writing)],
    ['Mood rated', row(coverage.self_reported, streaks.self_report)],
    ['G, no fills', coverage.g > 0 && row(coverage.g)],
    ['XP', !!coverage.xp && row(coverage.xp)],
  ])
}

function dayRows({ days, shared }: Review, ui: Ui): View {
  const rows = days.map(({ date, mood, excerpt }) => [
    `${WEEKDAY_NAMES[weekday(date)]?.slice(0, 3)} ${date.slice(8)}`,
    mood ? moodText(mood, ui) : ui.dim('–'),
    (shared ? mood?.words.join(', ') : excerpt) ?? '',
  ])
  return ['', ui.table(['Day', 'Mood', shared ? 'Words' : 'Opening'], rows)]
}

function summaryRows(shown: Parameters<typeof summaryView>[0][], rest: number, ui: Ui): View {
  return [
    shown.map((summary) => summaryView(summary, ui)),
    rest > 0 && ui.remark(`${counted(rest, 'more summary', 'more summaries')}; see "etrace summary list"`),
  ]
}

function briefRows(brief: Brief, ui: Ui): View {
  const { summaries, trackers, marks, left_out } = brief
  const facts = ({ days, dose, mean, second, total, ...scale }: Brief['trackers'][number]) => [
    counted(days, 'day'),
    typeof dose?.current === 'number' && `now ${formatAmount(dose.current, scale.unit ?? null)}`,
    typeof mean === 'number' && `mean ${formatValue({ unit: null, ...scale }, mean, second?.mean)}`,
    typeof total === 'number' && `${formatAmount(total, scale.unit ?? null)} in all`,
  ]
  return [
    summaryRows(summaries, left_out.summaries, ui),
    ui.section('Mood'),
    moodRows(brief, ui),
    marksView(marks, ui),
    growthRows(brief, ui),
    trackers.length > 0 && ui.section('Trackers'),
    ui.fields(trackers.map((tracker) => [tracker.name, dotted(ui, ...facts(tracker))])),
    left_out.trackers > 0 && ui.remark(`and ${left_out.trackers} more; see --tracker NAME`),
    left_out.unread > 0 && ui.warning(`Not counted: ${counted(left_out.unread, 'value')}; see "etrace track list"`),
    ui.section('Coverage'),
    coverageRows(brief, ui),
  ]
}

export function reviewView(review: (Review | Brief) & { html: string | null }, ui: Ui): View {
  const { title, coverage, shared, html } = review
  const contents = shared ? 'your own readings and the trackers you named' : 'it holds your notes and photos'
  const header = ui.header(title, counted(coverage.days, 'day'), !!coverage.words && counted(coverage.words, 'word'))
  const wrote = html && ui.done(`Wrote ${ui.path(html)} ${ui.dim(`(${contents})`)}`)
  if ('brief' in review) return [header, briefRows(review, ui), wrote && ['', wrote]]
  const { pixels, summaries } = review
  const told = outermost(summaries).slice(0, SUMMARIES_SHOWN)
  const words = shared ? [...new Set(review.days.flatMap(({ mood }) => mood?.words ?? []))] : []
  const wordsShared = words.length > 0 && [ui.section('Your words on the page'), ui.text(words.join(', '))]
  if (html) return [header, wrote, wordsShared, unreadView(review.unread, ui)]
  return [
    header,
    review.kind === 'week' && dayRows(review, ui),
    summaryRows(told, summaries.length - told.length, ui),
    ui.section('Mood'),
    moodRows(review, ui),
    marksView(review.marks, ui),
    wordsShared,
    growthRows(review, ui),
    trackerRows(review, ui),
    unreadView(review.unread, ui),
    ui.section('Coverage'),
    coverageRows(review, ui),
    pixels.days.length > 0 && [
      ui.section(shared || review.kind === 'range' ? 'Day by day' : `${pixels.to.slice(0, 4)} in pixels`),
      yearInPixels(review, ui),
    ],
  ]
}
