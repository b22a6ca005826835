/** Mood charts. Each axis has a lane of its own, so equal values never hide one another. */

import { addDays, type Day, daysBetween, isoWeek, WEEKDAY_NAMES } from '../../core/days.ts'
import { shortNumber } from '../../core/numbers.ts'
import { AXES, type Axis } from '../../journal/preset.ts'
import type { Language } from '../../journal/settings.ts'
import { trendRuns } from '../charts/smoothing.ts'
import {
  CANVAS,
  curve,
  fitted,
  INK,
  type Mark,
  mark,
  panel,
  rule,
  scale,
  svgDocument,
  text,
  textWidth,
} from '../charts/svg.ts'

export interface ChartReading {
  date: Day
  /** Hours since the day's midnight: 5 to 29, unless the journal's day turns at another time. */
  hour: number
  exactTime: boolean
  selfReport: boolean
  relayed?: boolean
  word?: string
  P: number
  A?: number
  D?: number
}

export interface PadChartStyle {
  language: Language
  labels: Record<Axis, string>
}

const COLOURS = { P: '#d6336c', A: '#e67700', D: '#1c7ed6' }
const PLOT = { left: 232, right: CANVAS.width - CANVAS.margin - 20, bottom: 520 }
const LANE_GAP = 8

const WORDS = {
  en: {
    title: 'Mood',
    none: 'not recorded',
    scale: 'From 0 to 5; the dashed line is neutral. Curves are smoothed trends.',
    slots: ' A reading without a clock time sits in the middle of its slot.',
    weekdays: WEEKDAY_NAMES.map((name) => name.slice(0, 3)),
  },
  zh: {
    title: '心情',
    none: '没有记录',
    scale: '0 到 5 分，虚线为中性。曲线是平滑后的趋势。',
    slots: '没有具体时间的记录画在所属时段的中间。',
    weekdays: [...'一二三四五六日'].map((name) => `周${name}`),
  },
}

/** What differs between a day and a week. Positions, `bandwidth` and `longGap` are in the same unit. */
interface Timeline {
  title: string
  top: number
  position(reading: ChartReading): number
  toX(position: number): number
  dividers: number[]
  ticks: [position: number, label: string][]
  bandwidth: number
  longGap: number
  /** Whether there is room to print each value by its mark. */
  roomy: boolean
}

const markOf = ({ selfReport, relayed }: ChartReading): Mark =>
  selfReport ? (relayed ? 'relayed' : 'self') : 'estimate'

function lane(axis: Axis, readings: ChartReading[], timeline: Timeline, style: PadChartStyle): string[] {
  const height = (PLOT.bottom - timeline.top - 2 * LANE_GAP) / 3
  const top = timeline.top + AXES.indexOf(axis) * (height + LANE_GAP)
  const middle = top + height / 2 + 6
  const toY = scale(0, 5, top + height - 14, top + 14)
  const colour = COLOURS[axis]
  const points = readings.flatMap((reading) => {
    const y = reading[axis]
    return y === undefined ? [] : { x: timeline.position(reading), y, reading }
  })
  const inPixels = ({ x, y }: { x: number; y: number }) => ({ x: timeline.toX(x), y: toY(y) })
  const name = { fill: colour, 'font-size': 18, 'font-weight': 600 }
  let freeFrom = 0
  return [
    panel(CANVAS.margin, top, CANVAS.width - 2 * CANVAS.margin, height),
    text(CANVAS.margin + 16, middle, fitted(style.labels[axis], 18, 144), name),
    ...timeline.dividers.map((at) => rule(timeline.toX(at), toY(0), timeline.toX(at), toY(5))),
    ...[0, 1, 2, 3, 4, 5].flatMap((level) => [
      rule(
        PLOT.left,
        toY(level),
        PLOT.right,
        toY(level),
        level === 3 ? { stroke: '#adb5bd', 'stroke-dasharray': '5 5' } : {},
      ),
      text(PLOT.left - 14, toY(level) + 4, String(level), { 'font-size': 12, 'text-anchor': 'end' }),
    ]),
    points.length === 0 ? text(PLOT.left + 16, toY(3) - 6, WORDS[style.language].none) : '',
    ...trendRuns(points, timeline.bandwidth, timeline.longGap).map((run) =>
      curve(run.map(inPixels), colour, { class: 'pad-line', 'data-axis': axis, opacity: 0.5 }),
    ),
    ...points.map((point) => {
      const { date, word } = point.reading
      const tooltip = [date, word, `${axis} ${shortNumber(point.y)}`].filter(Boolean).join(' · ')
      return mark(markOf(point.reading), inPixels(point), colour, timeline.roomy ? 8 : 6, tooltip)
    }),
    ...points.map((point) => {
      const { x, y } = inPixels(point)
      if (!timeline.roomy || x < freeFrom) return ''
      freeFrom = x + 36
      const figure = { fill: INK.strong, 'font-weight': 600, 'text-anchor': 'middle' }
      return text(x, point.y > 4.2 ? y + 25 : y - 14, shortNumber(point.y), figure)
    }),
  ]
}

/** Each reading's word above its marks, on the first of two rows that has room for it. */
function wordRows(readings: ChartReading[], timeline: Timeline): string[] {
  const rows = [10, 30].map((rise) => ({ y: timeline.top - rise, freeFrom: 0 }))
  return readings.map((reading) => {
    const word = fitted(reading.word ?? '', 17, 150)
    const half = textWidth(word, 17) / 2
    const x = Math.min(timeline.toX(timeline.position(reading)), CANVAS.width - 8 - half)
    const row = rows.find(({ freeFrom }) => freeFrom <= x - half)
    if (!row || !word) return ''
    row.freeFrom = x + half + 8
    return text(x, row.y, word, { fill: INK.strong, 'font-size': 17, 'text-anchor': 'middle' })
  })
}

function padChart(unsorted: ChartReading[], timeline: Timeline, style: PadChartStyle): string {
  const readings = unsorted.toSorted((a, b) => timeline.position(a) - timeline.position(b))
  const words = WORDS[style.language]
  return svgDocument({
    title: `${words.title} · ${timeline.title}`,
    caption: words.scale + (readings.every((reading) => reading.exactTime) ? '' : words.slots),
    language: style.language,
    marks: readings.map(markOf),
    body: [
      ...AXES.flatMap((axis) => lane(axis, readings, timeline, style)),
      ...(timeline.roomy ? wordRows(readings, timeline) : []),
      ...timeline.ticks.map(([at, label]) =>
        text(timeline.toX(at), PLOT.bottom + 22, label, { 'text-anchor': 'middle' }),
      ),
    ],
  })
}

export function padDayChart(day: Day, readings: ChartReading[], style: PadChartStyle): string {
  const taken = readings.map(({ hour }) => hour)
  const [first, last] = [taken.some((hour) => hour < 5) ? -1 : 5, Math.max(29, ...taken)]
  const hours = [0, 3, 6, 9, 12, 15, 18, 21, 24, 27].filter((hour) => hour > first)
  const timeline: Timeline = {
    title: day,
    top: 102,
    position: (reading) => reading.hour,
    toX: scale(first, last, PLOT.left, PLOT.right),
    dividers: hours,
    ticks: hours.map((hour) => [hour, `${String(hour % 24).padStart(2, '0')}:00`]),
    bandwidth: 2.5,
    longGap: 7,
    roomy: true,
  }
  return padChart(readings, timeline, style)
}

export function padWeekChart(monday: Day, readings: ChartReading[], style: PadChartStyle): string {
  const timeline: Timeline = {
    title: isoWeek(monday),
    top: 68,
    // A column runs from 05:00 to 05:00, so a reading after midnight stays with the day that it is stored under.
    position: (reading) => daysBetween(monday, reading.date) + Math.min(1, Math.max(0, (reading.hour - 5) / 24)),
    toX: scale(0, 7, PLOT.left, PLOT.right),
    dividers: [0, 1, 2, 3, 4, 5, 6, 7],
    ticks: WORDS[style.language].weekdays.map((name, at) => [at + 0.5, `${name} ${addDays(monday, at).slice(5)}`]),
    bandwidth: 0.75,
    longGap: 1.5,
    roomy: false,
  }
  return padChart(readings, timeline, style)
}
