/** Lets the demo call the real commands, in one transaction, at moments in the past. */
import type * as z from 'zod'
import type { Command, Mutation } from '../../commands/declaration.ts'
import { createClock } from '../../core/clock.ts'
import type { Day } from '../../core/days.ts'
import { parseInput } from '../../engine/execute.ts'
import type { Transaction } from '../../journal/journal.ts'

/** The transaction with its clock set back to a local time, or left at the present if that is still to come. */
export function asOf(tx: Transaction, day: Day, time: string): Transaction {
  const { now, offsetAt } = tx.clock
  const wall = Date.parse(`${day}T${time}Z`)
  return Object.create(tx, { clock: { value: createClock(Math.min(now, wall - offsetAt(wall) * 60_000), offsetAt) } })
}

export const perform = <S extends z.ZodObject, R extends object>(
  tx: Transaction,
  command: Mutation<S, R>,
  input: object,
): R => command.run(tx, parseInput(command as Command, input, tx) as z.output<S>)
