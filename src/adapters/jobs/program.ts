/** Runs an agent program: no shell, the prompt on stdin, and nothing of it left running afterwards. */
import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import spawn from 'cross-spawn'
import { systemCode } from '../../core/errors.ts'
import type { Env } from '../../core/io.ts'
import { onWindows } from './environment.ts'

/** How long a program has to end after it is asked to, and its output to drain after it has ended. */
const GRACE_MS = 3000

export interface ProgramCall {
  command: string[]
  cwd: string
  env: Env
  input: string
  /** Ends the program. Its reason is the failure. */
  signal: AbortSignal
  onStart(pid: number): void
  onOutput(text: string): void
}

/** Signals the process group that a program leads, and says whether there is one. Windows has only a tree, to end. */
export function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    if (!onWindows()) return process.kill(-pid, signal)
    process.kill(pid, 0)
    const ended =
      signal === 0 ||
      spawn.sync('taskkill', ['/T', '/F', '/PID', String(pid)], { windowsHide: true, stdio: 'ignore' }).status === 0
    return ended || process.kill(pid, 'SIGKILL')
  } catch {
    return false
  }
}

function whyNotStarted(program: string, error: Error): string {
  const split = program.includes(' ') ? '; no shell is used, so give each word of the command its own quotes' : ''
  if (systemCode(error) === 'ENOENT') return `the agent program ${program} was not found${split}`
  if (systemCode(error) === 'EACCES') return `the agent program ${program} is not executable`
  return `the agent program ${program} could not be started (${error.message})`
}

/** Resolves to what went wrong, or to undefined for exit 0. */
export function runProgram({ command, cwd, env, input, signal, onStart, onOutput }: ProgramCall) {
  const [program = '', ...words] = command
  return new Promise<string | undefined>((resolve) => {
    if (signal.aborted) return resolve(String(signal.reason))
    const child = spawn(program, words, {
      cwd,
      env,
      detached: !onWindows(),
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams
    child.once('error', (error) => resolve(whyNotStarted(program, error)))
    const { pid } = child
    if (pid === undefined) return
    const outputs = [child.stdout, child.stderr]
    let lastResort: NodeJS.Timeout | undefined
    // On Windows the pid of a program that has ended leads to nothing, and may be another's.
    const end = (how: NodeJS.Signals) => (onWindows() && child.exitCode !== null) || signalGroup(pid, how)
    const stop = () => {
      end('SIGTERM')
      lastResort ??= setTimeout(() => {
        end('SIGKILL')
        for (const output of outputs) output.destroy()
      }, GRACE_MS)
    }
    signal.addEventListener('abort', stop)
    child.once('exit', stop)
    child.once('close', (code, killedBy) => {
      clearTimeout(lastResort)
      end('SIGKILL')
      signal.removeEventListener('abort', stop)
      if (signal.aborted) resolve(String(signal.reason))
      else if (killedBy) resolve(`the agent was ended by ${killedBy}`)
      else resolve(code === 0 ? undefined : `the agent exited with code ${code}`)
    })
    for (const output of outputs) output.setEncoding('utf8').on('data', onOutput)
    // A program that does not read its prompt is judged by what it did, like any other.
    child.stdin.on('error', () => {}).end(input)
    onStart(pid)
  })
}
