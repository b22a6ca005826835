import type { Settings } from '../../journal/settings.ts'

/** Who does a job's judging: the program in `[agent]`, else the model in `[ai]`, else nobody. */
export function workerOf({ agent, ai }: Settings): 'agent' | 'ai' | 'none' {
  if (agent.command?.length) return 'agent'
  return ai.provider && ai.model ? 'ai' : 'none'
}

/** `ETRACE_TASK` during `schedule check`, and the state file in which a batch then leaves its `request_id`. */
export const CHECK_TASK = 'check'
export const CHECKED_BATCH = 'check.json'
