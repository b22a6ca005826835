/** Turns the slots that have passed into jobs. */

import { addDays, type Day, eachDay } from '../../core/days.ts'
import { ascending } from '../../core/order.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Task } from '../../journal/settings.ts'
import { whatIsMissing } from './done.ts'
import { CATCH_UP_DAYS, dueSlots, LATE_DAYS, newJob, retryOf } from './due.ts'
import { type Slot, wallTime } from './slots.ts'
import type { Job, ScheduleState } from './state.ts'
import { stillUnscored } from './unscored.ts'
import { SCORING_TASKS, type Scored, scoredKey, scoresADay, wordsDigest } from './words.ts'

/** How many days of one task a catch-up scores at most. */
const MOST_MISSED_DAYS = 7

/** Each task's last slot, and the older days that still have words to score, as far as a catch-up reaches. */
function jobsOfSlots(folder: Journal, slots: Slot[], state: ScheduleState) {
  const { today } = folder.clock
  const earliest = addDays(today, -CATCH_UP_DAYS)
  const owed = stillUnscored(folder, state)
  const sleptThrough =
    slots.length > 0 && state.cursor < earliest ? folder.noteDays(state.cursor.slice(0, 10), earliest) : []
  const jobs: Job[] = []
  const unscored = owed.filter(({ task, given_up }) => given_up || !slots.some((slot) => slot.task === task))
  for (const task of new Set(slots.map((slot) => slot.task))) {
    const missed = slots.filter((slot) => slot.task === task).map(({ date }) => date)
    const last = missed.at(-1) ?? today
    const failed = owed.flatMap((day) => (day.task === task && !day.given_up ? day.date : []))
    const older = [...new Set(scoresADay(task) ? [...sleptThrough, ...failed, ...missed] : [])]
      .filter((date) => date !== last && wordsDigest(folder, task, date))
      .sort()
    const reached = older.filter((date) => date >= earliest).slice(1 - MOST_MISSED_DAYS)
    // The newest day with words has all its attempts, and shows whether the agent works again.
    const newest = wordsDigest(folder, task, last) ? last : reached.at(-1)
    jobs.push(
      ...reached.map((date) =>
        missed.includes(date) || date === newest ? newJob(task, date, 'missed') : retryOf({ task, date }),
      ),
    )
    jobs.push(newJob(task, last, 'due'))
    unscored.push(...older.filter((date) => !reached.includes(date)).map((date) => ({ task, date, given_up: today })))
  }
  const slotOf = (job: Job) => slots.findLastIndex(({ task, date }) => task === job.task && date === job.date)
  return { jobs: jobs.sort((a, b) => slotOf(a) - slotOf(b)), unscored }
}

/** What looking back found: days to score again, and days that were scored by other means, with their digests. */
interface LookBack {
  jobs: Job[]
  scoredElsewhere: { task: Task; date: Day; digest: string }[]
}

function lookBack(folder: Journal, state: ScheduleState, scored: Scored): LookBack {
  const found: LookBack = { jobs: [], scoredElsewhere: [] }
  for (const date of eachDay(addDays(folder.clock.today, -LATE_DAYS), addDays(folder.clock.today, -1))) {
    for (const task of SCORING_TASKS.filter((name) => folder.settings.tasks[name].length > 0)) {
      const digest = wordsDigest(folder, task, date)
      const known = scored[scoredKey(task, date)]
      if (!digest || digest === known) continue
      if (!known && !whatIsMissing(folder, task, date)) found.scoredElsewhere.push({ task, date, digest })
      else if (known || date >= state.since) found.jobs.push(newJob(task, date, 'again'))
    }
  }
  return found
}

/** One job stands for another if it is for the same day, or if its task is not about a day's words at all. */
const standsFor = (job: Job, other: Job) =>
  job.task === other.task && (job.date === other.date || !scoresADay(job.task))

/** The state with everything that is due in its queue, oldest day first. */
export function enqueue(folder: Journal, state: ScheduleState, scored: Scored) {
  const { clock, settings } = folder
  const slots = dueSlots(state, settings, clock)
  const firstOfTheDay = state.looked_back !== clock.today && slots.some((slot) => slot.date === clock.today)
  const late = firstOfTheDay ? lookBack(folder, state, scored) : { jobs: [], scoredElsewhere: [] }
  const { jobs: fresh, unscored } = jobsOfSlots(folder, slots, state)
  const queue = [...state.queue.filter((old) => !fresh.some((job) => standsFor(job, old))), ...fresh]
  queue.push(...late.jobs.filter((job) => !queue.some((other) => standsFor(job, other))))
  const planned: ScheduleState = {
    ...state,
    cursor: slots.length > 0 ? wallTime(clock) : state.cursor,
    unscored: unscored.filter((day) => !queue.some((job) => job.task === day.task && job.date === day.date)),
    looked_back: firstOfTheDay ? clock.today : state.looked_back,
    queue: queue.filter((job) => settings.tasks[job.task].length > 0).sort((a, b) => ascending(a.date, b.date)),
  }
  return { state: planned, scoredElsewhere: late.scoredElsewhere }
}
