import * as z from 'zod'
import { FIRST_DAY, LAST_DAY } from '../../core/days.ts'
import { listWindow } from '../../core/fields.ts'
import { summariesBetween } from '../../features/memory/summaries.ts'
import { windowOf } from '../../features/review/period.ts'
import { summaryView } from '../../views/summary.ts'
import { query } from '../declaration.ts'

export default query({
  summary: "List the agent's summaries, oldest first; one is stale once the words of its period have changed",
  access: 'agent',
  input: z.strictObject(listWindow),
  examples: ['summary list --limit 5'],
  run(folder, { limit = Number.POSITIVE_INFINITY, ...window }) {
    const { from = FIRST_DAY, to = LAST_DAY } = windowOf(folder.clock, window)
    return { summaries: summariesBetween(folder, from, to).slice(-limit) }
  },
  view: ({ summaries }, ui) => [
    ui.header('Summaries', `${summaries.length || 'none'} listed`),
    summaries.length === 0 && ui.remark("The agent writes them with each week's audit."),
    summaries.map((summary) => summaryView(summary, ui)),
  ],
})
