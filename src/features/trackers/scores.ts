/** The person's answers to a clinic's form. Only the numbers are held: none of its wording, and no reading of the total. */
import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { StoredDay } from '../../core/fields.ts'
import { sum } from '../../core/numbers.ts'
import { defineLog, type Journal } from '../../journal/journal.ts'
import { rowsByMonth } from '../../journal/log-rows.ts'
import { standing } from './events.ts'

export const FORM_NAMES = ['phq9', 'gad7'] as const
export type Form = (typeof FORM_NAMES)[number]
export const FORMS: Record<Form, { title: string; items: number }> = {
  phq9: { title: 'PHQ-9', items: 9 },
  gad7: { title: 'GAD-7', items: 7 },
}
export const HIGHEST_ANSWER = 3

export const scoreLog = defineLog({
  name: 'scores',
  /** A record either holds answers or `removes` an earlier one. */
  schema: () =>
    z.object({
      id: z.string(),
      date: StoredDay,
      form: z.enum(FORM_NAMES),
      answers: z.array(z.int().min(0).max(HIGHEST_ANSWER)).optional(),
      removes: z.string().optional(),
    }),
  dayOf: (record) => record.date,
  prose: [],
  visibleTo: () => false,
})

export const scoresOf = (folder: Journal, from: Day, to: Day) =>
  rowsByMonth(folder, [scoreLog], { from, to }, (first, last) =>
    standing(folder.records(scoreLog, first, last)).flatMap(({ id, date, form, answers }) =>
      answers ? { id, date, form, answers, total: sum(answers), out_of: FORMS[form].items * HIGHEST_ANSWER } : [],
    ),
  )

/** PHQ-9's last item asks about self-harm. */
export const callsForCare = (form: Form, answers: number[]): boolean => form === 'phq9' && (answers.at(-1) ?? 0) > 0
