/** What one machine remembers of its jobs. */
import * as z from 'zod'
import type { Clock } from '../../core/clock.ts'
import { StoredDay, StoredTimestamp } from '../../core/fields.ts'
import { type Settings, TASKS } from '../../journal/settings.ts'
import { addMinutes } from './slots.ts'

const Wall = z.string().refine((text) => /^\S{10} \d\d:\d\d$/.test(text) && !Number.isNaN(Date.parse(text)))
const TaskName = z.enum(TASKS)

const Job = z.object({
  task: TaskName,
  date: StoredDay,
  /** `missed`: an older slot that was slept through, or failed. `again`: the day's text changed after it was scored. */
  cause: z.enum(['due', 'missed', 'again']),
  attempts: z.int(),
  /** The instant before which it is not tried again. */
  not_before: z.number(),
  /** It needs a note that another app has yet to make. */
  waiting: z.boolean(),
})

const Run = z.object({
  task: TaskName,
  date: StoredDay,
  started_at: StoredTimestamp,
  outcome: z.enum(['ok', 'skipped', 'waiting', 'failed']),
  reason: z.string().nullable(),
  attempt: z.int(),
  /** What went wrong in the engine's steps around the agent. */
  problems: z.array(z.string()),
  log: z.string().nullable(),
})

/** `given_up` is the day on which it fell out of a catch-up's reach. */
const Unscored = z.object({ task: TaskName, date: StoredDay, given_up: StoredDay.nullable() })

export const ScheduleState = z.object({
  /** The day of the first tick. */
  since: StoredDay,
  /** Every slot up to this wall time has been queued. */
  cursor: Wall,
  /** The last day on which the days before it were looked at for late writing. */
  looked_back: StoredDay.nullable(),
  queue: z.array(Job),
  /** Days that are owed a score, and are not in the queue. */
  unscored: z.array(Unscored).default([]),
  last: z.partialRecord(TaskName, Run),
  /** Failed attempts in a row. */
  failures: z.partialRecord(TaskName, z.int()),
  /** The job in progress, with its agent's process, which outlives a tick that is killed. */
  running: z
    .object({
      task: TaskName,
      date: StoredDay,
      started_at: StoredTimestamp,
      pid: z.int().min(2).nullable(),
      process_mark: z.string().optional(),
    })
    .nullable(),
  /** The spell of repeated failure that the person is being told of. */
  alert: z.object({ since: StoredTimestamp, mailed: z.boolean(), notes: z.array(StoredDay) }).nullable(),
})

export type Job = z.infer<typeof Job>
export type Unscored = z.infer<typeof Unscored>
export type Run = z.infer<typeof Run>
export type ScheduleState = z.infer<typeof ScheduleState>

/** Before the first tick, today's times that have passed count as due, and no earlier day does. */
export const firstState = (clock: Clock, settings: Settings): ScheduleState => ({
  since: clock.today,
  cursor: addMinutes(`${clock.today} ${settings.day_starts_at}`, -1),
  looked_back: null,
  queue: [],
  unscored: [],
  last: {},
  failures: {},
  running: null,
  alert: null,
})
