/** What is wrong with the jobs, in the person's terms. */

import type { Clock } from '../../core/clock.ts'
import { inTimeOrder } from '../../core/order.ts'
import { type Language, type Settings, TASKS, type Task } from '../../journal/settings.ts'
import { MOST_ATTEMPTS } from './due.ts'
import { addMinutes, comingSlots, wallTime } from './slots.ts'
import type { ScheduleState } from './state.ts'

/** A laptop may sleep through an evening; only a job that is a whole day late has stopped coming. */
const OVERDUE_MINUTES = 24 * 60

export function healthWarnings(state: ScheduleState, settings: Settings, clock: Clock): string[] {
  const runs = TASKS.flatMap((task) => (settings.tasks[task].length > 0 && state.last[task]) || [])
  const failing = runs.flatMap(({ task, date, outcome, reason }) => {
    if (outcome === 'failed') return `The ${task} job for ${date} failed: ${reason}`
    const times = state.failures[task] ?? 0
    return times >= MOST_ATTEMPTS ? `The ${task} job failed ${times} times, and has not succeeded since` : []
  })
  const newest = inTimeOrder(runs, (run) => run.started_at).at(-1)
  const troubled = newest?.problems.map((problem) => `Around the last job (${newest.task}), ${problem}`) ?? []
  const [next] = comingSlots(settings, state.cursor)
  const stopped = next && addMinutes(next.due, OVERDUE_MINUTES) < wallTime(clock)
  const silence = stopped
    ? [`Scheduled jobs have stopped coming: nothing has run the ${next.task} job that was due at ${next.due}`]
    : []
  return [...silence, ...failing, ...troubled]
}

/** The tasks that have failed as often as one job is tried, with no success since. */
export const repeatedlyFailing = (state: ScheduleState, settings: Settings): Task[] =>
  TASKS.filter((task) => settings.tasks[task].length > 0 && (state.failures[task] ?? 0) >= MOST_ATTEMPTS)

const NOTICES: Record<Language, { failing(tasks: Task[]): string; mended: string }> = {
  en: {
    failing: (tasks) =>
      `Scheduled jobs keep failing: ${tasks.join(', ')}. Your own words are safe. ` +
      'Run `etrace schedule status` for the cause, and `etrace schedule check` to try the agent.',
    mended: 'Scheduled jobs failed on this day. They work again now.',
  },
  zh: {
    failing: (tasks) =>
      `定时任务连续失败：${tasks.join('、')}。你写的内容不受影响。` +
      '运行 `etrace schedule status` 查看原因，运行 `etrace schedule check` 测试 AI。',
    mended: '这一天的定时任务曾经失败，现已恢复。',
  },
}

/** For the note and the mail. It names no cause, since a cause may quote the agent or a server. */
export const noticeText = (failing: Task[], language: Language): string =>
  failing.length > 0 ? NOTICES[language].failing(failing) : NOTICES[language].mended
