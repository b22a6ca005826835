import * as z from 'zod'
import { FIRST_DAY } from '../../core/days.ts'
import { listWindow } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { earlier, windowOf } from '../../features/review/period.ts'
import { describeDoses } from '../../features/trackers/doses.ts'
import { eventsOf } from '../../features/trackers/events.ts'
import { meanBasis, type TrackerSummary, trackerSummary } from '../../features/trackers/figures.ts'
import { trackerLabel } from '../../features/trackers/names.ts'
import { FORMS, scoresOf } from '../../features/trackers/scores.ts'
import { trackedIn } from '../../features/trackers/trackers.ts'
import { formatAmount, formatValue } from '../../features/trackers/wording.ts'
import { datedDay, goalText } from '../../views/track.ts'
import { unreadView } from '../../views/unread.ts'
import { query } from '../declaration.ts'

const UNREAD_SHOWN = 5

function figureText(
  tracker: Omit<TrackerSummary, 'by_day' | 'sources' | 'second'> & { second: { mean: number | null } | null },
): string {
  const { type, unit, dose, total, mean, second } = tracker
  if (dose) return describeDoses(dose, unit, 1)
  if (total !== null) return `${formatAmount(total, unit)} in all`
  return mean === null || type === 'done' ? '' : `mean ${formatValue(tracker, mean, second?.mean)}${meanBasis(tracker)}`
}

export default query({
  summary: 'List your trackers, events and scores, and the values that could not be read',
  access: 'agent',
  input: z.strictObject({
    from: listWindow.from.describe('First day (default: the whole journal)'),
    to: listWindow.to.describe('Last day (default: today)'),
    limit: listWindow.limit.describe('Keep only the most used so many'),
    all: z.boolean().optional().describe('Also the hidden ones'),
  }),
  examples: ['track list', 'track list --from 2026-03-01'],
  run(folder, { all, limit, ...window }) {
    const { today } = folder.clock
    const { from = FIRST_DAY, to = today } = windowOf(folder.clock, window)
    const { series, unread } = trackedIn(folder, from, to)
    const hidden = new Set(series.filter((each) => each.hidden && !all).map(({ name }) => name))
    const shown = series.filter(({ name }) => !hidden.has(name))
    const trackers = shown.slice(0, limit).map((each) => {
      const days = [...each.days.keys()]
      const [first = to] = days
      const {
        by_day: _,
        sources,
        second,
        ...summary
      } = trackerSummary(each, window.from ? from : first, earlier(to, today), today)
      const measured = [...new Set(Object.values(sources))]
      return {
        ...summary,
        second: second && { mean: second.mean },
        first,
        last: days.at(-1) ?? to,
        sources: measured,
        hidden: each.hidden,
      }
    })
    return {
      total: shown.length,
      hidden: hidden.size,
      trackers,
      events: eventsOf(folder, from, to),
      scores: scoresOf(folder, from, to),
      unread: unread.filter(({ name }) => !hidden.has(name)),
    }
  },
  view: ({ total, hidden, trackers, events, scores, unread }, ui) => [
    ui.header(
      'Trackers',
      trackers.length < total ? `${trackers.length} of ${total}` : String(total),
      hidden > 0 && `${counted(hidden, 'hidden one')}; see --all`,
    ),
    '',
    trackers.length === 0
      ? ui.command('etrace note add "Ran by the river #run:5km #sleep:7.5h"', 'Name what you do, and it is tracked')
      : ui.table(
          ['Name', { title: 'Days', align: 'right' }, { title: 'Last', optional: true }, 'Value'],
          trackers.map((each) => [
            trackerLabel(each),
            String(each.days),
            datedDay(each.last),
            [figureText(each), ...each.sources, goalText(each)].filter(Boolean).join(' · '),
          ]),
        ),
    events.length > 0 && [
      ui.section('Events'),
      ui.table(
        ['Day', 'What'],
        events.map(({ date, text }) => [datedDay(date), text]),
      ),
    ],
    scores.length > 0 && [
      ui.section('Scores'),
      ui.table(
        ['Day', 'Total'],
        scores.map(({ date, form, total, out_of }) => [datedDay(date), `${FORMS[form].title} ${total} of ${out_of}`]),
      ),
    ],
    unread.length > 0 && ['', unreadView(unread, ui, UNREAD_SHOWN)],
  ],
})
