/** The engine's own steps around a job. One that fails is a problem to report, and holds up no other. */

import type { Context } from '../context.ts'
import { asEtraceError } from '../failures.ts'

/** Runs a command as of now, and resolves to what went wrong, if anything did. */
export async function engineStep(context: Context, name: string, input: object = {}): Promise<string | undefined> {
  try {
    const { failure } = await context.call(name, input)
    return failure && `${name} failed: ${failure}`
  } catch (error) {
    return `${name} failed: ${asEtraceError(error).message}`
  }
}
