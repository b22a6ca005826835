import * as z from 'zod'
import { longDay } from '../../core/days.ts'
import { EtraceError } from '../../core/errors.ts'
import { acrossFields, Text } from '../../core/fields.ts'
import { redrawDay } from '../../features/mood/draw.ts'
import {
  enteredBy,
  isReading,
  latestOf,
  padLog,
  type Reading,
  selfReportOf,
  slotRecords,
} from '../../features/mood/pad.ts'
import { levelsText } from '../../features/mood/pad-block.ts'
import { lastStoredReading, retract } from '../../features/mood/pad-retract.ts'
import { slotLabel } from '../../features/mood/slots.ts'
import { UNSTORED } from '../../features/ratings/typed.ts'
import { dayOfId } from '../../journal/ids.ts'
import type { Journal } from '../../journal/journal.ts'
import { describeDay, padDayView, readingRow } from '../../views/mood-day.ts'
import { mutation } from '../declaration.ts'

const HINT = 'run "etrace pad list" for the readings that count'

function findStanding(folder: Journal, typed: string): Reading {
  const id = typed.trim().toUpperCase()
  if (id.startsWith('NOTE-'))
    throw new EtraceError(
      'invalid_input',
      `id: ${id} is read from the mood field of that day's note`,
      'change it there',
    )
  if (id.endsWith(UNSTORED.toUpperCase()))
    throw new EtraceError(
      'invalid_input',
      `id: ${typed.trim()} is only in the note's table so far`,
      'empty its row there',
    )
  const day = dayOfId(id)
  const reading = day && folder.records(padLog, day).find((record) => record.id.toUpperCase() === id)
  if (!reading || !isReading(reading))
    throw new EtraceError('not_found', `id: no reading ${JSON.stringify(typed)}`, HINT)
  const records = slotRecords(folder, reading.date, reading.point.slot)
  const current = latestOf(records)
  if (current?.id === reading.id || selfReportOf(records)?.id === reading.id) return reading
  throw new EtraceError(
    'conflict',
    `id: ${reading.id} was ${current ? `replaced by ${current.id}` : 'removed already'}`,
    HINT,
  )
}

export default mutation({
  summary: 'Take a mood reading back',
  access: 'agent',
  input: z
    .strictObject({
      id: Text.optional().describe('The reading, as "pad list" shows it'),
      last: z.boolean().optional().describe('The reading that was stored last'),
    })
    .check(
      acrossFields(({ id, last }, report) => {
        if ((id !== undefined) === (last === true)) report('id', "give either a reading's id or --last")
      }),
    ),
  positionals: ['id'],
  examples: ['pad remove --last'],
  run(tx, { id }) {
    const reading = id === undefined ? lastStoredReading(tx) : findStanding(tx, id)
    if (!reading) throw new EtraceError('not_found', 'last: there is no reading to remove')
    if (tx.caller === 'agent' && enteredBy(reading) !== 'agent')
      throw new EtraceError('conflict', `id: ${reading.id} is the person's own self-report, which only they can remove`)
    const { id: retraction, restored } = retract(tx.whole, reading, tx.caller === 'owner' ? 'person' : 'agent')
    return {
      removed: reading.id,
      retraction,
      restored: restored?.id ?? null,
      date: reading.date,
      reading: readingRow(tx, reading),
      day: describeDay(tx, reading.date),
      ...redrawDay(tx, reading.date),
    }
  },
  view: ({ removed, restored, date, reading, day }, ui) => [
    ui.done(`Removed ${removed}: ${levelsText(reading)} (${slotLabel(reading.slot)})`),
    restored && ui.remark('The self-report that it had replaced counts again.'),
    reading.entered_by === 'table' &&
      ui.remark("Its row is still in the note's table, and counts again if you change it."),
    ui.section(longDay(date)),
    day.points > 0 ? padDayView(day, ui) : ui.remark('No readings are left.'),
  ],
})
