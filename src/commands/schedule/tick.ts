import * as z from 'zod'
import type { Day } from '../../core/days.ts'
import { dueSlots, isReady } from '../../features/schedule/due.ts'
import type { Run, ScheduleState } from '../../features/schedule/state.ts'
import type { Task } from '../../journal/settings.ts'
import { loadState } from '../../services/schedule/memory.ts'
import type { Reminder } from '../../services/schedule/reminder.ts'
import { jobsRunElsewhere } from '../../store/machine.ts'
import { runView } from '../../views/job-run.ts'
import { action } from '../declaration.ts'

interface Tick {
  ran: Run[]
  /** Another tick, or its agent, is still at work. */
  busy: boolean
  /** Why the jobs are not this machine's to run. */
  elsewhere?: string
  reminder?: Reminder
  /** The days that a reply to a reminder was added to. */
  entries?: Day[]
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
    const reminded =
      context.settings.reminder.at && (await (await import('../../services/schedule/reminder.ts')).remind(context))
    const hasWork = (state: ScheduleState) =>
      dueSlots(state, context.settings, context.clock).length > 0 ||
      (state.queue.length > 0 && context.read((folder) => state.queue.some((job) => isReady(folder, job))))
    const state = loadState(context)
    if (!context.dryRun && state && !hasWork(state)) return { ran: [], busy: false, ...reminded }

    const { readyJobs, runRound } = await import('../../services/schedule/round.ts')
    const ran = context.dryRun ? [] : await runRound(context, hasWork)
    const elsewhere = jobsRunElsewhere(context.fork({}).settings)
    const due = context.dryRun && (elsewhere ? [] : readyJobs(context)).map(({ task, date }) => ({ task, date }))
    return {
      ran: ran === 'busy' ? [] : ran,
      busy: ran === 'busy',
      ...(elsewhere && { elsewhere }),
      ...(due && { due }),
      ...reminded,
    }
  },
  failure: ({ ran, reminder }) =>
    [
      ...ran.flatMap((run) => (run.outcome === 'failed' ? `${run.task} for ${run.date}: ${run.reason}` : [])),
      ...(reminder?.reason ? [`the reminder for ${reminder.date}: ${reminder.reason}`] : []),
    ].join('; ') || undefined,
  view({ ran, busy, elsewhere, due = [], reminder, entries = [] }, ui) {
    const lines = [
      ...entries.map((day) => ui.done(`Your reply was added to the journal of ${day}`)),
      ...(reminder ? [ui.bullet(`The reminder for ${reminder.date}: ${reminder.status}`)] : []),
      ...due.map(({ task, date }) => ui.bullet(`${task} for ${date} is due`)),
      ...ran.map((run) => runView(run, ui)),
    ]
    if (busy) return [lines, ui.text('Another tick is at work.')]
    if (elsewhere) return [lines, ui.text(`No job to run: ${elsewhere}.`)]
    return lines.length > 0 ? lines : ui.done('Nothing is due')
  },
})
