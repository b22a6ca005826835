import * as z from 'zod'
import { listWindow } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { currentG, G_LINES, gFeedbackLog, gLog, lastPredictionId, lineOrigin } from '../../features/g/g.ts'
import { isRelayedGFeedback } from '../../features/g/g-feedback-source.ts'
import { withTypedRatings } from '../../features/ratings/typed.ts'
import { windowOf } from '../../features/review/period.ts'
import { rowsByMonth } from '../../journal/log-rows.ts'
import { barCells, MARKS, markKey } from '../../terminal/marks.ts'
import { describeG, scoreBar, shownScore } from '../../views/g-day.ts'
import { query } from '../declaration.ts'

export default query({
  summary: 'List the G of each day as it now stands, oldest first',
  access: 'agent',
  input: z.strictObject(listWindow),
  examples: ['g list --limit 7'],
  run(folder, window) {
    const span = windowOf(folder.clock, window)
    const rated = withTypedRatings(folder, span.from, span.to)
    const days = rowsByMonth(rated, [gLog], { ...span, limit: window.limit }, (from, to) =>
      currentG(rated, from, to).map((record) => {
        const { id, date, revision, filled, items, ratings } = record
        const feedback = folder.records(gFeedbackLog, date).map((each) => {
          const { id, prediction_id, targets, text } = each
          return { id, prediction_id, targets, text, relayed: isRelayedGFeedback(each) }
        })
        const prediction = lastPredictionId(folder, date)
        return { id, date, revision, prediction, filled, ...describeG(folder, items, ratings), feedback }
      }),
    )
    return { days }
  },
  view({ days }, ui) {
    const header = ui.header(
      'Stability and exploration',
      days.length > 0 ? counted(days.length, 'day') : 'no days with G',
    )
    if (days.length === 0) return header
    const rows = days.map((day) => [
      day.date,
      ...G_LINES.map((line) => ui.series(line, shownScore(day[line]))),
      day.items.map(({ origin }) => MARKS[origin]).join(''),
      scoreBar('G', day.G, lineOrigin('G', day.items), Math.min(16, barCells(ui, 42)), ui),
      ui.dim(day.prediction ?? ''),
    ])
    const scores = G_LINES.map((title) => ({ title, align: 'right' as const }))
    const optional = ['', 'Prediction'].map((title) => ({ title, optional: true }))
    const origins = days.flatMap(({ items }) => items.map(({ origin }) => origin))
    return [header, '', ui.table(['Day', ...scores, 'B1 to E4', ...optional], rows), markKey(origins, ui)]
  },
})
