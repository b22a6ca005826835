import * as z from 'zod'
import { requireModel } from '../adapters/ai/connect.ts'
import { chatAddress } from '../adapters/ai/services.ts'
import { interruptible } from '../adapters/jobs/interruption.ts'
import { DateArgument } from '../core/fields.ts'
import { counted } from '../core/wording.ts'
import { scoresADay } from '../features/schedule/words.ts'
import { LANGUAGES, TASKS } from '../journal/settings.ts'
import { requireNote } from '../journal/write.ts'
import {
  DEFAULT_TURNS,
  failureOf,
  openingOf,
  runTask,
  type TaskRequest,
  type TaskResult,
} from '../services/agent/run-task.ts'
import type { Context } from '../services/context.ts'
import type { Ui, View } from '../terminal/ui.ts'
import { action } from './declaration.ts'

const FAILURES_SHOWN = 12

async function preview(context: Context, request: TaskRequest) {
  const { ai } = context.settings
  return {
    task: request.task,
    provider: ai.provider ?? null,
    model: ai.model ?? null,
    date: request.date,
    address: chatAddress(ai) ?? null,
    request: await openingOf(context, request),
  }
}

const previewView = ({ task, date, model, address, request }: Awaited<ReturnType<typeof preview>>, ui: Ui): View => [
  ui.header(`Run ${task}`, date, 'nothing was sent'),
  ui.section('Instructions'),
  ui.quote(`${request.system.trimEnd()}\n\n${request.message}`, 'ai'),
  ui.section('Would be sent'),
  ui.fields([
    ['To', address ?? ui.caution('nowhere: no service is set')],
    ['Model', model],
    ['First', `the instructions above, and these tools: ${request.tools.map((tool) => tool.name).join(', ')}`],
    ['Then', 'what the model reads with them: notes and records of any day, but for what is private'],
  ]),
]

function resultView({ task, date, model, steps, usage, final, done, missing }: TaskResult, ui: Ui): View {
  const failures = steps.filter((step) => step.exit_code !== 0)
  return [
    ui.header(`Run ${task}`, date, model),
    failures.slice(-FAILURES_SHOWN).map(({ tool, error }) => ui.warning(`${tool}: ${error}`)),
    final?.trim() && ui.quote(final.trim(), 'ai'),
    done ? ui.done('The folder shows the task as done') : ui.failed(`Not done: ${missing}`),
    ui.remark(
      `${counted(steps.length, 'call')}, ${failures.length} failed · ${usage.input} tokens in, ${usage.output} out`,
    ),
  ]
}

export default action({
  summary: 'Have the model in [ai] do a task',
  access: 'shell',
  writes: true,
  input: z.strictObject({
    task: z.enum(TASKS).describe('The task'),
    date: DateArgument.optional().describe('The day to do it for (default: today)'),
    max_steps: z.int().min(1).optional().describe(`The most turns that the model gets (default: ${DEFAULT_TURNS})`),
    language: z.enum(LANGUAGES).optional().describe("The prompt's language"),
  }),
  positionals: ['task', 'date'],
  examples: ['run daily --dry-run'],
  async run(context, { task, date, max_steps, language }) {
    const request = { task, date: context.clock.day(date), language, maxTurns: max_steps }
    if (context.dryRun) return preview(context, request)
    requireModel(context.settings.ai, context.env)
    if (scoresADay(task)) context.read((folder) => requireNote(folder, request.date))
    return interruptible((signal) => runTask(context, request, signal))
  },
  failure: (result) => ('request' in result ? undefined : failureOf(result)),
  view: (result, ui) => ('request' in result ? previewView(result, ui) : resultView(result, ui)),
})
