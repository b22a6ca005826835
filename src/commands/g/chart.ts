import * as z from 'zod'
import { addDays, dayNumber, eachDay, FIRST_DAY } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { DateArgument } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { valueAxis } from '../../features/g/chart.ts'
import { drawG, gTrend, LEAST_VALUES, LONGEST_WINDOW } from '../../features/g/draw.ts'
import { G_LINES, type GLine, lineOrigin } from '../../features/g/g.ts'
import { withTypedRatings } from '../../features/ratings/typed.ts'
import { markKey, squeezed } from '../../terminal/marks.ts'
import { shownScore } from '../../views/g-day.ts'
import { mutation } from '../declaration.ts'

const byLine = <T>(of: (line: GLine) => T): Record<GLine, T> => ({ B: of('B'), E: of('E'), G: of('G') })

export default mutation({
  summary: 'Draw the trend of B, E and G',
  access: 'agent',
  input: z.strictObject({
    date: DateArgument.optional().describe('The last day; today by default'),
    days: z.int().min(1).max(LONGEST_WINDOW).default(30).describe('How many days to cover'),
  }),
  positionals: ['date'],
  examples: ['g chart', 'g chart yesterday --days 14'],
  run(tx, input) {
    const to = tx.clock.day(input.date)
    const length = Math.min(input.days, dayNumber(to) - dayNumber(FIRST_DAY) + 1)
    const from = addDays(to, 1 - length)
    const days = gTrend(withTypedRatings(tx, from, to), to, length)
    const trend = byLine((line) => days.map((day) => day[line]))
    const points = byLine((line) => trend[line].filter((value) => value !== null).length)
    if (G_LINES.every((line) => points[line] < LEAST_VALUES)) {
      const problem = `days: a trend needs ${LEAST_VALUES} days with G, and ${from} to ${to} has ${points.G}`
      throw new EtraceError('not_found', problem, 'widen the window with --days, or see "etrace g list"')
    }
    const chart = tx.absolute(drawG(tx, to, length, days))
    const dates = days.map(({ date }) => date)
    const filled = days.filter(({ origins }) => lineOrigin('G', origins) === 'fill').map(({ date }) => date)
    return { chart, days: days.length, points, trend, from, to, dates, filled }
  },
  view({ chart, days, trend, from, to, dates, filled }, ui) {
    const window = eachDay(from, to)
    const cells = ui.width - 9
    const stretch = Math.max(1, Math.min(2, Math.floor(cells / window.length)))
    const onLine = (values: (number | null)[]) => {
      const byDate = new Map(dates.map((date, at) => [date, values[at] ?? null]))
      const daily = window.map((date) => byDate.get(date) ?? null)
      return squeezed(daily, cells).flatMap((value) => new Array<number | null>(stretch).fill(value))
    }
    const known = G_LINES.flatMap((line) => trend[line].filter((value) => value !== null)).sort((a, b) => a - b)
    const { low, high } = valueAxis(known[0] ?? 0, known.at(-1) ?? 10)
    const withFills = new Set(filled)
    const fills = onLine(dates.map((date) => Number(withFills.has(date)))).map((share) => (share ? '▒' : ' '))
    return [
      ui.header('Stability and exploration', `${from} to ${to}`, `${counted(days, 'day')} with G`),
      '',
      G_LINES.map((line) => {
        const sparks = ui.series(line, ui.sparkline(onLine(trend[line]), low, high))
        return `  ${ui.bold(line)} ${sparks} ${shownScore(trend[line].at(-1) ?? null)}`
      }),
      filled.length > 0 && ui.dim(`    ${fills.join('')}`),
      '',
      ui.remark(`Bars run from ${low} to ${high}; a blank is a day without G.`),
      markKey(filled.length > 0 ? ['fill'] : [], ui),
      ui.fields([['chart', ui.path(chart)]]),
    ]
  },
})
