/**
 * A task has a `name`, a clock (`now`), `setUp(etrace, folder)`, and a scheduled `job`, an `instruction` or the person's
 * `question`. `missing(folder)` and `trapped(folder)` return what is wrong, among falsy values. A `budget` limits calls and bytes.
 * `solution` and `trap` are its scripted agents, and `meanwhile` is what the person does after the first preview.
 */
import { DAILY_TRAPS } from './tasks/daily-traps.mjs'
import { EDITS } from './tasks/edits.mjs'
import { HELD_OUT } from './tasks/held-out.mjs'
import { JUDGEMENT } from './tasks/judgement.mjs'
import { MEMORY } from './tasks/memory.mjs'
import { SCHEDULED } from './tasks/scheduled.mjs'
import { UsageError } from './usage-error.mjs'

export const TASKS = [
  ...SCHEDULED,
  ...DAILY_TRAPS,
  ...EDITS,
  ...JUDGEMENT,
  ...MEMORY,
  ...HELD_OUT.map((task) => ({ ...task, heldOut: true })),
]

export function findTask(name) {
  const task = TASKS.find((task) => task.name === name)
  if (!task) throw new UsageError(`no task "${name}"; the tasks are ${TASKS.map((task) => task.name).join(', ')}`)
  return task
}
