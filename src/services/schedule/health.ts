import { healthWarnings } from '../../features/schedule/health.ts'
import { stillUnscored, unscoredWarnings } from '../../features/schedule/unscored.ts'
import { jobsRunElsewhere } from '../../store/machine.ts'
import type { Context } from '../context.ts'
import { loadState } from './memory.ts'

/** A sentence for each thing that is wrong with the scheduled jobs. None on a machine that does not run them. */
export function jobWarnings(context: Context): string[] {
  const state = loadState(context)
  if (!state) return []
  const unscored = state.unscored.length > 0 ? context.read((folder) => stillUnscored(folder, state)) : []
  const warnings = [...healthWarnings(state, context.settings, context.clock), ...unscoredWarnings(unscored)]
  return warnings.length > 0 && jobsRunElsewhere(context.settings) ? [] : warnings
}
