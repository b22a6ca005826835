/** Every command, by the words that call it. */

import type { Command, Section } from '../commands/declaration.ts'
import { EtraceError } from '../core/errors.ts'
import { didYouMean } from '../core/suggest.ts'
import { agents } from './catalogue/agents.ts'
import { journal } from './catalogue/journal.ts'
import { looking } from './catalogue/looking.ts'
import { loop } from './catalogue/loop.ts'
import { models } from './catalogue/models.ts'
import { sharing } from './catalogue/sharing.ts'
import { transfer } from './catalogue/transfer.ts'
import { unattended } from './catalogue/unattended.ts'

const DECLARED = [journal, models, looking, loop, agents, unattended, sharing, transfer] as const
export const SECTIONS: readonly Section[] = DECLARED

type Loaders = (typeof DECLARED)[number]['commands']
type NameIn<Commands> = Commands extends unknown ? keyof Commands : never
type LoadedBy<Commands, Name extends PropertyKey> =
  Commands extends Record<Name, () => Promise<{ default: infer C }>> ? C : never

/** Each command's own type, by name, which is what types the library. A section must `satisfy` Section to keep them. */
export type Declarations = { [Name in NameIn<Loaders>]: LoadedBy<Loaders, Name> }

const LOADERS = new Map(SECTIONS.flatMap((section) => Object.entries(section.commands)))

export const COMMAND_NAMES: string[] = [...LOADERS.keys()]

/** What each everyday word stands for. No name is the home screen. */
export const ALIASES = new Map(
  SECTIONS.flatMap(({ aliases = {} }) => Object.entries(aliases)).map(([word, line]) => {
    const [name = '', ...args] = line.split(/ (?=--)/)
    return [word, { name, args }]
  }),
)

export const FIRST_WORDS = [...new Set([...ALIASES.keys(), ...COMMAND_NAMES.map((name) => name.replace(/ .*/, ''))])]

/** The commands under a first word, less the one that is that word alone. */
export const subcommandsOf = (word: string): string[] =>
  COMMAND_NAMES.filter((name) => name.startsWith(`${word} `)).map((name) => name.slice(word.length + 1))

const loadedNames = new WeakMap<Command, string>()

/** Empty for the home screen. */
export const nameOf = (command: Command): string => loadedNames.get(command) ?? ''

export async function loadCommand(name: string): Promise<Command> {
  const load = LOADERS.get(name)
  if (!load) throw new EtraceError('usage', `command: there is no "${name}"${didYouMean(name, COMMAND_NAMES)}`)
  const command = (await load()).default
  loadedNames.set(command, name)
  return command
}
