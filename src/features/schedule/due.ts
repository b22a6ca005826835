/** Whether there is anything to do. It is all that an idle tick asks. */
import type { Clock } from '../../core/clock.ts'
import { addDays, type Day } from '../../core/days.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Settings, Task } from '../../journal/settings.ts'
import { addMinutes, type Slot, slotsBetween, wallTime } from './slots.ts'
import type { Job, ScheduleState } from './state.ts'

const DAY_MINUTES = 24 * 60
/** How far back a catch-up looks. */
export const CATCH_UP_DAYS = 31
/** Late writing is noticed, and a note is waited for, this many days. */
export const LATE_DAYS = 3

/** The pauses before the second and the third attempt. */
const RETRY_MINUTES = [15, 60]
export const MOST_ATTEMPTS = RETRY_MINUTES.length + 1
export const retryTime = (now: number, attempts: number): number => now + (RETRY_MINUTES[attempts - 1] ?? 0) * 60_000

export const newJob = (task: Task, date: Day, cause: Job['cause']): Job => ({
  ...{ task, date, cause },
  ...{ attempts: 0, not_before: 0, waiting: false },
})

/** A day that has used up its attempts gets one at a time, so that a broken agent is not run three times for each. */
export const retryOf = ({ task, date }: Pick<Job, 'task' | 'date'>): Job => ({
  ...newJob(task, date, 'missed'),
  attempts: MOST_ATTEMPTS - 1,
})

export function dueSlots(state: ScheduleState, settings: Settings, clock: Clock): Slot[] {
  const now = wallTime(clock)
  // No change of zone is this large: the machine's clock was once wrong, and must not hold the jobs back for good.
  const cursor = state.cursor > addMinutes(now, 2 * DAY_MINUTES) ? addMinutes(`${clock.today} 00:00`, -1) : state.cursor
  const earliest = addMinutes(now, -CATCH_UP_DAYS * DAY_MINUTES)
  if (cursor < earliest) return slotsBetween(settings, earliest, now)
  return slotsBetween(settings, cursor, now)
}

export const waitedTooLong = (job: Job, clock: Clock): boolean => job.date < addDays(clock.today, -LATE_DAYS)

/** A waiting job is ready as soon as its note is there. Where only a sync can bring the note, it also looks at times. */
export function isReady(folder: Journal, job: Job): boolean {
  if (folder.settings.tasks[job.task].length === 0) return false
  if (job.waiting && (folder.note(job.date) || waitedTooLong(job, folder.clock))) return true
  if (job.waiting && !folder.settings.git_sync) return folder.settings.create_notes
  return job.not_before <= folder.clock.now
}
