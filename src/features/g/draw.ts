import { addDays, type Day } from '../../core/days.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import { rowsByMonth } from '../../journal/log-rows.ts'
import { type GSeries, gChart } from './chart.ts'
import { currentG, G_LINES, gLog, gScores, itemOrigin, lineOrigin } from './g.ts'

export const LONGEST_WINDOW = 36_600
/** Fewer values are no trend. */
export const LEAST_VALUES = 3

/** The scores of each day with a record, and where each came from. */
export const gTrend = (folder: Journal, end: Day, days: number) =>
  rowsByMonth(folder, [gLog], { from: addDays(end, 1 - days), to: end }, (from, to) =>
    currentG(folder, from, to).map(({ date, items, ratings }) => {
      const origins = items.map((item) => ({ code: item.code, origin: itemOrigin(item, ratings) }))
      return { date, origins, ...gScores(items, folder.preset.g) }
    }),
  )

/** Writes the chart of the `days` that end on `end`, and returns its path. */
export function drawG(tx: Transaction, end: Day, days: number, trend = gTrend(tx, end, days)): string {
  const series: GSeries = { B: [], E: [], G: [] }
  for (const day of trend) {
    for (const line of G_LINES) {
      const value = day[line]
      if (value !== null) series[line].push({ date: day.date, value, mark: lineOrigin(line, day.origins) })
    }
  }
  const { language } = tx.settings
  const { B, E } = tx.preset.g.groups
  const labels = { B: B.label[language], E: E.label[language], G: 'G' }
  const path = `charts/${end}-g-${days}d.svg`
  tx.writeFile(path, gChart(addDays(end, 1 - days), end, series, { language, labels }))
  return path
}
