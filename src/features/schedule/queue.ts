/** Turns the slots that have passed into jobs. */

import { addDays, type Day, eachDay } from '../../core/days.ts'
import { ascending } from '../../core/order.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Task } from '../../journal/settings.ts'
import { whatIsMissing } from './done.ts'
import { dueSlots, LATE_DAYS } from './due.ts'
import { type Slot, wallTime } from './slots.ts'
import type { Job, ScheduleState } from './state.ts'
import { SCORING_TASKS, type Scored, scoredKey, scoresADay, wordsDigest } from './words.ts'

/** How many days of one task a catch-up scores at most. */
const MOST_MISSED_DAYS = 7

const newJob = (task: Task, date: Day, cause: Job['cause']): Job => ({
  task,
  date,
  cause,
  attempts: 0,
  not_before: 0,
  waiting: false,
})

/** Each task's last slot, and the older days that still have words to score. */
function jobsOfSlots(folder: Journal, slots: Slot[]): Job[] {
  const jobs: Job[] = []
  for (const { task, date } of slots.toReversed()) {
    const later = jobs.filter((job) => job.task === task)
    if (later.length === 0) jobs.push(newJob(task, date, 'due'))
    else if (!scoresADay(task) || later.length >= MOST_MISSED_DAYS || later.some((job) => job.date === date)) continue
    else if (wordsDigest(folder, task, date)) jobs.push(newJob(task, date, 'missed'))
  }
  return jobs.reverse()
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
  const fresh = jobsOfSlots(folder, slots)
  const queue = [...state.queue.filter((old) => !fresh.some((job) => standsFor(job, old))), ...fresh]
  queue.push(...late.jobs.filter((job) => !queue.some((other) => standsFor(job, other))))
  const planned: ScheduleState = {
    ...state,
    cursor: slots.length > 0 ? wallTime(clock) : state.cursor,
    looked_back: firstOfTheDay ? clock.today : state.looked_back,
    queue: queue.filter((job) => settings.tasks[job.task].length > 0).sort((a, b) => ascending(a.date, b.date)),
  }
  return { state: planned, scoredElsewhere: late.scoredElsewhere }
}
