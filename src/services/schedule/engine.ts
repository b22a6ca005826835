/** The engine's own steps around a job. One that fails is a problem to report, and holds up no other. */

import { loadCommand } from '../../engine/catalogue.ts'
import { asEtraceError, execute } from '../../engine/execute.ts'
import type { Context } from '../context.ts'

/** Runs a command as of now, and resolves to what went wrong, if anything did. */
export async function engineStep(context: Context, name: string, input: object = {}): Promise<string | undefined> {
  try {
    const { failure } = await execute(await loadCommand(name), input, context.fork({}))
    return failure && `${name} failed: ${failure}`
  } catch (error) {
    return `${name} failed: ${asEtraceError(error).message}`
  }
}
