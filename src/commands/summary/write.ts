import * as z from 'zod'
import { isDay } from '../../core/days.ts'
import { Text } from '../../core/fields.ts'
import { Evidence } from '../../features/memory/evidence.ts'
import { writeSummary } from '../../features/memory/summaries.ts'
import { PeriodName } from '../../features/review/period.ts'
import { summaryView } from '../../views/summary.ts'
import { mutation } from '../declaration.ts'

const LONGEST_TEXT = 2000

export default mutation({
  summary: "Store a summary of a week, a month or a year, with quotes that are looked up in the person's words",
  access: 'agent',
  input: z.strictObject({
    period: PeriodName.refine(
      (name) => /^\d/.test(name) && !isDay(name),
      'must be a week (2026-W26), a month (2026-06) or a year (2026)',
    ).describe('2026-W26, 2026-06 or 2026; a newer summary takes the place of the last'),
    text: Text.max(LONGEST_TEXT, `must have at most ${LONGEST_TEXT} characters`).describe('A few sentences'),
    cites: z.array(Evidence).min(1).max(30).describe('The words that it rests on, from inside the period'),
  }),
  file: { json: true },
  examples: ['summary write FILE'],
  exampleFile: {
    period: '2026-W11',
    text: 'A steady week at the bench, which ended with the recipe book going home.',
    cites: [{ date: '2026-03-15', quote: 'Gave back the recipe book' }],
  },
  run(tx, { period, text, cites }) {
    const dated = cites.map(({ date, quote }) => ({ date: tx.clock.day(date), quote }))
    return { summary: writeSummary(tx, period, text, dated) }
  },
  view: ({ summary }, ui) => [ui.done('Stored the summary'), summaryView(summary, ui)],
})
