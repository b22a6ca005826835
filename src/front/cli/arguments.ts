/** From a command's arguments to its input. Values are only converted here; zod judges them. */
import yargs, { type Options } from 'yargs'
import type { Command } from '../../commands/declaration.ts'
import { parseJson } from '../../core/json.ts'
import { allFlags, type Flag, positionalFlags } from './flags.ts'
import { usageError } from './globals.ts'
import { sortTokens } from './tokens.ts'

export interface Arguments {
  input: Record<string, unknown>
  /** The FILE argument, still to be read. */
  file?: string
  dryRun: boolean
  expectRevision?: string
}

/** Everything that yargs would guess is off, since it would be guessing at the person's text. */
const LITERAL = {
  'boolean-negation': false,
  'camel-case-expansion': false,
  'dot-notation': false,
  'nargs-eats-options': true,
  'parse-numbers': false,
}

function convert(flag: Flag, text: unknown): unknown {
  if (typeof text !== 'string') return text
  if (flag.kind === 'number')
    return /^[-+]?(\d+[.,]?\d*|\.\d+)$/.test(text.trim()) ? Number(text.replace(',', '.')) : text
  const json = flag.kind === 'json' ? parseJson(text) : undefined
  return json && json.problem === undefined ? json.value : text
}

function parseFlags(tokens: string[], flags: Flag[], name: string): Record<string, unknown> {
  if (tokens.length === 0) return {}
  const option = (flag: Flag): Options => (flag.kind === 'boolean' ? { type: 'boolean' } : { type: 'string', nargs: 1 })
  const parsed = yargs(tokens)
    .parserConfiguration(LITERAL)
    .locale('en')
    .help(false)
    .version(false)
    .options(Object.fromEntries(flags.map((flag) => [flag.name, option(flag)])))
    .strictOptions()
    .fail((message) => {
      throw usageError(message, name)
    })
    .parseSync()
  const given = flags.filter((flag) => parsed[flag.name] !== undefined)
  const valuesOf = (flag: Flag) => [parsed[flag.name]].flat().map((value) => convert(flag, value))
  return Object.fromEntries(given.map((flag) => [flag.field, flag.list ? valuesOf(flag) : valuesOf(flag).at(-1)]))
}

export function parseArguments(name: string, command: Command, args: string[]): Arguments {
  const flags = allFlags(command)
  const { words, problems, ...tokens } = sortTokens(args, flags, command.freeText !== undefined)
  const { dry_run, expect_revision, ...input } = parseFlags(tokens.flags, flags, name)
  const open = positionalFlags(command).filter(({ field }) => !(field in input))
  const file = command.file && words.length > open.filter(({ required }) => required).length ? words.pop() : undefined
  if (command.file && file === undefined) problems.push('FILE is missing: give a path, or - for stdin')
  // Where there are too few words for all, the optional fields ahead of a required one go without.
  let spare = words.length - open.filter(({ required }) => required).length
  for (const flag of open) {
    if (words.length === 0 || (!flag.required && spare-- <= 0)) continue
    if (flag.field === command.freeText) input[flag.field] = words.splice(0).join(' ')
    else
      input[flag.field] = flag.list ? words.splice(0).map((word) => convert(flag, word)) : convert(flag, words.shift())
  }
  // A lone dash means stdin, as it does for FILE.
  if (command.ask && command.freeText && input[command.freeText] === '-') delete input[command.freeText]
  if (words.length > 0) problems.push(`did not expect ${words.map((word) => JSON.stringify(word)).join(', ')}`)
  if (problems.length > 0) throw usageError(problems, name)
  return { input, file, dryRun: dry_run === true, expectRevision: expect_revision as string | undefined }
}
