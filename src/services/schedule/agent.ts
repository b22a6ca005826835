/** Starts whoever does a job's judging, under the time limit and with a log. */
import { writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { confined, mcpConfig, usesMcp } from '../../adapters/jobs/confinement.ts'
import { agentEnvironment, writeShim } from '../../adapters/jobs/environment.ts'
import { withDeadline } from '../../adapters/jobs/interruption.ts'
import type { JobLog } from '../../adapters/jobs/log.ts'
import { runProgram } from '../../adapters/jobs/program.ts'
import type { Day } from '../../core/days.ts'
import type { Env } from '../../core/io.ts'
import { whatIsMissing } from '../../features/schedule/done.ts'
import { failed, OK, type Verdict } from '../../features/schedule/outcome.ts'
import type { Task } from '../../journal/settings.ts'
import type { Context } from '../context.ts'
import { workerOf } from './worker.ts'

export interface Supervision {
  log: JobLog
  signal: AbortSignal
  onStart(pid: number): void
}

function timeLimited<T>({ settings }: Context, signal: AbortSignal, work: (signal: AbortSignal) => Promise<T>) {
  const minutes = settings.agent.timeout_minutes
  const reason = `the agent did not finish in ${minutes} minutes ([agent] timeout_minutes)`
  return withDeadline(minutes * 60_000, reason, signal, work)
}

/** Runs `[agent] command` on a prompt, and resolves to what went wrong, if anything did. */
export function runAgentProgram(context: Context, prompt: string, base: Env, { log, signal, onStart }: Supervision) {
  const { agent, data_dir, file } = context.settings
  const shimFolder = dirname(context.statePath('bin/etrace'))
  writeShim(shimFolder, context.binPath)
  const env = agentEnvironment(
    { ...base, ETRACE_CONFIG: file, ETRACE_NODE: process.execPath, ETRACE_BIN: context.binPath },
    shimFolder,
  )
  // Codex hands a server only the variables that are named here.
  const { ETRACE_TASK, ETRACE_DATE, ETRACE_NOW } = base
  const server = {
    command: process.execPath,
    args: [context.binPath, 'mcp', '--config', file],
    env: { ETRACE_TASK, ETRACE_DATE, ETRACE_NOW },
  }
  const configFile = context.statePath(`mcp-${ETRACE_TASK}.json`)
  writeFileSync(configFile, mcpConfig(server))
  const words = (agent.command ?? []).map((word) => word.replace(/^~(?=[/\\])/, () => env.HOME ?? '~'))
  const command = confined(words, server, configFile)
  return timeLimited(context, signal, (limited) =>
    runProgram({ command, cwd: data_dir, env, input: prompt, signal: limited, onStart, onOutput: log.write }),
  )
}

async function runModel(context: Context, task: Task, date: Day, { log, signal }: Supervision) {
  const { runTask } = await import('../agent/run-task.ts')
  const { error, final, usage } = await timeLimited(context, signal, (limited) =>
    runTask(context, { task, date }, limited, (step) => log.write(`${step.call}: ${step.error ?? 'ok'}\n`)),
  )
  log.write(`${final ?? ''}\n`)
  log.remark(`${usage.input} tokens in, ${usage.output} out`)
  return error ?? undefined
}

async function runCommand(context: Context, task: Task, date: Day, supervision: Supervision) {
  const [{ renderPrompt }, { assignment, asText }] = await Promise.all([
    import('../agent/prompt.ts'),
    import('../agent/with-context.ts'),
  ])
  const request = { task, date, scheduled: true, tools: usesMcp(context.settings.agent.command ?? []) }
  // The audit's report is the only proof that its agent did anything, so the agent asks for it.
  const prompt = task === 'audit' ? await renderPrompt(context, request) : asText(await assignment(context, request))
  return runAgentProgram(context, prompt, { ...context.env, ETRACE_TASK: task, ETRACE_DATE: date }, supervision)
}

/** The task's test, and a revision that covers every log. */
function inspect(base: Context, task: Task, date: Day) {
  const context = base.fork({})
  const missing = context.read((folder) => whatIsMissing(folder, task, date))
  return { missing, revision: context.revision() }
}

/** A success needs both an agent that ended well and a folder that passes the task's test. */
export async function haveTaskDone(
  context: Context,
  task: Task,
  date: Day,
  supervision: Supervision,
): Promise<Verdict> {
  const before = inspect(context, task, date)
  const run = workerOf(context.settings) === 'ai' ? runModel : runCommand
  const fault = await run(context, task, date, supervision)
  if (fault) return failed(fault)
  const { missing, revision } = inspect(context, task, date)
  if (missing) return failed(`the agent ended without an error, but ${missing}`)
  const idle = !before.missing && revision === before.revision
  return idle ? { ...OK, reason: 'it was done already, and the agent changed nothing' } : OK
}
