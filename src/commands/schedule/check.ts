import { randomBytes } from 'node:crypto'
import * as z from 'zod'
import { agentEnvironment, bareEnvironment, findProgram } from '../../adapters/jobs/environment.ts'
import { interruptible } from '../../adapters/jobs/interruption.ts'
import { openLog } from '../../adapters/jobs/log.ts'
import { EtraceError, messageOf } from '../../core/errors.ts'
import { Text } from '../../core/fields.ts'
import { localTimestamp } from '../../features/schedule/slots.ts'
import type { Context } from '../../services/context.ts'
import { runAgentProgram } from '../../services/schedule/agent.ts'
import { workerOf } from '../../services/schedule/worker.ts'
import { jobsRunElsewhere } from '../../store/machine.ts'
import { action } from '../declaration.ts'

/** Where the agent's answer is left. To get it there, the agent must find etrace, be let run it, and be let write. */
const ANSWER = 'check.json'

interface Findings {
  problems: string[]
  /** The end of what the agent printed. */
  output?: string
  log?: string
}

const promptFor = (code: string) =>
  `This is a test of a scheduled job's set-up. Run this one command, change nothing else, and then stop:\n\n` +
  `etrace schedule check --answer ${code}\n`

async function checkProgram(context: Context): Promise<Findings> {
  const code = randomBytes(4).toString('hex')
  const env = { ...bareEnvironment(context.env), ETRACE_TASK: 'check', ETRACE_DATE: context.clock.today }
  const log = openLog(context.statePath('logs/check.log'), context.env)
  log.remark(`${localTimestamp(context.clock)}: check`)
  const fault = await interruptible((signal) =>
    runAgentProgram(context, promptFor(code), env, {
      log,
      signal,
      onStart: () => context.progress('Trying the agent'),
    }),
  )
  const program = context.settings.agent.command?.[0] ?? ''
  const onOwnPath = fault?.endsWith('was not found') && findProgram(program, context.env)
  const silent = 'the agent exited 0 without running etrace; it may be logged out, or not allowed to run commands'
  const problem = fault
    ? `${fault}${onOwnPath ? ` on the scheduler's PATH; write ${onOwnPath} in [agent] command` : ''}`
    : context.readState(ANSWER) !== code && silent
  log.remark(problem || 'ok')
  return { problems: problem ? [problem] : [], output: log.tail(), log: log.path }
}

async function checkModel({ settings, env, engine }: Context): Promise<Findings> {
  const { requireModel } = await import('../../adapters/ai/connect.ts')
  const { probe } = await import('../../adapters/ai/probe.ts')
  try {
    const { error } = await probe(requireModel(settings.ai, bareEnvironment(env)), await engine.listTools())
    return { problems: error ? [error] : [] }
  } catch (error) {
    const way = 'a scheduler has none of your shell\'s variables, so save the key with "etrace ai set --key-stdin"'
    return { problems: [`${messageOf(error)}; ${way}`] }
  }
}

const CHECKS = {
  agent: checkProgram,
  ai: checkModel,
  none: (): Findings => ({
    problems: [
      'no agent is set, so jobs only ingest, audit and checkpoint; set [agent] command, or run "etrace ai set"',
    ],
  }),
}

export default action({
  summary: "Run the agent once in a scheduler's bare environment, and say what is wrong",
  access: 'shell',
  writes: false,
  diagnostic: true,
  input: z.strictObject({ answer: Text.optional().describe('The code that the agent was given; only it passes this') }),
  examples: ['schedule check'],
  async run(context, { answer }) {
    const agent = workerOf(context.settings)
    if (answer) {
      context.writeState(ANSWER, answer)
      return { ok: true, agent, problems: [] }
    }
    if (context.env.ETRACE_TASK)
      throw new EtraceError('usage', 'usage: an agent cannot start a check from inside a job', 'add --answer CODE')
    const elsewhere = jobsRunElsewhere(context.settings)
    if (elsewhere) context.warn(elsewhere)
    const findings: Findings = await CHECKS[agent](context)
    if (!findProgram('git', agentEnvironment(bareEnvironment(context.env), '/usr/bin')))
      findings.problems.push("git is not on the scheduler's PATH, so no checkpoint can be made")
    return { ok: findings.problems.length === 0, agent, ...findings }
  },
  failure: ({ problems }) => (problems.length > 0 ? problems.join('; ') : undefined),
  view: ({ ok, agent, output, log }: Findings & { ok: boolean; agent: string }, ui) =>
    ok
      ? ui.done(agent === 'ai' ? 'The model answers and calls tools' : 'The agent starts, runs etrace and can write')
      : [
          ui.failed('Scheduled jobs would not work'),
          output && [ui.remark('The agent printed:'), ui.quote(output, 'ai')],
          log && ui.remark(ui.path(log)),
        ],
})
