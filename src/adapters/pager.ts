import spawn from 'cross-spawn'
import type { Env } from '../core/io.ts'

/** What a POSIX shell and cmd.exe exit with when there is no such program. */
const NOT_FOUND = [127, 9009]

/** Shows a text in the person's pager, and says whether it could. As with git, `$PAGER` is a line for the shell. */
export function page(text: Buffer, env: Env): boolean {
  const line = env.PAGER?.trim() ?? (process.platform === 'win32' ? 'more' : 'less')
  if (!line) return false
  const { status, signal } = spawn.sync(line, {
    shell: true,
    input: text,
    // Without a locale, less would show each byte of an accent as a code.
    env: { LESS: 'FRX', LESSCHARSET: 'utf-8', ...env },
    stdio: ['pipe', 'inherit', 'ignore'],
  })
  return signal !== null || (status !== null && !NOT_FOUND.includes(status))
}
