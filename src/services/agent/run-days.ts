/** Scores days that were just imported. */
import { requireModel } from '../../adapters/ai/connect.ts'
import type { Usage } from '../../adapters/ai/model.ts'
import { interruptible } from '../../adapters/jobs/interruption.ts'
import type { Day } from '../../core/days.ts'
import { wordsDigest } from '../../features/schedule/words.ts'
import type { Context } from '../context.ts'
import { failureOf, runTask } from './run-task.ts'

export interface DayRun {
  date: Day
  finished: boolean
  steps: number
  usage: Usage
  error?: string
}

/** Refuses (exit 2) unless a model and its key are set. It sends nothing. */
export function requireAi(context: Context): void {
  requireModel(context.settings.ai, context.env)
}

/** Runs `daily` for each day in turn, but for those that are wholly private. A row with an `error` is the last. */
export const runDays = (context: Context, days: Day[]): Promise<DayRun[]> =>
  interruptible(async (signal) => {
    const rows: DayRun[] = []
    for (const date of days) {
      const fresh = context.fork({})
      if (!fresh.read((folder) => wordsDigest(folder, 'daily', date))) continue
      context.progress(`Scoring ${date}`)
      const result = await runTask(fresh, { task: 'daily', date }, signal)
      const error = failureOf(result)
      rows.push({ date, finished: !error, steps: result.steps.length, usage: result.usage, ...(error && { error }) })
      if (error) break
    }
    return rows
  })
