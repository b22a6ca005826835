/** The words that may follow those typed so far. The scripts of `etrace completion` ask for them. */
import { COMMAND_NAMES, loadCommand, subcommandsOf } from '../commands/catalogue.ts'
import { allFlags, positionalFlags } from './flags.ts'
import { GLOBAL_FLAGS } from './globals.ts'

async function candidates(before: string[], partial: string): Promise<string[]> {
  const [first, second] = before
  const globals = GLOBAL_FLAGS.flatMap(([text]) => text.match(/--\S+/) ?? [])
  if (!first) return partial.startsWith('-') ? globals : COMMAND_NAMES.map((name) => name.replace(/ .*/, ''))
  if (!second && !partial.startsWith('-') && subcommandsOf(first).length > 0) return subcommandsOf(first)
  const name = [`${first} ${second}`, first].find((words) => COMMAND_NAMES.includes(words))
  if (!name) return []
  const command = await loadCommand(name)
  const flags = allFlags(command)
  if (partial.startsWith('-')) return [...flags.map((flag) => `--${flag.name}`), ...globals]
  const awaited = flags.find((flag) => flag.kind !== 'boolean' && `--${flag.name}` === before.at(-1))
  const next = awaited ?? positionalFlags(command)[before.length - name.split(' ').length]
  return next && ['date', 'as_of', 'from', 'to'].includes(next.field)
    ? ['today', 'yesterday', 'tomorrow']
    : (next?.choices ?? [])
}

export async function completions(words: string[]): Promise<string> {
  const partial = words.at(-1) ?? ''
  const found = new Set(await candidates(words.slice(0, -1), partial))
  return [...found].flatMap((word) => (word.startsWith(partial) ? `${word}\n` : [])).join('')
}
