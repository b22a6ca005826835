import * as z from 'zod'
import { WEEKDAY_NAMES, weekday } from '../../core/days.ts'
import { dueSlots } from '../../features/schedule/due.ts'
import { comingSlots, instantOf, localTimestamp, wallTime } from '../../features/schedule/slots.ts'
import type { Run, ScheduleState } from '../../features/schedule/state.ts'
import { stillUnscored } from '../../features/schedule/unscored.ts'
import { TASKS, type Task } from '../../journal/settings.ts'
import type { Context } from '../../services/context.ts'
import { jobWarnings } from '../../services/schedule/health.ts'
import { loadState } from '../../services/schedule/memory.ts'
import { workerOf } from '../../services/schedule/worker.ts'
import { jobsRunElsewhere } from '../../store/machine.ts'
import type { Ui } from '../../terminal/ui.ts'
import { runView } from '../../views/job-run.ts'
import { action } from '../declaration.ts'

/** The next slot or retry. A job that is overdue runs with the next tick, so its time is now. */
function nextRun({ settings, clock }: Context, state: ScheduleState | undefined, task: Task): string | null {
  const now = wallTime(clock)
  const slots = [
    ...(state ? dueSlots(state, settings, clock) : []),
    ...comingSlots(settings, state && state.cursor > now ? state.cursor : now),
  ]
  const slot = slots.find((candidate) => candidate.task === task)
  if (!slot) return null
  const retries = state?.queue.flatMap((job) => (job.task === task && !job.waiting ? job.not_before : [])) ?? []
  return localTimestamp(clock, Math.max(clock.now, Math.min(instantOf(clock, slot.due), ...retries)))
}

const shortTime = (timestamp: string) =>
  `${WEEKDAY_NAMES[weekday(timestamp.slice(0, 10))]?.slice(0, 3)} ${timestamp.slice(11, 16)}`

const painted = (outcome: Run['outcome'], ui: Ui) =>
  ({ ok: ui.good, skipped: ui.dim, waiting: ui.caution, failed: ui.bad })[outcome](outcome)

const WORKERS = { agent: 'done by [agent] command', ai: 'done by the [ai] model', none: 'no agent is set' }

export default action({
  summary: "Show each task's last run, its outcome and the next run",
  access: 'shell',
  writes: false,
  input: z.strictObject({}),
  examples: ['schedule status'],
  run(context) {
    const { settings } = context
    const state = loadState(context)
    const elsewhere = jobsRunElsewhere(settings) ?? null
    const problems = jobWarnings(context)
    return {
      ok: problems.length === 0,
      timezone: settings.timezone,
      agent: workerOf(settings),
      since: state?.since ?? null,
      elsewhere,
      running: state?.running ?? null,
      tasks: TASKS.map((task) => ({
        task,
        times: settings.tasks[task],
        last_run: state?.last[task] ?? null,
        failures: state?.failures[task] ?? 0,
        next_run: elsewhere ? null : nextRun(context, state, task),
      })),
      unscored: state ? context.read((folder) => stillUnscored(folder, state)) : [],
      problems,
    }
  },
  view({ timezone, agent, since, elsewhere, running, tasks, problems }, ui) {
    const rows = tasks.map(({ task, times, last_run, next_run }) => [
      task,
      last_run ? last_run.started_at.slice(0, 16).replace('T', ' ') : ui.dim('never'),
      running?.task === task ? ui.accent('running') : last_run ? painted(last_run.outcome, ui) : '',
      next_run ? shortTime(next_run) : ui.dim(times.length > 0 ? 'elsewhere' : 'off'),
    ])
    const remarkable = tasks.flatMap(({ last_run }) => (last_run?.reason ? last_run : []))
    const unsaid = problems.filter((problem) => !remarkable.some((run) => run.reason && problem.endsWith(run.reason)))
    return [
      ui.header('Schedule', timezone, WORKERS[agent]),
      ui.table(['Task', { title: 'Last run', optional: true }, 'Outcome', 'Next'], rows),
      remarkable.length + unsaid.length > 0 && '',
      remarkable.map((run) => runView({ ...run, problems: [] }, ui)),
      unsaid.map(ui.warning),
      elsewhere && ui.remark(`No job runs here: ${elsewhere}.`),
      !since && !elsewhere && ['', ui.command('etrace schedule --target cron --out DIR', 'No tick has run here yet.')],
    ]
  },
})
