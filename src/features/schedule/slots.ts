/**
 * When tasks come due. Times are compared as wall-clock text, never as instants: 02:30 has passed at 03:00 although the
 * clocks skipped it, and 01:30 does not pass again when they go back.
 */
import { type Clock, formatInstant } from '../../core/clock.ts'
import { addDays, type Day, eachDay, WEEKDAY_NAMES, weekday } from '../../core/days.ts'
import { type Settings, TASKS, type Task } from '../../journal/settings.ts'

/** `2026-03-02 19:30`, in the journal's zone. */
export type WallTime = string

/** One coming due of a task. `date` is the journal's day, which before `day_starts_at` is not the calendar's. */
export interface Slot {
  task: Task
  due: WallTime
  date: Day
}

export function wallTime(clock: Clock, instant = clock.now): WallTime {
  const { date, time } = clock.localAt(instant)
  return `${date} ${time}`
}

const MINUTE_MS = 60_000
const DAY_MS = 86_400_000
const asIfUtc = (wall: WallTime) => Date.parse(`${wall.replace(' ', 'T')}:00Z`)

export const addMinutes = (wall: WallTime, minutes: number): WallTime =>
  new Date(asIfUtc(wall) + minutes * MINUTE_MS).toISOString().slice(0, 16).replace('T', ' ')

/** The first instant at which the wall clock shows this time or a later one. */
export function instantOf(clock: Clock, wall: WallTime): number {
  const offset = Math.max(clock.offsetAt(asIfUtc(wall) - DAY_MS), clock.offsetAt(asIfUtc(wall) + DAY_MS))
  let instant = asIfUtc(wall) - offset * MINUTE_MS
  while (wallTime(clock, instant) < wall) instant += MINUTE_MS
  return instant
}

/** An instant to the second, with the journal's offset. */
export const localTimestamp = (clock: Clock, instant = clock.now): string =>
  formatInstant(instant - (instant % 1000), clock.offsetAt(instant))

/** The slots later than `after` and no later than `until`, in the order in which they run. */
export function slotsBetween(settings: Settings, after: WallTime, until: WallTime): Slot[] {
  const slots = eachDay(after.slice(0, 10), until.slice(0, 10)).flatMap((day) =>
    TASKS.flatMap((task) =>
      settings.tasks[task].flatMap((entry) => {
        const time = entry.slice(-5)
        if (entry !== time && !WEEKDAY_NAMES[weekday(day)]?.startsWith(entry.slice(0, 3))) return []
        return { task, due: `${day} ${time}`, date: time < settings.day_starts_at ? addDays(day, -1) : day }
      }),
    ),
  )
  return slots.filter(({ due }) => due > after && due <= until).sort((a, b) => asIfUtc(a.due) - asIfUtc(b.due))
}

/** The slots of the week after a time, which holds every task that is on. */
export const comingSlots = (settings: Settings, after: WallTime): Slot[] =>
  slotsBetween(settings, after, addMinutes(after, 7 * 24 * 60))
