import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { acrossFields, DateArgument, isObject, Text } from '../../core/fields.ts'
import { counted } from '../../core/wording.ts'
import { scoreXp, TOP_LEVEL, xpLog, xpWeek } from '../../features/xp/xp.ts'
import type { Journal } from '../../journal/journal.ts'
import { withoutNulls } from '../../journal/revisions.ts'
import { xpDayView, xpParts } from '../../views/xp-day.ts'
import { mutation } from '../declaration.ts'

const Level = z.literal(Array.from({ length: TOP_LEVEL + 1 }, (_, level) => level))

const Event = z.strictObject({
  event_id: Text.trim().describe('A name for this very event, the same whenever it is mentioned'),
  occurred_on: DateArgument.describe('The day on which it happened, which must be the scored day'),
  points: z.number().min(0).max(Number.MAX_SAFE_INTEGER),
  title: Text.nullish(),
})

const eventsOf = (score: Record<string, unknown>) =>
  (Array.isArray(score.events) ? score.events : []).map((event) => (isObject(event) ? event : {}))

const distinctEvents = acrossFields((score, report) => {
  const seen = new Set<unknown>()
  eventsOf(score).forEach(({ event_id }, at) => {
    if (typeof event_id === 'string' && seen.has(event_id)) report(['events', at, 'event_id'], 'is in the list twice')
    seen.add(event_id)
  })
})

function fitsFolder({ preset, clock }: Journal): z.ZodType {
  const dayOf = (value: unknown) => DateArgument.transform(clock.day).safeParse(value, { jitless: true }).data
  const levels = z.strictObject(Object.fromEntries(preset.xp.dimensions.map(({ id }) => [id, Level])))
  return z.looseObject({ levels }).check(
    acrossFields((score, report) => {
      const date = dayOf(score.date ?? 'today')
      eventsOf(score).forEach((event, at) => {
        const occurred = dayOf(event.occurred_on)
        if (date && occurred && occurred !== date)
          report(
            ['events', at, 'occurred_on'],
            `must be the scored day, ${date}; book the event on ${occurred} instead`,
          )
      })
    }),
  )
}

export default mutation({
  summary: "Score a day's growth from a JSON file",
  access: 'agent',
  input: z
    .strictObject({
      date: DateArgument.nullable(),
      levels: z.record(z.string(), Level).describe("A level from 0 to 4 for each of the preset's six dimensions"),
      ordinary: z.number().describe('Everyday wins, 0-10'),
      events: z.array(Event).max(1000).nullish().describe('Milestones, each booked once'),
    })
    .check(distinctEvents),
  against: fitsFolder,
  file: { json: true },
  examples: ['xp score xp.json'],
  exampleFile: {
    date: 'today',
    levels: { rhythm: 2, learning: 3, boundaries: 1, action: 2, reflection: 2, connection: 3 },
    ordinary: 6,
    events: [{ event_id: 'first-open-water-swim', occurred_on: 'today', points: 15, title: 'First swim in the lake' }],
  },
  run(tx, input) {
    const date = tx.clock.day(input.date)
    const events = (input.events ?? []).map((event) => withoutNulls({ ...event, occurred_on: date }))
    const record = tx.shown(xpLog, scoreXp(tx.whole, { ...input, date, events }))
    return { xp: record.id, date, total: record.total, week: xpWeek(tx, date), ...xpParts(tx, record) }
  },
  view: ({ xp, date, week, ...day }, ui) => [
    ui.header('Growth', longDay(date), xp),
    '',
    xpDayView(day, ui),
    '',
    ui.text(`Week of ${week.start}: ${ui.bold(String(week.total))} from ${counted(7 - week.missing.length, 'day')}`),
    week.missing.length > 0 && ui.remark(`${counted(week.missing.length, 'day')} not scored`),
  ],
})
