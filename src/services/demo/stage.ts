/** Lets the demo call the real commands, in one transaction, at moments in the past. */
import { createClock } from '../../core/clock.ts'
import type { Day } from '../../core/days.ts'
import type { Transaction } from '../../journal/journal.ts'
import type { Context } from '../context.ts'
import type { Step } from '../engine.ts'

const COMMANDS = [
  'audit weekly',
  'decide',
  'feedback add',
  'feedback relay',
  'g predict',
  'g report',
  'memory add',
  'note write',
  'outreach send',
  'pad add',
  'pad log',
  'question add',
  'question answer',
  'remember',
  'summary write',
  'usage add',
  'xp score',
] as const
type Name = (typeof COMMANDS)[number]

export interface Stage extends Transaction {
  steps: Record<Name, Step>
}

export async function loadStage({ engine }: Context): Promise<(tx: Transaction) => Stage> {
  const steps = Object.fromEntries(await Promise.all(COMMANDS.map(async (name) => [name, await engine.loadStep(name)])))
  return (tx) => Object.create(tx, { steps: { value: steps } })
}

export const perform = <R extends object>(tx: Stage, name: Name, input: object) => tx.steps[name](tx, input) as R

/** The transaction with its clock set back to a local time, or left at the present if that is still to come. */
export function asOf(tx: Stage, day: Day, time: string): Stage {
  const { now, offsetAt } = tx.clock
  const wall = Date.parse(`${day}T${time}Z`)
  return Object.create(tx, { clock: { value: createClock(Math.min(now, wall - offsetAt(wall) * 60_000), offsetAt) } })
}
