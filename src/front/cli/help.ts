/** Help, at each level, from the catalogue and the declarations. */

import type { Command } from '../../commands/declaration.ts'
import { ALIASES, COMMAND_NAMES, loadCommand, SECTIONS, subcommandsOf } from '../../engine/catalogue.ts'
import { VERSION } from '../../package.ts'
import { padEnd } from '../../terminal/text.ts'
import type { Ui, View } from '../../terminal/ui.ts'
import { allFlags, type Flag, positionalFlags } from './flags.ts'
import { GLOBAL_FLAGS } from './globals.ts'

const NAME_COLUMN = 12

/** A name with its summary beside it, or below it where the terminal is narrow, and then an example. */
function entry(ui: Ui, name: string, summary: string, example: string | undefined, column: number): View {
  const isNarrow = ui.width < 60
  const indent = ' '.repeat(isNarrow ? 4 : column + 2)
  const head = isNarrow
    ? [`  ${ui.accent(name)}`, ui.hang(indent, summary)]
    : ui.hang(`  ${ui.accent(padEnd(name, column))}`, summary)
  return [head, example && ui.hang(indent, ui.dim(`etrace ${example}`))]
}

const EVERY_DAY: [string, string][] = [
  ['etrace "Walked to the lake"', 'Write a line'],
  ['etrace mood 4', 'Say how you feel, from 0 to 5 or in a word'],
  ['etrace today', 'Read the day; also: yesterday, show monday'],
  ['etrace edit', "Open today's note in your editor"],
  ['etrace search lake', 'Find what you wrote'],
  ['etrace stats', 'Look back on the month'],
]

export const mainHelp = (ui: Ui): View => [
  ui.header(`etrace ${VERSION}`, 'a journal in Markdown that you own'),
  ui.section('Every day'),
  EVERY_DAY.map(([line, meaning]) => entry(ui, line, meaning, undefined, 29)),
  ui.remark('New here? "etrace init" starts a journal, or adopts a folder of daily notes.'),
  SECTIONS.map(({ title, topics }) => [
    ui.section(title),
    Object.entries(topics).map(([word, { summary, example }]) => entry(ui, word, summary, example, NAME_COLUMN)),
  ]),
  ui.section('Short words'),
  ui.text([...ALIASES.keys()].join(', ')),
  ui.section('With any command'),
  ui.fields([
    ...GLOBAL_FLAGS.map((flag): [string, string] => [spelling(flag), explanation(flag)]),
    ['--version', 'Print the version'],
  ]),
  '',
  ui.remark('"etrace COMMAND --help" tells more, and "etrace docs list" names the pages of the manual.'),
  ui.remark('The numbers are an aid to reflection, not a clinical measure.'),
]

const PLACEHOLDERS: Record<string, string> = {
  as_of: 'DATE',
  from: 'DATE',
  to: 'DATE',
  on: 'DATE',
  since: 'DATE',
  at: 'HH:MM',
  expect_revision: 'REV',
  config: 'PATH',
  attach: 'FILE',
}
/** `from` is a day everywhere but in `init`. */
const placeholder = ({ field, description = '' }: Flag) =>
  description.includes('git remote') ? 'REMOTE' : (PLACEHOLDERS[field] ?? field.toUpperCase())

export function usageLine(name: string, command: Command): string {
  const positionals = positionalFlags(command)
  const words = positionals.map((flag) => {
    const word = placeholder(flag) + (flag.list || flag.field === command.freeText ? '...' : '')
    return flag.required && !command.ask ? word : `[${word}]`
  })
  const others = allFlags(command).filter((flag) => !positionals.some(({ field }) => field === flag.field))
  const required = others.filter((flag) => flag.required).map((flag) => `--${flag.name} ${placeholder(flag)}`)
  const more = others.length > required.length ? ['[flags]'] : []
  return ['etrace', name, ...words, ...(command.file ? ['FILE'] : []), ...required, ...more].join(' ')
}

function explanation({ description, choices, fallback, list }: Flag): string {
  const isPlain = fallback === undefined || fallback === false || typeof fallback === 'object'
  const remarks = [choices.join(' | '), list && 'may be repeated', !isPlain && `default: ${fallback}`].filter(Boolean)
  return [description, remarks.length > 0 && `(${remarks.join('; ')})`].filter(Boolean).join(' ')
}

function spelling(flag: Flag): string {
  const names = [...flag.aliases, flag.fallback === true ? `no-${flag.name}` : flag.name]
  const dashed = names.map((name) => (name.length === 1 ? `-${name}` : `--${name}`)).join(', ')
  return flag.kind === 'boolean' ? dashed : `${dashed} ${flag.kind === 'number' ? 'N' : placeholder(flag)}`
}

function commandHelp(name: string, command: Command, ui: Ui): View {
  const positionals = positionalFlags(command)
  const isPositional = (flag: Flag) => positionals.some(({ field }) => field === flag.field)
  const fileMeaning =
    command.file && 'json' in command.file ? `JSON, as "etrace docs schema ${name}" describes` : 'The text'
  const rows: [string, string | undefined][] = [
    ...positionals.map((flag): [string, string] => [
      placeholder(flag),
      `${explanation(flag)} ${ui.dim(`· also --${flag.name}`)}`,
    ]),
    ['FILE', command.file && `${fileMeaning}; - reads stdin`],
    ...allFlags(command).flatMap((flag): [string, string][] =>
      isPositional(flag) ? [] : [[spelling(flag), explanation(flag) || ' ']],
    ),
  ]
  const { exampleFile } = command
  const short = [...ALIASES].flatMap(([word, alias]) =>
    alias.name === name ? `etrace ${word}${alias.args.map((flag) => ` (with ${flag})`).join('')}` : [],
  )
  return [
    ui.header(`etrace ${name}`),
    ui.text(command.summary),
    ui.section('Usage'),
    ui.text(usageLine(name, command)),
    short.length > 0 && ui.remark(`For short: ${short.join(', ')}`),
    rows.some(([, text]) => text) && ['', ui.fields(rows)],
    ui.section('Examples'),
    command.examples.map((example) => ui.command(`etrace ${example}`)),
    exampleFile && [
      ui.section('where the file holds'),
      ui.text(typeof exampleFile === 'string' ? exampleFile : JSON.stringify(exampleFile)),
    ],
  ]
}

/** The help of a command, of a word that heads others, or of one that is both. */
export async function helpFor(name: string): Promise<(ui: Ui) => View> {
  const own = COMMAND_NAMES.includes(name) ? await loadCommand(name) : undefined
  const names = subcommandsOf(name)
  const subcommands = await Promise.all(names.map((word) => loadCommand(`${name} ${word}`)))
  const column = Math.max(0, ...names.map((word) => word.length + 2))
  const summary = SECTIONS.map(({ topics }) => topics[name]?.summary).find(Boolean)
  return (ui) => [
    own ? commandHelp(name, own, ui) : [ui.header(`etrace ${name}`), summary && ui.text(summary)],
    names.length > 0 && ui.section(`Commands under "${name}"`),
    subcommands.map((command, at) => entry(ui, names[at] ?? '', command.summary, command.examples[0], column)),
    '',
    ui.remark('--json, --pretty, --no-color and --config PATH work with any command.'),
  ]
}
