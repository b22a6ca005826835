/** Everything that a review shows. The terminal view and the page see only this, so what is left out here cannot leak. */
import { type Day, daysBetween, eachDay } from '../../core/days.ts'
import { sum } from '../../core/numbers.ts'
import { didYouMean } from '../../core/suggest.ts'
import { counted } from '../../core/wording.ts'
import type { Journal } from '../../journal/journal.ts'
import { isQuietDay } from '../care/quiet-days.ts'
import { isRelayed, selfReports } from '../mood/pad.ts'
import { withTypedRatings } from '../ratings/typed.ts'
import { marksOf } from '../trackers/events.ts'
import { trackerSummary } from '../trackers/figures.ts'
import { trackerName } from '../trackers/names.ts'
import { streaksOf } from '../trackers/streaks.ts'
import { findSeries, type Tracked, trackedIn } from '../trackers/trackers.ts'
import { currentXp } from '../xp/xp.ts'
import { entriesOf } from './entries.ts'
import { gDays, type Moods, moodOn, moodsOf, roundedOrNull } from './measures.ts'
import { earlier, type Period, periodAround, periodBefore, periodTitle } from './period.ts'
import { gSummary, moodSummary, xpSummary } from './summaries.ts'
import { summariesOf } from './told.ts'

/** Comparing a year with the one before would double what is read, for one figure. */
const LONGEST_COMPARED = 92

export interface ReviewOptions {
  /** Only what the person entered, only the trackers named, and none of their text. */
  share: boolean
  /** The trackers to show. None means all, but none when sharing. */
  trackers: string[]
}

function chosenTrackers(folder: Journal, from: Day, to: Day, { share, trackers }: ReviewOptions): Tracked {
  if (share && trackers.length === 0) return { series: [], unread: [] }
  const { series: all, unread } = trackedIn(folder, from, to)
  const names = all.map(({ name }) => name)
  const named = [...new Set(trackers.map(trackerName))].flatMap((name) => {
    const found = findSeries(folder, all, name)
    const where = share ? 'this period, outside private text' : 'this period'
    if (!found) folder.warn(`tracker: "${name}" is not in ${where}${didYouMean(name, names)}`)
    return found ?? []
  })
  const series = trackers.length > 0 ? [...new Set(named)] : all.filter(({ hidden }) => !hidden)
  const hidden = new Set(all.filter((each) => !series.includes(each)).map(({ name }) => name))
  const isShown = ({ name }: { name: string }) => !hidden.has(name) && (trackers.length === 0 || names.includes(name))
  // It quotes the journal, which a shared review never does.
  if (share && unread.some(isShown))
    folder.warn(
      `left out: ${counted(unread.filter(isShown).length, 'value')} that could not be read; see "etrace track list"`,
    )
  return { series, unread: share ? [] : unread.filter(isShown) }
}

const within = (moods: Moods, from: Day, to: Day): Moods => ({
  reported: new Map([...moods.reported].filter(([day]) => day >= from && day <= to)),
  estimated: new Map([...moods.estimated].filter(([day]) => day >= from && day <= to)),
})

/** A week or a month is shown within its year. A shared review shows no day outside its period. */
function pixelSpan(period: Period, last: Day, share: boolean): { from: Day; to: Day } {
  if (share || period.kind === 'range') return { from: period.from, to: period.to }
  const year = periodAround('year', last)
  return { from: earlier(year.from, period.from), to: year.to }
}

export function reviewOf(folder: Journal, period: Period, options: ReviewOptions) {
  const { share } = options
  const { today } = folder.clock
  const { from } = period
  const last = earlier(period.to, today)
  const span = pixelSpan(period, last, share)
  const before = share || daysBetween(from, period.to) >= LONGEST_COMPARED ? undefined : periodBefore(period)

  const rated = withTypedRatings(folder, earlier(span.from, before?.from ?? from), earlier(span.to, today))
  const allMoods = moodsOf(rated, span.from, earlier(span.to, today), share)
  const moods = within(allMoods, from, last)
  const moodsBefore = before && moodsOf(rated, before.from, before.to)
  const g = gDays(rated, from, last, share)
  const xp = new Map((share ? [] : currentXp(folder, from, last)).map(({ date, total }) => [date, total]))

  const readsNotes = !share || options.trackers.length > 0
  const written = readsNotes ? entriesOf(folder, from, last) : []
  const writtenOn = new Map(written.map((day) => [day.date, day]))

  const relayed = share ? selfReports(rated, from, last).filter(isRelayed).length : 0
  if (relayed > 0) folder.warn(`left out: ${counted(relayed, 'self-report')} that an agent relayed`)

  const { series, unread } = chosenTrackers(folder, from, last, options)

  const mayName = (day: Day) => !share && !isQuietDay(folder, day)
  // Only a week's openings are shown in the terminal. A page leaves out its own.
  const isQuoted = (day: Day) => (period.kind === 'week' ? mayName(day) : !share)

  const days = eachDay(from, last).map((date) => {
    const [entry, scores] = [writtenOn.get(date), g.get(date)]
    return {
      date,
      written: readsNotes ? entry !== undefined : null,
      excerpt: entry && isQuoted(date) ? entry.excerpt : null,
      mood: moodOn(moods, date),
      g: scores && scores.G !== null ? { G: roundedOrNull(scores.G), origin: scores.origin } : null,
      xp: xp.get(date) ?? null,
    }
  })
  const pixels = eachDay(span.from, earlier(span.to, today)).flatMap((date) => {
    const mood = moodOn(allMoods, date)
    return mood ? { date, P: mood.P, origin: mood.origin } : []
  })

  return {
    ...period,
    title: periodTitle(period),
    today,
    shared: share,
    coverage: {
      days: days.length,
      written: readsNotes ? written.length : null,
      words: share ? null : sum(written.map(({ words }) => words)),
      self_reported: moods.reported.size,
      relayed: days.filter(({ mood }) => mood?.origin === 'relayed').length,
      estimated_only: days.filter(({ mood }) => mood?.origin === 'estimate').length,
      g: days.filter((day) => day.g && day.g.origin !== 'fill').length,
      xp: share ? null : xp.size,
    },
    streaks: {
      writing: share ? null : streaksOf([...writtenOn.keys()], last, today),
      self_report: streaksOf([...moods.reported.keys()], last, today),
    },
    mood: {
      self_report: moodSummary(moods.reported, moodsBefore?.reported, mayName),
      estimate: moodSummary(moods.estimated, moodsBefore?.estimated, mayName),
    },
    g: gSummary([...g.values()], folder.preset.g, folder.settings.language),
    xp: xpSummary(xp),
    trackers: series.map((each) => trackerSummary(each, from, last, today)),
    unread,
    /** An event is in the person's words, which a shared review never has. */
    marks: marksOf(folder, series, from, last).filter(({ kind }) => !share || kind === 'dose'),
    summaries: share ? [] : summariesOf(folder, period),
    pixels: { ...span, days: pixels },
    days,
  }
}

/** A streak that is still going, unless it may have begun before the period and so be longer than it looks. */
export function ongoing(
  streak: { current: number },
  { to, today, coverage }: Pick<Review, 'to' | 'today' | 'coverage'>,
): boolean {
  return to >= today && streak.current > 1 && streak.current < coverage.days - 1
}

export type Review = ReturnType<typeof reviewOf>
export type ReviewDay = Review['days'][number]
