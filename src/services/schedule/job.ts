/** One attempt at one job: the engine's steps, and the agent between them if there is work for one. */
import { openLog } from '../../adapters/jobs/log.ts'
import { addDays, type Day } from '../../core/days.ts'
import { mailRecords } from '../../features/mail/outbox.ts'
import { isSettled, notionLog } from '../../features/notion/log.ts'
import { LATE_DAYS, MOST_ATTEMPTS } from '../../features/schedule/due.ts'
import { failed, NO_AGENT, OK, type Verdict, withoutAgent } from '../../features/schedule/outcome.ts'
import { localTimestamp } from '../../features/schedule/slots.ts'
import type { Job, Run } from '../../features/schedule/state.ts'
import { scoresADay, wordsDigest } from '../../features/schedule/words.ts'
import type { Journal } from '../../journal/journal.ts'
import type { Context } from '../context.ts'
import { asEtraceError } from '../failures.ts'
import { haveTaskDone, type Supervision } from './agent.ts'
import { engineStep } from './engine.ts'
import { loadScored, markScored } from './memory.ts'
import { workerOf } from './worker.ts'

type Step = (name: string, input?: object) => Promise<string | undefined>

const lately = ({ clock }: Journal): [Day, Day] => [addDays(clock.today, -LATE_DAYS), clock.today]

/** The day that a job scored, and the recent ones whose last push did not succeed. */
function daysToPush(folder: Journal, { task, date }: Job): Day[] {
  if (!folder.settings.credentials.notion) return []
  const lastPush = new Map(folder.records(notionLog, ...lately(folder)).map((push) => [push.date, push]))
  const behind = [...lastPush].flatMap(([day, push]) => (isSettled(push) ? [] : day))
  return [...new Set(scoresADay(task) ? [date, ...behind] : behind)].filter((day) => folder.note(day))
}

/** A task's test looks only at the folder, and would leave this unsaid. */
function unsentMail(folder: Journal): string | undefined {
  const last = folder.settings.outreach === 'note+email' ? mailRecords(folder, ...lately(folder)).at(-1) : undefined
  if (!last || last.status === 'sent') return undefined
  return `the mail for ${last.date} ${last.status === 'failed' ? 'was not' : 'may not have been'} sent: ${last.reason}`
}

async function work(context: Context, job: Job, step: Step, supervision: Supervision): Promise<Verdict> {
  const { task, date } = job
  const ingestFault = await step('feedback ingest')
  if (scoresADay(task)) await step('note read-ratings', { date })

  const fresh = context.fork({})
  const early = fresh.read((folder) => withoutAgent(folder, job, loadScored(fresh)))
  // Replies that could not be fetched are not "nothing pending".
  if (early) return task === 'feedback' && ingestFault ? failed(ingestFault) : early

  // Taken first, so that what the person writes meanwhile counts as a change.
  const digest = scoresADay(task) && fresh.read((folder) => wordsDigest(folder, task, date))
  let verdict = NO_AGENT
  if (workerOf(fresh.settings) !== 'none') {
    await step('checkpoint', { message: `${task}: before` })
    verdict = await haveTaskDone(context.fork({}), task, date, supervision)
  } else if (task === 'audit') {
    const fault = await step('audit weekly', { as_of: date })
    verdict = fault ? failed(fault) : OK
  }
  const lastChance = job.cause === 'again' && job.attempts + 1 >= MOST_ATTEMPTS
  if (digest && (verdict.outcome !== 'failed' || lastChance)) markScored(fresh, task, date, digest)
  return verdict
}

export const logName = ({ task, date }: Pick<Job, 'task' | 'date'>): string => `logs/${date}-${task}.log`

export async function attemptJob(context: Context, job: Job, watch: Omit<Supervision, 'log'>): Promise<Run> {
  const { task, date } = job
  const attempt = job.attempts + 1
  const started_at = localTimestamp(context.clock)
  const log = openLog(context.statePath(logName(job)), context.env)
  log.remark(`${started_at}: ${task} for ${date}, attempt ${attempt}`)
  const problems = new Set<string>()
  const step: Step = async (name, input) => {
    const problem = watch.signal.aborted ? undefined : await engineStep(context, name, input)
    if (problem) problems.add(problem)
    return problem
  }

  const verdict = await work(context, job, step, { ...watch, log }).catch((error) =>
    failed(asEtraceError(error).message),
  )
  const { days, unsent } = context
    .fork({})
    .read((folder) => ({ days: daysToPush(folder, job), unsent: unsentMail(folder) }))
  if (unsent) problems.add(unsent)
  for (const day of days) await step('notion push', { date: day })
  await step('checkpoint', { message: `${task}: after` })

  problems.delete(verdict.reason ?? '')
  for (const problem of problems) log.remark(problem)
  log.remark([verdict.outcome, verdict.reason].filter(Boolean).join(': '))
  return { task, date, started_at, ...verdict, attempt, problems: [...problems], log: log.path }
}
