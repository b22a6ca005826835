/** Which commands an agent's front ends offer. The declarations decide, so a new command is sorted by itself. */

import type { Command } from '../../commands/declaration.ts'
import { didYouMean } from '../../core/suggest.ts'
import { COMMAND_NAMES } from '../catalogue.ts'

/** Actions that only read, each with the fields that would make it write or take a path of the host. */
const READING_ACTIONS: Record<string, string[]> = {
  'docs agents': ['raw'],
  'docs list': [],
  'docs search': [],
  'docs sections': [],
  'docs read': ['raw'],
  'docs schema': [],
  review: ['html'],
  validate: ['repair'],
}

export const unknownCommand = (name: string): string =>
  `there is no command ${JSON.stringify(name.slice(0, 60))}${didYouMean(name, COMMAND_NAMES)}`

/** Why a batch cannot hold a command; undefined if it can. */
export function batchRefusal(name: string, command: Command): string | undefined {
  if (command.kind === 'mutation' && command.personsText) {
    return `"${name}" records the person's own words or ratings, which only they may do`
  }
  if (command.kind !== 'action') return undefined
  return `"${name}" cannot be part of a transaction, nor can any command that waits on a network or git; run it by itself`
}

/** These withhold what is private themselves, or hold none of the person's words. */
export const needsWithholding = (name: string): boolean => !/^(batch|note context|docs \w+)$/.test(name)

export const onlyReads = (name: string, command: Command): boolean =>
  command.kind === 'query' || Object.hasOwn(READING_ACTIONS, name)

/** The fields of a command that a tool call may not give. */
export const closedFields = (name: string): string[] => READING_ACTIONS[name] ?? []
