/** Any thrown value as the one error type, and as the object that a program is given. */
import { EtraceError, messageOf, systemCode } from '../core/errors.ts'
import { VERSION } from '../package.ts'

const WAYS_OUT: Record<string, string> = {
  ENOSPC: 'free some space on the disk, and run the command again',
  EDQUOT: 'free some space on the disk, and run the command again',
  ENOTDIR: 'a file is where that path needs a folder; move it, or choose another path',
  EROFS: 'the disk is mounted read-only',
  EACCES: 'check who owns that file or folder, and its permissions',
  EPERM: 'check who owns that file or folder, and its permissions',
}

/** A bug's own message may quote the journal, so only its type and place are told. */
export function asEtraceError(error: unknown): EtraceError {
  if (error instanceof EtraceError) return error
  const code = systemCode(error)
  if (code) return new EtraceError('io', messageOf(error).replace(/\.tmp-etrace-[\w-]+/, ''), WAYS_OUT[code])
  const kind = error instanceof Error ? error.name : 'failure'
  const frames = error instanceof Error ? (error.stack ?? '').slice(String(error).length) : ''
  const place = /^\s+at (?:async )?([\w.$]+) /m.exec(frames)?.[1] ?? 'main'
  const hint = 'please report it; ETRACE_DEBUG=1 shows the details, which may quote your journal'
  return new EtraceError('internal', `etrace ${VERSION} has a bug (${kind} in ${place})`, hint)
}

export function errorResult(error: unknown) {
  const { code, problems, hint } = asEtraceError(error)
  return { ok: false as const, error: { code, problems, hint } }
}
