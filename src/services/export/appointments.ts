/** The last days of the appointment pages that this machine has made, so that the next can start there. */
import * as z from 'zod'
import { addDays, type Day } from '../../core/days.ts'
import { StoredDay } from '../../core/fields.ts'
import type { Context } from '../context.ts'

const STATE = 'appointments'
/** A page made again so soon is another draft for the same appointment. */
const DRAFT_DAYS = 3

const pageDays = (context: Context): Day[] => z.array(StoredDay).catch([]).parse(context.readState(STATE))

export const lastPageDay = (context: Context): Day | undefined =>
  pageDays(context).findLast((day) => day < addDays(context.clock.today, -DRAFT_DAYS))

export const rememberPage = (context: Context, day: Day): void =>
  context.writeState(STATE, [...new Set([...pageDays(context), day])].sort())
