/** The words that may follow those typed so far. The scripts of `etrace completion` ask for them. */
import { COMMAND_NAMES, loadCommand, subcommandsOf } from '../../engine/catalogue.ts'
import { allFlags, positionalFlags } from './flags.ts'
import { GLOBAL_NAMES, splitGlobals } from './globals.ts'
import { sortTokens } from './tokens.ts'

async function candidates(before: string[], partial: string): Promise<string[]> {
  const [first, second] = before
  if (!first)
    return partial.startsWith('-')
      ? [...GLOBAL_NAMES, '--version']
      : COMMAND_NAMES.map((name) => name.replace(/ .*/, ''))
  if (!second && !partial.startsWith('-') && subcommandsOf(first).length > 0) return subcommandsOf(first)
  const name = [`${first} ${second}`, first].find((words) => COMMAND_NAMES.includes(words))
  if (!name) return []
  const command = await loadCommand(name)
  const flags = allFlags(command)
  if (partial.startsWith('-')) return [...flags.map((flag) => `--${flag.name}`), ...GLOBAL_NAMES]
  const awaited = flags.find((flag) => flag.kind !== 'boolean' && `--${flag.name}` === before.at(-1))
  const { words } = sortTokens(before.slice(name.split(' ').length), flags, false)
  const next = awaited ?? positionalFlags(command)[words.length]
  if (next?.field === 'preset') return ['default', 'tiger-method']
  return next && ['date', 'as_of', 'from', 'to'].includes(next.field)
    ? ['today', 'yesterday', 'tomorrow']
    : (next?.choices ?? [])
}

export async function completions(words: string[]): Promise<string> {
  const partial = words.at(-1) ?? ''
  // Bash hands over `--date=x` as three words.
  const { rest, config } = splitGlobals(words.slice(0, -1).filter((word) => word !== '='))
  const found = new Set(config === '' ? [] : await candidates(rest, partial))
  return [...found].flatMap((word) => (word.startsWith(partial) ? `${word}\n` : [])).join('')
}
