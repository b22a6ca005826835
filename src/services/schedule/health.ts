import { healthWarnings } from '../../features/schedule/health.ts'
import { jobsRunElsewhere } from '../../store/machine.ts'
import type { Context } from '../context.ts'
import { loadState } from './memory.ts'

/** A sentence for each thing that is wrong with the scheduled jobs. None on a machine that does not run them. */
export function jobWarnings(context: Context): string[] {
  const state = loadState(context)
  const warnings = state ? healthWarnings(state, context.settings, context.clock) : []
  return warnings.length > 0 && jobsRunElsewhere(context.settings) ? [] : warnings
}
