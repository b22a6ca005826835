/** A tick that has something to do. The state is saved at each step, so that a kill anywhere repeats no finished job. */
import { interruptible } from '../../adapters/jobs/interruption.ts'
import { signalGroup } from '../../adapters/jobs/program.ts'
import { whatIsMissing } from '../../features/schedule/done.ts'
import { isReady } from '../../features/schedule/due.ts'
import { repeatedlyFailing } from '../../features/schedule/health.ts'
import { failed, isSameJob, OK, settle } from '../../features/schedule/outcome.ts'
import { enqueue } from '../../features/schedule/queue.ts'
import { localTimestamp, wallTime } from '../../features/schedule/slots.ts'
import { firstState, type Job, type Run, type ScheduleState } from '../../features/schedule/state.ts'
import { remove } from '../../store/disk.ts'
import { tryLock } from '../../store/lock.ts'
import { jobsRunElsewhere } from '../../store/machine.ts'
import { processMark } from '../../store/owner.ts'
import type { Context } from '../context.ts'
import { alertPerson } from './alert.ts'
import { engineStep } from './engine.ts'
import { attemptJob, logName } from './job.ts'
import { loadScored, loadState, markScored, saveState } from './memory.ts'

const stateOf = (context: Context) => loadState(context) ?? firstState(context.clock, context.settings)

/** The jobs that a tick would run now. */
export const readyJobs = (context: Context): Job[] =>
  context.read((folder) =>
    enqueue(folder, stateOf(context), loadScored(context)).state.queue.filter((job) => isReady(folder, job)),
  )

/** Whether the agent of a tick that was killed is still at work, and within its time. */
function orphanIsWorking({ running }: ScheduleState, { clock, settings }: Context): boolean {
  if (
    !running?.pid ||
    (running.process_mark && running.process_mark !== (processMark(running.pid) ?? running.process_mark))
  )
    return false
  return (
    clock.now < Date.parse(running.started_at) + settings.agent.timeout_minutes * 60_000 && signalGroup(running.pid, 0)
  )
}

/** Ends such an agent once its time is up, if its pid is proven not to have gone to another program. */
function endOrphan({ running }: ScheduleState): void {
  if (running?.pid && running.process_mark && running.process_mark === processMark(running.pid))
    signalGroup(running.pid, 'SIGKILL')
}

/** The run of a job whose tick was killed, which only the folder can speak for. */
function abandonedRun(context: Context, { running, queue }: ScheduleState): Run | undefined {
  const job = running && queue.find((queued) => isSameJob(queued, running))
  if (!job) return undefined
  const { task, date, attempts, cause } = job
  const done = running.pid && cause !== 'again' && !context.read((folder) => whatIsMissing(folder, task, date))
  const verdict = done ? OK : failed('the tick was ended before the job was')
  const log = context.statePath(logName(job))
  return { task, date, started_at: running.started_at, ...verdict, attempt: attempts + 1, problems: [], log }
}

async function runQueue(base: Context, first: ScheduleState, signal: AbortSignal): Promise<Run[]> {
  const ran: Run[] = []
  let state = first
  const save = (change: Partial<ScheduleState>) => {
    state = { ...state, ...change }
    saveState(base, state)
  }
  const finish = async (run: Run) => {
    ran.push(run)
    const context = base.fork({})
    save(settle(state, run, context.clock.now))
    if (!state.alert && repeatedlyFailing(state, context.settings).length === 0) return
    save({ alert: await alertPerson(context, state) })
    // The person may read the note on another machine.
    if (context.settings.git_sync) await engineStep(context, 'checkpoint', { message: `${run.task}: notice` })
  }

  const abandoned = abandonedRun(base, state)
  if (abandoned) await finish(abandoned)
  const planned = base.fork({}).read((folder) => enqueue(folder, state, loadScored(base)))
  for (const { task, date, digest } of planned.scoredElsewhere) markScored(base, task, date, digest)
  save({ ...planned.state, running: null })

  for (const job of planned.state.queue) {
    // Each job reads the clock and the settings anew: the one before may have taken long, or synced.
    const context = base.fork({})
    if (signal.aborted || jobsRunElsewhere(context.settings)) break
    if (!context.read((folder) => isReady(folder, job))) continue
    const running = { task: job.task, date: job.date, started_at: localTimestamp(context.clock), pid: null }
    save({ running })
    base.progress(`${job.task} for ${job.date}`)
    const onStart = (pid: number) => save({ running: { ...running, pid, process_mark: processMark(pid) } })
    await finish(await attemptJob(context, job, { signal, onStart }))
  }
  return ran
}

async function lockedRound(base: Context, hasWork: (state: ScheduleState) => boolean): Promise<Run[] | 'busy'> {
  // Read again under the lock: another tick may just have done it all.
  const state = stateOf(base)
  if (orphanIsWorking(state, base)) return 'busy'
  endOrphan(state)
  const syncFault = base.settings.git_sync && hasWork(state) && (await engineStep(base, 'checkpoint'))
  if (syncFault) base.warn(syncFault)
  const context = base.fork({})
  if (!jobsRunElsewhere(context.settings)) return interruptible((signal) => runQueue(context, state, signal))
  // The cursor moves on, so that a machine that takes over the jobs does not run the other's again.
  saveState(context, { ...firstState(context.clock, context.settings), cursor: wallTime(context.clock) })
  return []
}

export async function runRound(context: Context, hasWork: (state: ScheduleState) => boolean): Promise<Run[] | 'busy'> {
  const lock = context.statePath('jobs.lock')
  if (!tryLock(lock)) return 'busy'
  try {
    return await lockedRound(context, hasWork)
  } finally {
    remove(lock)
  }
}
