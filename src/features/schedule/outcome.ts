/** Whether a job needs its agent, and what its outcome does to the queue. */
import type { Journal } from '../../journal/journal.ts'
import { whatIsMissing } from './done.ts'
import { LATE_DAYS, MOST_ATTEMPTS, retryOf, retryTime, waitedTooLong } from './due.ts'
import type { Job, Run, ScheduleState } from './state.ts'
import { type Scored, scoredKey, scoresADay, wordsDigest } from './words.ts'

export type Verdict = Pick<Run, 'outcome' | 'reason'>

export const OK: Verdict = { outcome: 'ok', reason: null }
const skipped = (reason: string): Verdict => ({ outcome: 'skipped', reason })
export const failed = (reason: string): Verdict => ({ outcome: 'failed', reason })
export const NO_AGENT = skipped('no agent is set')

/** How often a waiting job syncs to look for its note. */
const WAIT_MS = 30 * 60_000

/** The verdict on a job that cannot start an agent now; undefined if it can. */
export function withoutAgent(folder: Journal, job: Job, scored: Scored): Verdict | undefined {
  const { task, date } = job
  if (task === 'audit') return undefined
  if (task === 'feedback' && !whatIsMissing(folder, task, date)) return skipped('no feedback is pending')
  if (!folder.settings.create_notes && !folder.note(date)) {
    if (waitedTooLong(job, folder.clock)) return skipped(`no note for ${date} came within ${LATE_DAYS} days`)
    return { outcome: 'waiting', reason: `for ${folder.notePath(date)}, which another app makes` }
  }
  if (!scoresADay(task)) return undefined
  const digest = wordsDigest(folder, task, date)
  if (!digest) return skipped(`nothing is written for ${date} that an agent may read`)
  const unchanged = digest === scored[scoredKey(task, date)] && !whatIsMissing(folder, task, date)
  return unchanged ? skipped(`${date} has not changed since it was scored`) : undefined
}

export const isSameJob = (one: Pick<Job, 'task' | 'date'>, other: Pick<Job, 'task' | 'date'>): boolean =>
  one.task === other.task && one.date === other.date

function afterRun(job: Job, run: Run, now: number): Job[] {
  if (run.outcome === 'waiting') return [{ ...job, waiting: true, not_before: now + WAIT_MS }]
  if (run.outcome !== 'failed' || run.attempt >= MOST_ATTEMPTS) return []
  return [{ ...job, waiting: false, attempts: run.attempt, not_before: retryTime(now, run.attempt) }]
}

/** A day with nothing to score does not show that scoring works again, so it leaves the count as it is. */
function failuresAfter(before: number, { task, outcome, reason }: Run): number {
  if (outcome === 'failed') return before + 1
  const provesNothing =
    outcome === 'waiting' || (outcome === 'skipped' && scoresADay(task) && reason !== NO_AGENT.reason)
  return provesNothing ? before : 0
}

export function settle(state: ScheduleState, run: Run, now: number): ScheduleState {
  const { task, date, outcome, attempt } = run
  const owed =
    outcome === 'failed' && attempt >= MOST_ATTEMPTS && scoresADay(task) ? [{ task, date, given_up: null }] : []
  // The agent was mended between two attempts at one day, so the days before it need not wait for tomorrow.
  const mended = outcome === 'ok' && attempt > 1
  const resumed = state.unscored.filter((day) => mended && day.task === task && !day.given_up)
  return {
    ...state,
    running: null,
    queue: [
      ...state.queue.flatMap((job) => (isSameJob(job, run) ? afterRun(job, run, now) : job)),
      ...resumed.map(retryOf),
    ],
    unscored: [...state.unscored.filter((day) => !resumed.includes(day)), ...owed],
    last: { ...state.last, [run.task]: run },
    failures: { ...state.failures, [run.task]: failuresAfter(state.failures[run.task] ?? 0, run) },
  }
}
