/** Exit 2: the call was wrong, and nothing was written. */
const REFUSALS = ['usage', 'config', 'invalid_input', 'not_found', 'conflict', 'stale_revision', 'rule_broken'] as const

/** Exit 1: the call was sound, and the work failed. */
type FailureCode = 'failed' | 'io' | 'locked' | 'damaged' | 'guard' | 'commit_pending' | 'internal'

export type ErrorCode = (typeof REFUSALS)[number] | FailureCode

/** The one error type. A problem reads `field: cause`; the hint is the way out. */
export class EtraceError extends Error {
  readonly code: ErrorCode
  readonly problems: string[]
  readonly hint: string | null

  constructor(code: ErrorCode, problems: string | string[], hint: string | null = null) {
    const list = [problems].flat()
    super(list.join('; '))
    this.code = code
    this.problems = list
    this.hint = hint
  }

  get exitCode(): 1 | 2 {
    return REFUSALS.some((code) => code === this.code) ? 2 : 1
  }
}

/** Refuses the input if anything is wrong with it, with every problem at once. */
export function refuseIfAny(problems: string[], hint?: string): void {
  if (problems.length > 0) throw new EtraceError('invalid_input', problems, hint)
}

/** The `ENOENT` of a system error, or undefined for anything else. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'errno' in error && 'code' in error ? String(error.code) : undefined
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))
