/** The scheduler's two state files. They are apart because `run` writes the second without holding the jobs' lock. */

import type { Day } from '../../core/days.ts'
import { ScheduleState } from '../../features/schedule/state.ts'
import { Scored, withScored } from '../../features/schedule/words.ts'
import type { Settings, Task } from '../../journal/settings.ts'
import { statePath } from '../../store/state.ts'
import type { Context } from '../context.ts'

const STATE = 'schedule.json'
const SCORED = 'scored.json'

export const statePathOf = ({ data_dir }: Settings): string => statePath(data_dir, STATE, false)

/** Undefined if no tick has run here, or what it left cannot be read. */
export const loadState = (context: Context): ScheduleState | undefined =>
  ScheduleState.safeParse(context.readState(STATE), { jitless: true }).data

export const saveState = (context: Context, state: ScheduleState): void => context.writeState(STATE, state)

export const loadScored = (context: Context): Scored => Scored.safeParse(context.readState(SCORED)).data ?? {}

export const markScored = (context: Context, task: Task, day: Day, digest: string): void =>
  context.writeState(SCORED, withScored(loadScored(context), context.clock.today, task, day, digest))
