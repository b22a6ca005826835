import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { dueSlots, isReady } from '../../features/schedule/due.ts'
import type { Run, ScheduleState } from '../../features/schedule/state.ts'
import type { Task } from '../../journal/settings.ts'
import { loadState } from '../../services/schedule/memory.ts'
import { jobsRunElsewhere } from '../../store/machine.ts'
import { runView } from '../../views/job-run.ts'
import { action } from '../declaration.ts'

interface Tick {
  ran: Run[]
  /** Another tick, or its agent, is still at work. */
  busy: boolean
  /** Why the jobs are not this machine's to run. */
  elsewhere?: string
  /** In a dry run, the jobs that would run. */
  due?: { task: Task; date: Day }[]
}

export default action({
  summary: 'Run the jobs that are due; a scheduler calls this every few minutes',
  access: 'shell',
  writes: true,
  input: z.strictObject({}),
  examples: ['schedule tick --dry-run'],
  async run(context): Promise<Tick> {
    const hasWork = (state: ScheduleState) =>
      dueSlots(state, context.settings, context.clock).length > 0 ||
      (state.queue.length > 0 && context.read((folder) => state.queue.some((job) => isReady(folder, job))))
    const state = loadState(context)
    if (!context.dryRun && state && !hasWork(state)) return { ran: [], busy: false }

    const { readyJobs, runRound } = await import('../../services/schedule/round.ts')
    const ran = context.dryRun ? [] : await runRound(context, hasWork)
    const elsewhere = jobsRunElsewhere(context.fork({}).settings)
    const due = context.dryRun && (elsewhere ? [] : readyJobs(context)).map(({ task, date }) => ({ task, date }))
    return {
      ran: ran === 'busy' ? [] : ran,
      busy: ran === 'busy',
      ...(elsewhere && { elsewhere }),
      ...(due && { due }),
    }
  },
  failure: ({ ran }) =>
    ran.flatMap((run) => (run.outcome === 'failed' ? `${run.task} for ${run.date}: ${run.reason}` : [])).join('; ') ||
    undefined,
  view({ ran, busy, elsewhere, due = [] }, ui) {
    if (busy) return ui.text('Another tick is at work.')
    if (elsewhere) return ui.text(`Nothing to do: ${elsewhere}.`)
    if (due.length > 0) return due.map(({ task, date }) => ui.bullet(`${task} for ${date} is due`))
    return ran.length > 0 ? ran.map((run) => runView(run, ui)) : ui.done('Nothing is due')
  },
})
