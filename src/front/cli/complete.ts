/** The words that may follow those typed so far. The scripts of `etrace completion` ask for them. */
import { WEEKDAY_NAMES } from '../../core/days.ts'
import { ALIASES, COMMAND_NAMES, FIRST_WORDS, loadCommand, subcommandsOf } from '../../engine/catalogue.ts'
import { allFlags, positionalFlags, takesDate } from './flags.ts'
import { GLOBAL_NAMES, splitGlobals } from './globals.ts'
import { parse } from './parse.ts'

const DATE_WORDS = ['today', 'yesterday', 'tomorrow', ...WEEKDAY_NAMES.map((name) => name.toLowerCase())]

async function candidates(typed: string[], partial: string): Promise<string[]> {
  const alias = ALIASES.get(typed[0] ?? '')
  const before = alias?.name ? [...alias.name.split(' '), ...alias.args, ...typed.slice(1)] : typed
  const [first, second] = before
  if (!first) return partial.startsWith('-') ? [...GLOBAL_NAMES, '--version'] : FIRST_WORDS
  if (!second && !partial.startsWith('-') && subcommandsOf(first).length > 0) return subcommandsOf(first)
  const name = [`${first} ${second}`, first].find((words) => COMMAND_NAMES.includes(words))
  if (!name) return []
  const command = await loadCommand(name)
  const flags = allFlags(command)
  if (partial.startsWith('-')) return [...flags.map((flag) => `--${flag.name}`), ...GLOBAL_NAMES]
  const awaited = flags.find((flag) => flag.kind !== 'boolean' && `--${flag.name}` === before.at(-1))
  const next = awaited ?? positionalFlags(command)[parse(before.slice(name.split(' ').length), flags).words.length]
  if (next?.field === 'preset') return ['default', 'tiger-method']
  return next && takesDate(next) ? DATE_WORDS : (next?.choices ?? [])
}

export async function completions(typed: string[]): Promise<string> {
  const partial = typed.at(-1) ?? ''
  // Bash hands over `--date=x` as three words.
  const { words, config } = splitGlobals(typed.slice(0, -1).filter((word) => word !== '='))
  const before = words.map(({ text }) => text)
  const found = new Set(config === '' ? [] : await candidates(before, partial))
  return [...found].flatMap((word) => (word.startsWith(partial) ? `${word}\n` : [])).join('')
}
