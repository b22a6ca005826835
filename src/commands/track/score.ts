import * as z from 'zod'
import { addDays, FIRST_DAY, longDay } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { DateArgument } from '../../core/fields.ts'
import { sum } from '../../core/numbers.ts'
import { careOnceADay } from '../../features/care/offer.ts'
import { callsForCare, FORM_NAMES, FORMS, HIGHEST_ANSWER, scoreLog, scoresOf } from '../../features/trackers/scores.ts'
import { nextId } from '../../journal/ids.ts'
import { careView } from '../../views/care.ts'
import { mutation } from '../declaration.ts'

export default mutation({
  summary: "Keep your answers to a clinic's PHQ-9 or GAD-7 form, in private",
  access: 'owner',
  input: z.strictObject({
    form: z
      .preprocess(
        (typed) => (typeof typed === 'string' ? typed.toLowerCase().replace(/[- ]/g, '') : typed),
        z.enum(FORM_NAMES),
      )
      .describe('Which form'),
    answers: z
      .array(z.union([z.string(), z.number()]))
      .default([])
      .describe(`In the form's order, each 0 to ${HIGHEST_ANSWER}`),
    date: DateArgument.optional(),
    remove: z.boolean().optional().describe("Take that day's answers back"),
  }),
  positionals: ['form', 'answers'],
  examples: ['track score phq9 1 2 0 1 0 1 1 0 0', 'track score gad7 1 1 0 2 0 1 0 --date yesterday'],
  run(tx, { form, ...given }) {
    const date = tx.clock.day(given.date)
    const { title, items } = FORMS[form]
    const ofForm = (score: { form: string }) => score.form === form
    const replaced = scoresOf(tx.whole, date, date).filter(ofForm)
    for (const { id } of replaced) tx.append(scoreLog, { id: `${id}:removed`, date, form, removes: id })
    if (given.remove) {
      if (replaced[0]) return { form, date, removed: replaced[0].id }
      throw new EtraceError(
        'not_found',
        `date: ${date} has no ${title}`,
        'run "etrace track list" for the days that have one',
      )
    }
    const typed = given.answers.join(' ').match(/[^\s,;，]+/g) ?? []
    refuseIfAny([
      ...(typed.length === items
        ? []
        : [`answers: ${title} has ${items} items, got ${typed.length}; give each, with a space between`]),
      ...typed.flatMap((answer, at) =>
        /^[0-3]$/.test(answer) ? [] : `answers: item ${at + 1} must be 0, 1, 2 or 3, got ${JSON.stringify(answer)}`,
      ),
      ...(date > tx.clock.today ? [`date: ${date} is still to come`] : []),
    ])
    const answers = typed.map(Number)
    const id = nextId(tx.whole, scoreLog, 'SC', date)
    const record = {
      id,
      date,
      form,
      answers,
      total: sum(answers),
      entered_by: 'person',
      recorded_at: tx.clock.timestamp,
    }
    tx.append(scoreLog, record)
    const previous = scoresOf(tx, FIRST_DAY, addDays(date, -1)).findLast(ofForm)
    return {
      ...record,
      out_of: items * HIGHEST_ANSWER,
      private: true,
      replaced: replaced.at(-1)?.id ?? null,
      previous: previous ? { date: previous.date, total: previous.total } : null,
      ...(callsForCare(form, answers) && careOnceADay(tx)),
    }
  },
  view(result, ui) {
    const which = `${FORMS[result.form].title} on ${longDay(result.date)}`
    if (result.removed !== undefined) return ui.done(`Removed the ${which}`)
    const { total, out_of, replaced, previous, care } = result
    return [
      ui.done(`${which}: ${total} of ${out_of}`),
      replaced && ui.remark("It replaces that day's earlier answers."),
      previous && ui.remark(`It was ${previous.total} on ${longDay(previous.date)}.`),
      ui.remark('Private: no agent will read it. A total is no diagnosis.'),
      careView(care, ui),
    ]
  },
})
