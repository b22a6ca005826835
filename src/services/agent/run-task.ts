/** One task, done by the model in `[ai]` with the tools that `mcp` offers. */
import { connect, explain, requireModel } from '../../adapters/ai/connect.ts'
import type { Opening } from '../../adapters/ai/model.ts'
import type { Day } from '../../core/days.ts'
import { whatIsMissing } from '../../features/schedule/done.ts'
import { scoresADay, wordsDigest } from '../../features/schedule/words.ts'
import type { Language, Task } from '../../journal/settings.ts'
import type { Context } from '../context.ts'
import { markScored } from '../schedule/memory.ts'
import { converse, type Session } from './converse.ts'
import { renderPrompt } from './prompt.ts'

export const DEFAULT_TURNS = 40

export interface TaskRequest {
  task: Task
  date: Day
  language?: Language
  maxTurns?: number
}

export async function openingOf(
  context: Context,
  { task, date, language }: TaskRequest,
): Promise<Required<Omit<Opening, 'maxTokens'>>> {
  const tools = await context.engine.listTools()
  return {
    system: await renderPrompt(context, { task, date, language, scheduled: true, tools: true }),
    message: `Do the ${task} task for ${date} now.`,
    tools: tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  }
}

function reportProgress(context: Context): Session['onStep'] {
  return ({ call, exit_code }, usage) =>
    context.progress(`${exit_code === 0 ? '✓' : '✗'} ${call} (${usage.input + usage.output} tokens)`)
}

/** Throws only if the AI is not set up. Every other ending is in the result. */
export async function runTask(
  context: Context,
  request: TaskRequest,
  signal: AbortSignal,
  onStep = reportProgress(context),
) {
  const { task, date } = request
  const endpoint = requireModel(context.settings.ai, context.env)
  // Taken first, so that what the person writes meanwhile counts as a change.
  const digest = scoresADay(task) && context.read((folder) => wordsDigest(folder, task, date))
  const opening = await openingOf(context, request)
  const { steps, usage, final, error } = await converse({
    conversation: (await connect(endpoint)).converse(endpoint.model, opening),
    maxTurns: request.maxTurns ?? DEFAULT_TURNS,
    signal,
    callTool: (name, input) => context.engine.callTool(context, name, input),
    explain: (cause) => explain(cause, endpoint),
    onStep,
  })
  const missing = context.fork({}).read((folder) => whatIsMissing(folder, task, date)) ?? null
  if (digest && !error && !missing) markScored(context, task, date, digest)
  const { provider, model } = endpoint
  return { task, provider, model, steps, usage, final, finished: !error, date, done: !missing, missing, error }
}

export type TaskResult = Awaited<ReturnType<typeof runTask>>

/** Why a run is not a success; undefined if it is one. */
export function failureOf({ error, missing }: Pick<TaskResult, 'error' | 'missing'>): string | undefined {
  if (error) return missing ? `${error}; ${missing}` : error
  return missing ? `the model stopped, but ${missing}` : undefined
}
