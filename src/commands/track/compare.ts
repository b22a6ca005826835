import * as z from 'zod'
import { addDays, daysBetween } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { DateArgument, listWindow, Text } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { windowOf } from '../../features/review/period.ts'
import { dailyOf, subjectOf } from '../../features/trackers/daily.ts'
import { trackerLabel } from '../../features/trackers/names.ts'
import { trackedIn } from '../../features/trackers/trackers.ts'
import { changeOf } from '../../features/trackers/trend.ts'
import { changeText, datedDay, meanText } from '../../views/track.ts'
import { unreadView } from '../../views/unread.ts'
import { query } from '../declaration.ts'

const DAYS_BEFORE = 90

export default query({
  summary: 'Compare a tracker, or mood, before and after a day',
  access: 'agent',
  input: z.strictObject({
    name: Text.describe('A tracker, or mood'),
    since: DateArgument.describe('The first day after the change'),
    from: listWindow.from.describe(
      `First day before it (default: as many days as came after, and at least ${DAYS_BEFORE})`,
    ),
    to: listWindow.to.describe('Last day after it (default: today)'),
  }),
  positionals: ['name'],
  examples: ['track compare sleep --since 2026-02-01', 'track compare mood --since 2026-02-01'],
  run(folder, given) {
    const since = folder.clock.day(given.since)
    if (since < '1500') refuseIfAny([`since: ${since} is too long ago; choose a later one`])
    const window = windowOf(folder.clock, given)
    const { to = folder.clock.today, from = addDays(since, -Math.max(DAYS_BEFORE, daysBetween(since, to) + 1)) } =
      window
    if (since > to || since <= from) refuseIfAny([`since: ${since} must be after ${from} and no later than ${to}`])
    const all = trackedIn(folder)
    const { series, basis } = subjectOf(folder, all.series, given.name)
    const { name, kind, type, unit } = series
    const daily = dailyOf(folder, series, from, to)
    const subject = { name, kind, type, unit, by: daily.by, basis }
    const change = changeOf(series, daily, from, since, to)
    return {
      ...subject,
      from,
      since,
      to,
      ...change,
      message: changeText(subject, change),
      caveat: 'The interval allows for one day resembling the last. Other things change too, so it shows no cause.',
      unread: all.unread.filter((each) => each.name === name && each.date >= from && each.date <= to),
    }
  },
  view: (result, ui) => [
    ui.header(
      trackerLabel(result),
      `since ${datedDay(result.since)}`,
      result.basis === 'estimate' ? "the agent's estimates" : result.basis && 'self-reports',
    ),
    '',
    ui.fields([
      [
        'Before',
        `${meanText(result, result.before)} ${ui.dim(`· ${counted(result.before.days, 'day')} from ${datedDay(result.before.first ?? result.from)}`)}`,
      ],
      [
        'After',
        `${meanText(result, result.after)} ${ui.dim(`· ${counted(result.after.days, 'day')} to ${datedDay(result.after.last ?? result.to)}`)}`,
      ],
      ['Change', ui.bold(result.message)],
    ]),
    result.interval && ['', ui.remark(result.caveat)],
    unreadView(result.unread, ui),
  ],
})
