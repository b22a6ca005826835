/** The flags that every command takes, anywhere ahead of a bare `--`, and the words that name the command. */

import { RELATIVE_DAYS } from '../../core/clock.ts'
import { EtraceError } from '../../core/errors.ts'
import { closest, didYouMean } from '../../core/suggest.ts'
import { COMMAND_NAMES, subcommandsOf } from '../../engine/catalogue.ts'

export interface Globals {
  mode?: 'json' | 'pretty'
  noColor: boolean
  help: boolean
  version: boolean
  config?: string
  rest: string[]
}

export const GLOBAL_FLAGS: [string, string][] = [
  ['--json', 'One JSON object, as when piped'],
  ['--pretty', 'The terminal view, even when piped'],
  ['--no-color', 'No colour; NO_COLOR and FORCE_COLOR work too'],
  ['--config PATH', 'The trace.toml to use; also $ETRACE_CONFIG'],
  ['-h, --help', 'Help on any command'],
]

/** `--version` is not among these: after a command it may be a word of the person's. */
export const GLOBAL_NAMES = GLOBAL_FLAGS.flatMap(([text]) => text.match(/--\S+/) ?? [])

export const usageError = (problems: string | string[], command = '') =>
  new EtraceError(
    'usage',
    [problems].flat().map((problem) => `usage: ${problem}`),
    `see "${`etrace ${command}`.trim()} --help"`,
  )

export function splitGlobals(argv: string[]): Globals {
  const globals: Globals = { noColor: false, help: false, version: false, rest: [] }
  const early: string[] = []
  for (let at = 0; at < argv.length; at++) {
    const word = argv[at] ?? ''
    const [flag = '', ...value] = word.split('=')
    const isFirst = globals.rest.length === 0
    const abbreviates = (name: string) => word === name || (isFirst && flag.length > 2 && name.startsWith(flag))
    if (word === '--') {
      globals.rest.push(...early.splice(0), ...argv.slice(at))
      break
    }
    if (word === '--json' || word === '--pretty') globals.mode = word === '--json' ? 'json' : 'pretty'
    else if (word === '--no-color') globals.noColor = true
    else if (word === '-h' || abbreviates('--help') || (isFirst && word === 'help')) globals.help = true
    else if (isFirst && abbreviates('--version')) globals.version = true
    else if (flag === '--config' || abbreviates('--config'))
      globals.config = value.length > 0 ? value.join('=') : (argv[++at] ?? '')
    else if (isFirst && word === '--expect-revision') early.push(`${word}=${argv[++at] ?? ''}`)
    else if (isFirst && (flag === '--dry-run' || flag === '--expect-revision')) early.push(word)
    else globals.rest.push(word)
  }
  globals.rest.push(...early)
  return globals
}

/** The command that the first words name. With `group`, a word that only heads other commands will do. */
export function findCommand(words: string[], group = false): { name: string; args: string[] } {
  const [typed = '', second = ''] = words
  // `decide` takes a FILE, so its sister commands live under `decision`; either word reaches them.
  const first = typed === 'decide' && subcommandsOf('decision').includes(second) ? 'decision' : typed
  if (COMMAND_NAMES.includes(`${first} ${second}`)) return { name: `${first} ${second}`, args: words.slice(2) }
  const subcommands = subcommandsOf(first)
  const runsBare = COMMAND_NAMES.includes(first) && !first.includes(' ')
  const isWord = /^[a-z][a-z-]*$/i.test(second) && !RELATIVE_DAYS.has(second.toLowerCase())
  if (runsBare && !(isWord && closest(second, subcommands))) return { name: first, args: words.slice(1) }
  if (subcommands.length === 0) {
    const firstWords = [...new Set(COMMAND_NAMES.map((name) => name.replace(/ .*/, '')))]
    const deeper = COMMAND_NAMES.find((name) => name.endsWith(` ${first}`))
    const guess = deeper
      ? `; did you mean "${deeper}"?`
      : didYouMean(first, [...firstWords, ...GLOBAL_NAMES, '--version'])
    throw usageError(first ? `"${first}" is no command${guess}` : 'name a command')
  }
  if (group && !second) return { name: first, args: [] }
  const choices = `"${first}" takes one of ${subcommands.join(', ')}`
  throw usageError(isWord ? `${choices}, not "${second}"${didYouMean(second, subcommands)}` : choices, first)
}
