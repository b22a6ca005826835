/** Which commands an agent's front ends offer. The declarations decide, so a new command is sorted by itself. */

import type { Command } from '../../commands/declaration.ts'
import { didYouMean } from '../../core/suggest.ts'
import { COMMAND_NAMES } from '../catalogue.ts'

export const unknownCommand = (name: string): string =>
  `there is no command ${JSON.stringify(name.slice(0, 60))}${didYouMean(name, COMMAND_NAMES)}`

/** Why a batch cannot hold a command; undefined if it can. */
export function batchRefusal(name: string, command: Command): string | undefined {
  if (command.access === 'owner' && command.kind !== 'action') {
    return `"${name}" records the person's own words or ratings, which only they may do`
  }
  if (command.kind !== 'action') {
    return command.access === 'agent' ? undefined : `"${name}" is for the command line only; run it by itself`
  }
  return `"${name}" cannot be part of a transaction, nor can any command that waits on a network or git; run it by itself`
}

/** An action that is open to agents only reads, once its closed fields are left out. */
export const onlyReads = (command: Command): boolean => command.access === 'agent' && command.kind !== 'mutation'

/** The fields of a command that a tool call may not give. */
export const closedFields = (command: Command): string[] =>
  Object.entries(command.fieldAccess ?? {}).flatMap(([field, access]) => (access === 'agent' ? [] : field))
