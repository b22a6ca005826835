import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { refuseIfAny } from '../../core/errors.ts'
import { acrossFields, DateArgument, isObject, Text, within } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { correctionOf } from '../../features/loop/corrections.ts'
import { redrawDay } from '../../features/mood/draw.ts'
import { Slot, Word } from '../../features/mood/fields.ts'
import { addReading, levelsOf } from '../../features/mood/pad.ts'
import { AXES } from '../../journal/preset.ts'
import { byDay, withoutNulls } from '../../journal/revisions.ts'
import { describeDay, padDayView } from '../../views/mood-day.ts'
import { mutation } from '../declaration.ts'

const MOST_POINTS = 5000
const MOST_IN_A_DAY = 500

const Level = within(0, 5)
const absent = (value: unknown) => value === undefined || value === null

const Point = z
  .strictObject({
    date: DateArgument.describe('The day of the reading. A time before 05:00 is in the night after it'),
    slot: Slot.describe('early_morning, morning, noon, afternoon, evening, late_night, or HH:MM'),
    P: Level.describe('Pleasure, 0-5, where 3 is neutral'),
    A: Level.nullish().describe('Arousal, 0-5. Required, but for a self_report that does not give it'),
    D: Level.nullish().describe('Dominance, 0-5. Required, but for a self_report that does not give it'),
    provenance: z
      .enum(['self_report', 'model_inference'])
      .describe('self_report only for numbers that the person gave'),
    source: Text.nullish().describe('The evidence. Required for model_inference'),
    confidence: z.enum(['low', 'medium', 'high']).nullish().describe('Required for model_inference'),
    duration_hours: z.number().positive().max(24).nullish().describe("Its weight in the day's mean"),
    self_value: z
      .strictObject({ P: Level.optional(), A: Level.optional(), D: Level.optional() })
      .refine((levels) => Object.keys(levels).length > 0, 'must have P, A or D')
      .nullish()
      .describe("The person's own numbers, where yours differ"),
    reason: Text.nullish().describe('Required where a number differs from self_value'),
    word: Word.nullish().describe("The person's own word for the feeling"),
  })
  .check(
    acrossFields((point, report) => {
      const mayBePartial = point.provenance === 'self_report' && !absent(point.P)
      for (const axis of ['A', 'D'])
        if (absent(point[axis]) && !mayBePartial)
          report(axis, 'required; only a self_report with P may leave it out, and 3 is neutral')
      for (const field of ['source', 'confidence'])
        if (point.provenance === 'model_inference' && absent(point[field]))
          report(field, 'required for model_inference')
      const own = isObject(point.self_value) ? point.self_value : {}
      if (absent(point.reason) && AXES.some((axis) => !absent(own[axis]) && own[axis] !== point[axis]))
        report('reason', 'required when a value differs from self_value')
    }),
  )

export default mutation({
  summary: "Store mood readings from a JSON file, and redraw each day's chart",
  access: 'agent',
  input: z.strictObject({
    points: z.array(Point).min(1).max(MOST_POINTS).describe('The readings. One replaces what its day and slot held'),
  }),
  file: { json: true, list: 'points' },
  examples: ['pad add readings.json'],
  exampleFile: {
    points: [
      {
        date: 'today',
        slot: '17:30',
        P: 4,
        A: 2,
        D: 3.5,
        provenance: 'model_inference',
        source: 'a slow walk home along the river',
        confidence: 'medium',
      },
    ],
  },
  run(tx, input) {
    const points = input.points.map((point) => ({
      ...withoutNulls(point),
      ...(point.self_value && { self_value: levelsOf(point.self_value) }),
      date: tx.clock.day(point.date),
    }))
    const ofDays = byDay(points)
    const crowded = ofDays.filter(([, ofDay]) => ofDay.length > MOST_IN_A_DAY)
    refuseIfAny(crowded.map(([day]) => `points: more than ${MOST_IN_A_DAY} for ${day}; send them in several calls`))
    const added = points.flatMap((point) => {
      const asked = point.provenance === 'self_report' ? correctionOf(tx, point) : undefined
      return addReading(tx.whole, point, 'agent', asked)?.id ?? []
    })
    const days = ofDays.map(([day]) => [day, { ...describeDay(tx, day), ...redrawDay(tx, day) }] as const)
    return { added, days: Object.fromEntries(days) }
  },
  view: ({ added, days }, ui) => [
    ui.done(added.length > 0 ? `Stored ${counted(added.length, 'reading')}` : 'Nothing new: these readings are stored'),
    Object.entries(days).map(([date, day]) => [
      ui.section(longDay(date)),
      padDayView(day, ui),
      day.problems.length > 0 && ui.remark(day.problems.join(', ')),
    ]),
  ],
})
