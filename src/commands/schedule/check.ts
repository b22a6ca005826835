import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { checkJobs, type Findings } from '../../services/schedule/check.ts'
import { workerOf } from '../../services/schedule/worker.ts'
import { jobsRunElsewhere } from '../../store/machine.ts'
import { action } from '../declaration.ts'

export default action({
  summary: "Run the agent once in a scheduler's bare environment, and say what is wrong",
  access: 'shell',
  writes: false,
  diagnostic: true,
  input: z.strictObject({}),
  examples: ['schedule check'],
  async run(context) {
    const agent = workerOf(context.settings)
    if (context.env.ETRACE_TASK)
      throw new EtraceError('usage', 'usage: an agent cannot start a check from inside a job')
    const elsewhere = jobsRunElsewhere(context.settings)
    if (elsewhere) context.warn(elsewhere)
    const findings = await checkJobs(context)
    return { ok: findings.problems.length === 0, agent, ...findings }
  },
  failure: ({ problems }) => (problems.length > 0 ? problems.join('; ') : undefined),
  view: ({ ok, agent, output, log }: Findings & { ok: boolean; agent: string }, ui) =>
    ok
      ? ui.done(agent === 'ai' ? 'The model answers and calls tools' : 'The agent starts, and its batch reaches etrace')
      : [
          ui.failed('Scheduled jobs would not work'),
          output && [ui.remark('The agent printed:'), ui.quote(output, 'ai')],
          log && ui.remark(ui.path(log)),
        ],
})
