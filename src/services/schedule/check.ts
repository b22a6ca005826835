/** Tries the agent along the path that a job takes: the same program, environment and tools, and a real batch. */
import { randomBytes } from 'node:crypto'
import { usesMcp } from '../../adapters/jobs/confinement.ts'
import { agentEnvironment, findProgram, schedulerEnvironment } from '../../adapters/jobs/environment.ts'
import { interruptible, withDeadline } from '../../adapters/jobs/interruption.ts'
import { openLog } from '../../adapters/jobs/log.ts'
import { howToGrant, runUnderLaunchd } from '../../adapters/schedulers/macos.ts'
import { messageOf } from '../../core/errors.ts'
import { isObject } from '../../core/fields.ts'
import { localTimestamp } from '../../features/schedule/slots.ts'
import { parseLine } from '../../store/log-source.ts'
import type { Context } from '../context.ts'
import { runAgentProgram } from './agent.ts'
import { CHECK_TASK, CHECKED_BATCH, workerOf } from './worker.ts'

export interface Findings {
  problems: string[]
  /** The end of what the agent printed. */
  output?: string
  log?: string
}

function promptFor(request_id: string, tools: boolean): string {
  const batch = { request_id, operations: [{ command: 'feedback ingest', input: {} }] }
  const call = tools
    ? `Call \`batch\` with:\n\n\`\`\`json\n${JSON.stringify({ dry_run: true, ...batch })}\n\`\`\``
    : `\`\`\`sh\netrace batch - --dry-run --json <<'JSON'\n${JSON.stringify(batch)}\nJSON\n\`\`\``
  return `This is a test of a scheduled job's set-up. Send this one dry run exactly as it stands, and then stop.\n\n${call}\n`
}

async function checkProgram(context: Context): Promise<Findings> {
  const id = `check-${randomBytes(4).toString('hex')}`
  const { command = [] } = context.settings.agent
  const env = { ...schedulerEnvironment(context.env), ETRACE_TASK: CHECK_TASK, ETRACE_DATE: context.clock.today }
  const log = openLog(context.statePath('logs/check.log'), context.env)
  log.remark(`${localTimestamp(context.clock)}: check`)
  const onStart = () => context.progress('Trying the agent')
  const fault = await interruptible((signal) =>
    runAgentProgram(context, promptFor(id, usesMcp(command)), env, { log, signal, onStart }),
  )
  const onOwnPath = fault?.endsWith('was not found') && findProgram(command[0] ?? '', context.env)
  const silent = 'the agent exited 0 without running etrace on the batch; it may be logged out, or not allowed to'
  const problem = fault
    ? `${fault}${onOwnPath ? ` on the scheduler's PATH; write ${onOwnPath} in [agent] command` : ''}`
    : context.readState(CHECKED_BATCH) !== id && silent
  log.remark(problem || 'ok')
  return { problems: problem ? [problem] : [], output: log.tail(), log: log.path }
}

async function checkModel({ settings, env, engine }: Context): Promise<Findings> {
  const { requireModel } = await import('../../adapters/ai/connect.ts')
  const { probe } = await import('../../adapters/ai/probe.ts')
  try {
    const { error } = await probe(requireModel(settings.ai, schedulerEnvironment(env)), await engine.listTools())
    return { problems: error ? [error] : [] }
  } catch (error) {
    const way = 'a scheduler has none of your shell\'s variables, so save the key with "etrace ai set --key-stdin"'
    return { problems: [`${messageOf(error)}; ${way}`] }
  }
}

const NO_AGENT =
  'no agent is set, so jobs only ingest, audit and checkpoint; set [agent] command, or run "etrace ai set"'
const CHECKS = { agent: checkProgram, ai: checkModel, none: (): Findings => ({ problems: [NO_AGENT] }) }

async function checkThroughLaunchd(context: Context): Promise<Findings> {
  const { settings, env, binPath } = context
  const command = [process.execPath, binPath, 'schedule', 'check', '--json', '--config', settings.file]
  const limit = (settings.agent.timeout_minutes + 1) * 60_000
  try {
    const { stdout, stderr } = await interruptible((outer) =>
      withDeadline(limit, 'late', outer, (signal) =>
        runUnderLaunchd(command, { ...schedulerEnvironment(env), ETRACE_UNDER_LAUNCHD: '1' }, env, signal),
      ),
    )
    const result = parseLine(stdout)
    const findings = isObject(result) && Array.isArray(result.problems) ? (result as unknown as Findings) : undefined
    const problems = findings?.problems ?? [`under launchd: ${(stderr || stdout).trim().slice(-400)}`]
    const denied = /EPERM|not permitted/i.test(stdout + stderr)
    const advice = denied ? [`macOS denies the job a folder; ${howToGrant(process.execPath)}`] : []
    return { problems: [...problems, ...advice], output: findings?.output, log: findings?.log }
  } catch (error) {
    return { problems: [`launchd could not run the check, which needs a desktop login (${messageOf(error).trim()})`] }
  }
}

export async function checkJobs(context: Context): Promise<Findings> {
  if (process.platform === 'darwin' && !context.env.ETRACE_UNDER_LAUNCHD) return checkThroughLaunchd(context)
  const findings = await CHECKS[workerOf(context.settings)](context)
  if (!findProgram('git', agentEnvironment(schedulerEnvironment(context.env), '/usr/bin')))
    findings.problems.push("git is not on the scheduler's PATH, so no checkpoint can be made")
  return findings
}
