/** Runs the operations of a batch, in order, on one transaction. */

import type { Mutation, Query } from '../../commands/declaration.ts'
import type { Day } from '../../core/days.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { DateArgument, isObject } from '../../core/fields.ts'
import { holdsReference, resolveReferences } from '../../features/batch/references.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import type { Operation } from '../../services/engine.ts'
import { COMMAND_NAMES, loadCommand } from '../catalogue.ts'
import { parseInput } from '../execute.ts'
import { batchRefusal, unknownCommand } from './offered.ts'

export interface Step {
  name: string
  command: Query | Mutation
  input: Record<string, unknown>
}

const MAIL_HALVES: Record<string, string> = {
  'feedback ingest': 'no mail was read',
  'outreach send': 'no mail was sent',
}

const prefixed = (at: number, problems: string[]) => problems.map((problem) => `operations[${at}].${problem}`)

export async function loadSteps(operations: Operation[]): Promise<Step[]> {
  const steps: Step[] = []
  const problems: string[] = []
  for (const [at, { command: name, input = {} }] of operations.entries()) {
    const command = COMMAND_NAMES.includes(name) ? await loadCommand(name) : undefined
    const refusal = command ? batchRefusal(name, command) : unknownCommand(name)
    if (refusal) problems.push(`operations[${at}].command: ${refusal}`)
    else if (command && command.kind !== 'action') steps.push({ name, command, input })
  }
  refuseIfAny(problems, 'nothing was written; "etrace docs read command-line batch" says what a batch can hold')
  return steps
}

/** Inputs that need no earlier result are checked first, so that all their problems are reported at once. */
function checkInputs(folder: Journal, steps: Step[]) {
  const problems: string[] = []
  const faulty = new Set<string>()
  const inputs = steps.map(({ name, command, input }, at) => {
    try {
      return holdsReference(input) ? undefined : parseInput(command, input, folder)
    } catch (error) {
      if (!(error instanceof EtraceError) || error.code !== 'invalid_input') throw error
      problems.push(...prefixed(at, error.problems))
      faulty.add(name)
      return undefined
    }
  })
  refuseIfAny(problems, `nothing was written; "etrace docs schema ${[...faulty].join(' ')}" gives the input`)
  return inputs
}

function runStep(tx: Transaction, { name, command }: Step, input: Record<string, unknown>): object {
  const result = command.run(tx, input)
  const failure = command.failure?.(result, input)
  if (failure) throw new EtraceError('failed', `command: ${name} failed, so nothing was written: ${failure}`)
  const mailHalf = MAIL_HALVES[name]
  if (!mailHalf) return result
  const mailIsOn = tx.settings.outreach !== 'note'
  const next = mailIsOn ? `run "etrace ${name}" by itself for the mail` : 'mail is off, so nothing is left to do'
  const note_only = `${mailHalf}: a batch does only the note half; ${next}`
  if (mailIsOn) tx.warn(note_only)
  return { ...result, note_only }
}

const namedDays = (folder: Journal, value: unknown, depth = 0): Day[] => {
  if (depth > 4 || typeof value !== 'object' || value === null) return []
  const date =
    isObject(value) && typeof value.date === 'string' && DateArgument.safeParse(value.date, { jitless: true }).data
  const within = Object.values(value).flatMap((item) => namedDays(folder, item, depth + 1))
  return date ? [folder.clock.day(date), ...within] : within
}

/** The agent judged from the notes of the days that it names, so the revision covers them even if no step reads them. */
export function coverNotes(folder: Journal, steps: Step[]): void {
  const days = new Set(steps.flatMap(({ input }) => namedDays(folder, input)))
  for (const day of days.size > 0 ? days : [folder.clock.today]) folder.whole.note(day)
}

export function runSteps(tx: Transaction, steps: Step[]): object[] {
  const inputs = checkInputs(tx, steps)
  const results: object[] = []
  for (const [at, step] of steps.entries()) {
    try {
      const input = inputs[at] ?? parseInput(step.command, resolveReferences(step.input, results), tx)
      results.push(runStep(tx, step, input))
    } catch (error) {
      throw error instanceof EtraceError ? new EtraceError(error.code, prefixed(at, error.problems), error.hint) : error
    }
  }
  return results
}

/** What a step read is never stored, so a retry reads it again. */
export function replaySteps(folder: Journal, steps: Step[], stored: object[]): object[] {
  const results: object[] = []
  for (const [at, { command, input }] of steps.entries()) {
    if (command.kind !== 'query') results.push(stored[at] ?? {})
    else results.push(command.run(folder, parseInput(command, resolveReferences(input, results), folder)))
  }
  return results
}
