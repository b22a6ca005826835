/** The trend of B, E and G over a window of days. */
import { addDays, type Day, daysBetween, mondayOf } from '../../core/days.ts'
import { halfUp, oneDecimal, sum } from '../../core/numbers.ts'
import { groupBy } from '../../core/order.ts'
import type { Language } from '../../journal/settings.ts'
import { trendRuns } from '../charts/smoothing.ts'
import { CANVAS, curve, fitted, type Mark, mark, panel, rule, scale, svgDocument, text } from '../charts/svg.ts'
import { G_LINES, type GLine } from './g.ts'

export type GSeries = Record<GLine, { date: Day; value: number; mark: Mark }[]>

export interface GChartStyle {
  language: Language
  labels: Record<GLine, string>
}

const COLOURS = { B: '#2b8a3e', E: '#7048e8', G: '#212529' }
const PLOT = { left: 104, right: 1010, top: 88, bottom: 500 }
const BANDWIDTH_DAYS = 4.5
const LONG_GAP_DAYS = 7

/** Over years, a mark for each day would be a cloud. */
const STEPS = [
  { name: 'day', days: 1, upTo: 366, startOf: (day: Day) => day },
  { name: 'week', days: 7, upTo: 1096, startOf: mondayOf },
] as const
const MONTHS = { name: 'month', days: 31, startOf: (day: Day) => day.slice(0, 7) } as const

const WORDS = {
  en: {
    title: 'Stability and exploration',
    day: 'On a scale of 0 to 10. Curves are smoothed trends, and break where a week is missing.',
    week: 'On a scale of 0 to 10. A mark is a week’s mean, in the shape of its least certain day. Fills count only where there is nothing else.',
    month:
      'On a scale of 0 to 10. A mark is a month’s mean, in the shape of its least certain day. Fills count only where there is nothing else.',
  },
  zh: {
    title: '稳定与探索',
    day: '满分 10 分。曲线是平滑后的趋势，缺一周以上的地方会断开。',
    week: '满分 10 分。每个点是一周的平均值，形状取其中最不确定的一天。只有全是补值时才计入补值。',
    month: '满分 10 分。每个点是一个月的平均值，形状取其中最不确定的一天。只有全是补值时才计入补值。',
  },
}

/** Room around the values, at least 1.2 wide and within 0 to 10, and up to nine ticks. It counts in fifths. */
export function valueAxis(lowest: number, highest: number): { low: number; high: number; ticks: number[] } {
  let low = Math.max(0, Math.floor(halfUp(lowest * 5, 9)) - 1)
  let high = Math.min(50, Math.ceil(halfUp(highest * 5, 9)) + 1)
  if (high - low < 6) {
    low = Math.min(44, Math.max(0, low - Math.floor((6 - (high - low)) / 2)))
    high = low + 6
  }
  const step = [1, 2, 5].find((size) => (high - low) / size <= 8) ?? 10
  const fifths = Array.from({ length: high - low + 1 }, (_, index) => low + index)
  return { low: low / 5, high: high / 5, ticks: fifths.filter((at) => at % step === 0).map((at) => at / 5) }
}

/** Each line's name and last value at its height, moved apart where they would overlap. */
function endLabels(series: GSeries, toY: (value: number) => number, { labels }: GChartStyle): string[] {
  const ends = G_LINES.flatMap((line) => series[line].slice(-1).map(({ value }) => ({ line, value })))
  let above = Number.NEGATIVE_INFINITY
  return ends
    .sort((a, b) => b.value - a.value)
    .map(({ line, value }, index) => {
      above = Math.min(Math.max(toY(value) + 6, above + 24), PLOT.bottom + 6 - 24 * (ends.length - 1 - index))
      const name = `${fitted(labels[line], 16, 128)} ${oneDecimal(value)}`
      return text(PLOT.right + 20, above, name, { fill: COLOURS[line], 'font-size': 16, 'font-weight': 600 })
    })
}

/** A point for each stretch, in the middle of its days. Its `date` names the stretch. */
function meansOf(days: GSeries[GLine], from: Day, startOf: (day: Day) => string) {
  return [...groupBy(days, ({ date }) => startOf(date))].map(([date, all]) => {
    const real = all.filter((day) => day.mark !== 'fill')
    const counted = real.length > 0 ? real : all
    const mean = (of: (day: (typeof days)[number]) => number) => sum(counted.map(of)) / counted.length
    const weakest = (['fill', 'estimate', 'relayed'] as const).find((kind) => counted.some((day) => day.mark === kind))
    const kind: Mark = weakest ?? 'self'
    return { date, mark: kind, value: mean(({ value }) => value), x: mean((day) => daysBetween(from, day.date)) }
  })
}

export function gChart(from: Day, to: Day, daily: GSeries, style: GChartStyle): string {
  const span = daysBetween(from, to)
  const step = STEPS.find(({ upTo }) => span < upTo) ?? MONTHS
  const means = (line: GLine) => meansOf(daily[line], from, step.startOf)
  const series = { B: means('B'), E: means('E'), G: means('G') }
  const all = G_LINES.flatMap((line) => series[line])
  const values = all.map(({ value }) => value).sort((a, b) => a - b)
  const axis = valueAxis(values[0] ?? 0, values.at(-1) ?? 10)
  const toX = scale(0, Math.max(1, span), PLOT.left, PLOT.right)
  const toY = scale(axis.low, axis.high, PLOT.bottom, PLOT.top)
  const every = Math.ceil((span + 1) / 10)
  const dates = Array.from({ length: Math.floor(span / every) + 1 }, (_, index) => span - index * every)
  const marks = span / step.days
  const radius = marks > 400 ? 1.5 : marks > 120 ? 2.5 : marks > 45 ? 4 : 5.5
  const [bandwidth, longGap] =
    step.days === 1 ? [BANDWIDTH_DAYS, LONG_GAP_DAYS] : [Math.max(step.days, span / 120), 2 * step.days]
  const lines = G_LINES.map((line) => {
    const points = series[line].map((point) => ({ ...point, y: point.value }))
    const inPixels = ({ x, y }: { x: number; y: number }) => ({ x: toX(x), y: toY(y) })
    const stroke = { class: 'g-line', 'data-line': line, opacity: line === 'G' ? 0.8 : 0.5 }
    return [
      ...trendRuns(points, bandwidth, longGap).map((run) => curve(run.map(inPixels), COLOURS[line], stroke)),
      ...points.map((point) =>
        mark(point.mark, inPixels(point), COLOURS[line], radius, `${point.date} · ${line} ${oneDecimal(point.y)}`),
      ),
    ].join('')
  })
  return svgDocument({
    title: `${WORDS[style.language].title} · ${from} – ${to}`,
    caption: WORDS[style.language][step.name],
    language: style.language,
    marks: all.map((point) => point.mark),
    body: [
      panel(CANVAS.margin, PLOT.top - 20, CANVAS.width - 2 * CANVAS.margin, PLOT.bottom - PLOT.top + 40),
      ...axis.ticks.flatMap((tick) => [
        rule(PLOT.left, toY(tick), PLOT.right, toY(tick)),
        text(PLOT.left - 18, toY(tick) + 5, String(tick), { 'text-anchor': 'end' }),
      ]),
      ...dates.map((at) => {
        const date = addDays(from, at)
        return text(toX(at), PLOT.bottom + 42, span > 366 ? date.slice(0, 7) : date.slice(5), {
          'text-anchor': 'middle',
        })
      }),
      ...lines,
      ...endLabels(series, toY, style),
    ],
  })
}
