import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fixedEnv } from './layout.mjs'

/** Runs a shell command in the run's folder, with the instruction on stdin and the recording `etrace` first on PATH. */
export async function runAgent(command, dir, task, instruction, seconds) {
  const log = openSync(join(dir, 'agent.log'), 'w')
  const job = task.job && { ETRACE_TASK: task.job, ETRACE_DATE: task.now.slice(0, 10) }
  const env = { ...fixedEnv(dir, task.now), ...job, PATH: dir + delimiter + process.env.PATH }
  const started = performance.now()
  // In a process group of its own, so that the time limit ends whatever it started too.
  const child = spawn(command, { shell: true, cwd: dir, env, detached: true, stdio: ['pipe', log, log] })
  child.stdin.on('error', () => {}).end(`${instruction}\n`)
  let timedOut = false
  const stop = () => process.kill(-child.pid, 'SIGKILL')
  const timer = setTimeout(() => {
    timedOut = true
    stop()
  }, seconds * 1000)
  const interrupt = () => {
    stop()
    process.exit(130)
  }
  process.once('SIGINT', interrupt)
  const [exit] = await once(child, 'exit')
  process.off('SIGINT', interrupt)
  clearTimeout(timer)
  closeSync(log)
  return { command, exit, timed_out: timedOut, seconds: Math.round((performance.now() - started) / 100) / 10 }
}
