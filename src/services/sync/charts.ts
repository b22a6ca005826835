/** Draws again the charts that a folder already has, as after a merge. */
import { addDays, type Day, isDay, parseDay } from '../../core/days.ts'
import { drawG, LONGEST_WINDOW } from '../../features/g/draw.ts'
import { dayChartPath, drawDay, drawWeek, exists, weekChartPath } from '../../features/mood/draw.ts'
import type { Transaction } from '../../journal/journal.ts'

function gWindow(path: string): { end: Day; days: number } | undefined {
  const [, end = '', days] = /^charts\/([\d-]{10})-g-([1-9]\d*)d\.svg$/.exec(path) ?? []
  return isDay(end) && Number(days) <= LONGEST_WINDOW ? { end, days: Number(days) } : undefined
}

/** Draws the chart that a path names, and says whether it is a name of ours. */
export function redrawChart(tx: Transaction, path: string): boolean {
  const window = gWindow(path)
  const day = parseDay(/^charts\/(.{8,10})-pad\.svg$/.exec(path)?.[1] ?? '')
  if (window) drawG(tx, window.end, window.days)
  else if (day && path === dayChartPath(day)) drawDay(tx, day)
  else if (day && path === weekChartPath(day)) drawWeek(tx, day)
  else return false
  return true
}

/** Draws each existing chart that shows one of the days whose readings, or whose G, changed. Returns their paths. */
export function redrawCharts(tx: Transaction, changed: { pad: Day[]; g: Day[] }): string[] {
  const mood = [...changed.pad.map(dayChartPath), ...changed.pad.map(weekChartPath)]
  const [earliest] = changed.g.toSorted()
  const trends = (earliest ? tx.listFiles('charts') : [])
    .filter((name) => name >= (earliest ?? ''))
    .map((name) => `charts/${name}`)
    .filter((path) => {
      const window = gWindow(path)
      const start = window && addDays(window.end, 1 - window.days)
      return start && changed.g.some((day) => day >= start && day <= window.end)
    })
  return [...new Set(mood), ...trends].filter((path) => exists(tx, path) && redrawChart(tx, path))
}
