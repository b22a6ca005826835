import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { acrossFields, DateArgument, isObject, Text, within } from '../../core/fields.ts'
import { gLog } from '../../features/g/g.ts'
import { freezePrediction, submitG } from '../../features/g/g-submit.ts'
import { G_CODES } from '../../journal/preset.ts'
import { withoutNulls } from '../../journal/revisions.ts'
import { describeG, gDayView } from '../../views/g-day.ts'
import { mutation } from '../declaration.ts'

const Item = z
  .strictObject({
    code: z.enum(G_CODES),
    value: within(0, 10),
    provenance: z
      .enum(['self_report', 'model_inference'])
      .describe('self_report only for a number that the person gave'),
    source: Text.describe('The evidence'),
    confidence: z.enum(['low', 'medium', 'high']),
    self_value: within(0, 10).nullish().describe("The person's own number, where yours differs"),
    reason: Text.nullish().describe('Required where value differs from self_value'),
  })
  .check(
    acrossFields(({ value, self_value, reason }, report) => {
      if (typeof self_value === 'number' && self_value !== value && (reason ?? null) === null)
        report('reason', 'required when value differs from self_value')
    }),
  )

const distinctCodes = acrossFields(({ items }, report) => {
  const codes = (Array.isArray(items) ? items : []).map((item) => (isObject(item) ? item.code : undefined))
  for (const code of G_CODES) {
    const again = codes.indexOf(code, codes.indexOf(code) + 1)
    if (again > 0) report(['items', again, 'code'], `${code} is in the list twice`)
  }
})

export default mutation({
  summary: "Store a day's G items from a JSON file, fill the gaps, and freeze a prediction",
  access: 'agent',
  input: z
    .strictObject({
      date: DateArgument.nullable(),
      items: z
        .array(Item)
        .describe("Only the items that have evidence. They replace the day's estimates; self-reports stay"),
    })
    .check(distinctCodes),
  file: { json: true },
  examples: ['g predict g.json'],
  exampleFile: {
    date: 'today',
    items: [
      { code: 'B1', value: 7, provenance: 'model_inference', source: 'slept until the alarm', confidence: 'medium' },
      { code: 'E1', value: 8, provenance: 'model_inference', source: 'forgot lunch over the map', confidence: 'high' },
    ],
  },
  run(tx, input) {
    const record = submitG(tx.whole, tx.clock.day(input.date), input.items.map(withoutNulls))
    const { id, training_eligible } = freezePrediction(tx.whole, record)
    const { date, revision, filled, items, ratings } = tx.shown(gLog, record)
    return { prediction: id, date, revision, filled, training_eligible, ...describeG(tx, items, ratings) }
  },
  view: (result, ui) => [
    ui.header('Stability and exploration', longDay(result.date)),
    '',
    gDayView(result, ui),
    '',
    ui.done(`Frozen as ${result.prediction}`),
    !result.training_eligible && ui.remark('It holds fills, so calibration will not learn from it.'),
  ],
})
