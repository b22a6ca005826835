/** Days with words that a task has failed to score, or that a catch-up could not reach. */
import { addDays, type Day } from '../../core/days.ts'
import type { Journal } from '../../journal/journal.ts'
import { whatIsMissing } from './done.ts'
import type { ScheduleState, Unscored } from './state.ts'
import { SCORING_TASKS, wordsDigest } from './words.ts'

/** How long a day that was given up is warned of. */
const NAMED_DAYS = 14

/** Without those that were scored by other means since. */
export const stillUnscored = (folder: Journal, { unscored }: ScheduleState): Unscored[] =>
  unscored.filter(
    ({ task, date, given_up }) =>
      folder.settings.tasks[task].length > 0 &&
      (!given_up || folder.clock.today < addDays(given_up, NAMED_DAYS)) &&
      whatIsMissing(folder, task, date) &&
      wordsDigest(folder, task, date),
  )

export function unscoredWarnings(days: Unscored[]): string[] {
  const sentence = (dates: Day[], task: string, next: string) =>
    dates.length > 0 ? [`The ${task} job has not scored ${dates.sort().join(', ')}; ${next}`] : []
  return SCORING_TASKS.flatMap((task) => {
    const dates = (givenUp: boolean) =>
      days.flatMap((day) => (day.task === task && !!day.given_up === givenUp ? day.date : []))
    return [
      ...sentence(dates(false), task, 'it will try again'),
      ...sentence(dates(true), task, `it will not go back so far, but "etrace run ${task} DATE" does`),
    ]
  })
}
