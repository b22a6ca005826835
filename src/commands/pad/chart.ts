import * as z from 'zod'
import { addDays, eachDay, isoWeek, longDay, mondayOf, WEEKDAY_NAMES, weekday } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { DateArgument } from '../../core/fields.ts'
import { sum } from '../../core/numbers.ts'
import { counted } from '../../core/wording.ts'
import { dayChartPath, drawDay, drawWeek, weekChartPath } from '../../features/mood/draw.ts'
import { readRatings } from '../../features/ratings/ratings.ts'
import { MARKS, markKey } from '../../terminal/marks.ts'
import type { Ui, View } from '../../terminal/ui.ts'
import { describeDay, LEVEL_COLUMNS, levelCells, originOf, type PadDay, padDayView } from '../../views/mood-day.ts'
import { plot } from '../../views/mood-plot.ts'
import { mutation } from '../declaration.ts'

function weekView(days: Record<string, PadDay>, ui: Ui): View {
  const week = Object.entries(days).map(([date, day]) => {
    return { date, ...day, at: (weekday(date) + 0.5) / 7, label: WEEKDAY_NAMES[weekday(date)]?.slice(0, 3) ?? '' }
  })
  const rows = week.map(({ date, label, summary, readings }) => [
    `${label} ${date.slice(5)}`,
    ...levelCells(summary, ui),
    readings.map((reading) => MARKS[originOf(reading)]).join(''),
  ])
  const means = week.map(({ summary, at }) => ({ ...summary, at }))
  const origins = week.flatMap(({ readings }) => readings.map(originOf))
  return [plot(means, week, ui), '', ui.table(['Mean of', ...LEVEL_COLUMNS, 'From'], rows), markKey(origins, ui)]
}

export default mutation({
  summary: "Draw a day's mood and put it in the note, or draw its week",
  access: 'agent',
  input: z.strictObject({
    date: DateArgument.optional(),
    week: z.boolean().optional().describe('Draw Monday to Sunday'),
  }),
  positionals: ['date'],
  examples: ['pad chart yesterday', 'pad chart --week'],
  run(tx, input) {
    const date = tx.clock.day(input.date)
    const dates = input.week ? eachDay(mondayOf(date), addDays(mondayOf(date), 6)) : [date]
    // What is drawn into a note must be stored. A time in the small hours is typed in the next day's.
    for (const day of [...dates, addDays(dates.at(-1) ?? date, 1)]) readRatings(tx, day, false)
    const days = dates.map((day) => [day, describeDay(tx, day)] as const)
    const points = sum(days.map(([, day]) => day.points))
    const week = input.week ? isoWeek(date) : null
    if (points === 0)
      throw new EtraceError('not_found', `date: no readings for ${week ?? date}`, 'add one with "etrace pad log"')
    if (week) drawWeek(tx, date)
    const { note } = week ? { note: undefined } : drawDay(tx, date)
    const chart = tx.absolute((week ? weekChartPath : dayChartPath)(date))
    return { chart, points, ...(note && { note }), date, week, days: Object.fromEntries(days) }
  },
  view: ({ chart, points, note, date, week, days }, ui) => [
    ui.header('Mood', week ?? longDay(date), counted(points, 'reading')),
    '',
    week ? weekView(days, ui) : Object.values(days).map((day) => padDayView(day, ui)),
    '',
    ui.fields([
      ['chart', ui.path(chart)],
      ['note', note && ui.path(note)],
    ]),
  ],
})
