/** The loop of the built-in agent: the model's turn, its tool calls, and again until it stops or must be stopped. */

import type { Conversation, ToolAnswer, ToolCall, Usage } from '../../adapters/ai/model.ts'
import type { ToolOutcome } from '../engine.ts'

/** A model that does the same thing this often in vain is not going to do better. */
const MOST_SAME_FAILURES = 3
const MOST_CUT_OFFS = 3

const CUT_OFF = 'Your reply was cut off at the output limit, and none of it was carried out. Send less at a time.'
const NOT_JSON = 'the arguments were not valid JSON; send one JSON object that follows the schema'

export interface Step {
  tool: string
  call: string
  exit_code: number
  error: string | null
}

export interface Session {
  conversation: Conversation
  maxTurns: number
  signal: AbortSignal
  callTool(name: string, input: unknown): Promise<ToolOutcome>
  /** Words a request that failed. */
  explain(error: unknown): string
  onStep(step: Step, usage: Usage): void
}

export interface Transcript {
  steps: Step[]
  usage: Usage
  /** The model's closing words. */
  final: string | null
  /** Why it was stopped; null if the model ended the run itself. */
  error: string | null
}

const refusal = (error: string): ToolOutcome => ({ text: JSON.stringify({ ok: false, error }), exitCode: 2, error })

function shortly({ name, input }: ToolCall): string {
  const text = `${name} ${JSON.stringify(input) ?? '(not JSON)'}`
  return text.length > 120 ? `${text.slice(0, 119).replace(/[\ud800-\udbff]$/, '')}…` : text
}

export async function converse(session: Session): Promise<Transcript> {
  const { conversation, signal } = session
  const steps: Step[] = []
  const usage = { input: 0, output: 0 }
  const stopped = (error: string): Transcript => ({ steps, usage, final: null, error })
  const failures = new Map<string, number>()
  let cutOffs = 0

  for (let turn = 0; turn < session.maxTurns; turn++) {
    const reply = await conversation.next(signal).catch(session.explain)
    if (typeof reply === 'string') return stopped(signal.aborted ? String(signal.reason) : reply)
    usage.input += reply.usage.input
    usage.output += reply.usage.output
    if (reply.cutOff) {
      if (++cutOffs >= MOST_CUT_OFFS)
        return stopped(`the model's reply was cut off at its output limit ${cutOffs} times`)
      if (reply.calls.length === 0) conversation.say(CUT_OFF)
      else conversation.answer(reply.calls.map(({ id }) => ({ id, text: CUT_OFF, failed: true })))
      continue
    }
    if (reply.calls.length === 0) return { steps, usage, final: reply.text, error: null }

    const answers: ToolAnswer[] = []
    for (const call of reply.calls) {
      if (signal.aborted) return stopped(String(signal.reason))
      const outcome = call.input === undefined ? refusal(NOT_JSON) : await session.callTool(call.name, call.input)
      const step = { tool: call.name, call: shortly(call), exit_code: outcome.exitCode, error: outcome.error }
      steps.push(step)
      session.onStep(step, usage)
      answers.push({ id: call.id, text: outcome.text, failed: outcome.exitCode !== 0 })
      if (outcome.exitCode === 0) continue
      const same = JSON.stringify([call.name, call.input, outcome.error])
      const times = (failures.get(same) ?? 0) + 1
      if (times >= MOST_SAME_FAILURES)
        return stopped(`the same ${call.name} call failed ${times} times: ${outcome.error}`)
      failures.set(same, times)
    }
    conversation.answer(answers)
  }
  return stopped(`the model had not finished after ${session.maxTurns} turns; raise --max-steps`)
}
