/** The flags that every command takes, anywhere ahead of a bare `--`. */
import { EtraceError } from '../../core/errors.ts'
import { type Flag, plainFlag, WRITE_FLAGS } from './flags.ts'
import { parse, type Word } from './parse.ts'

export interface Globals {
  mode?: 'json' | 'pretty'
  noColor: boolean
  showPrivate: boolean
  help: boolean
  version: boolean
  config?: string
  /** All the arguments, and those of them that may name the command. */
  args: string[]
  words: Word[]
}

/** They count only in full spelling, so that a short form always means a flag of the command's own. */
export const GLOBAL_FLAGS: Flag[] = [
  plainFlag('json', 'boolean', 'One JSON object, as when piped'),
  plainFlag('pretty', 'boolean', 'The terminal view, even when piped'),
  plainFlag('no_color', 'boolean', 'No colour; NO_COLOR and FORCE_COLOR work too'),
  plainFlag('show_private', 'boolean', 'Include private text in JSON, a book or a CSV'),
  plainFlag('config', 'string', 'The trace.toml to use; also $ETRACE_CONFIG'),
  { ...plainFlag('help', 'boolean', 'Help on any command'), aliases: ['h'] },
].map((flag) => ({ ...flag, inFull: true }))

export const GLOBAL_NAMES = GLOBAL_FLAGS.map(({ name }) => `--${name}`)

export const usageError = (problems: string | string[], command = '', hint?: string) =>
  new EtraceError(
    'usage',
    [problems].flat().map((problem) => `usage: ${problem}`),
    hint ?? `see "${`etrace ${command}`.trim()} --help"`,
  )

/** Ahead of the command, these may be cut short too, and `help` is a word for one. */
function withOpeningInFull(argv: string[]): string[] {
  const args = [...argv]
  for (let at = 0; args[at] === 'help' || /^-(h$|-.)/.test(args[at] ?? ''); at++) {
    const typed = args[at] === 'help' ? '--help' : (args[at] ?? '')
    args[at] = typed.replace(
      /^[^=]+/,
      (cut) => ['--help', '--version', '--config'].find((name) => name.startsWith(cut)) ?? cut,
    )
    if (args[at] === '--config' || args[at] === '--expect-revision') at += 1
  }
  return args
}

export function splitGlobals(argv: string[]): Globals {
  const args = withOpeningInFull(argv)
  const { values, words } = parse(args, [...GLOBAL_FLAGS, ...WRITE_FLAGS.map((flag) => ({ ...flag, inFull: true }))])
  const isOn = (field: string) => values.get(field)?.at(-1) === true
  const later = (['json', 'pretty'] as const)
    .filter(isOn)
    .sort((a, b) => args.lastIndexOf(`--${b}`) - args.lastIndexOf(`--${a}`))
  return {
    mode: later[0],
    noColor: isOn('no_color'),
    showPrivate: isOn('show_private'),
    help: isOn('help'),
    version: words[0]?.isUnknownFlag === true && words[0].text === '--version',
    config: values.get('config')?.at(-1)?.toString(),
    args,
    words,
  }
}
