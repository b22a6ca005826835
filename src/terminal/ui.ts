/** The vocabulary of views. They use Unicode freely: `render` fits every line to the width, and to ASCII if need be. */
import { Chalk, type ColorSupportLevel } from 'chalk'
import type { Env, Output } from '../core/io.ts'
import { type Column, layOutTable } from './table.ts'
import { padEnd, widthOf, wrap } from './text.ts'

/** Lines for the terminal. Nested lists are flattened, and false, null and undefined are left out. A function spares memory: it is called at its turn. */
export type View = string | false | null | undefined | View[] | (() => View)

export interface Display {
  width: number
  colour: ColorSupportLevel
  ascii: boolean
  home?: string
}

/** Each glyph has a stand-in of the same width. */
const GLYPHS = '✓+ ✗x ◆* ◇o ●* ○o ◐@ ■# □o ▲^ ▼v •* ·. …~ –- —- −- →> ←< ↑^ ↓v ›> ≥> ≤< ±~ ×x ‘\' ’\' “" ”"'
  .concat(' ─- │| ┃| ┆: ┤| ├+ ┬+ ┴+ ┼+ ┌+ ┐+ └+ ┘+ ╭+ ╮+ ╰+ ╯+ █# ▓% ▒+ ░. ▁_ ▂. ▃- ▄: ▅= ▆+ ▇*')
  .split(' ')
const ASCII = new Map(GLYPHS.map((pair) => [pair.charAt(0), pair.charAt(1)]))

const SPARKS = '▁▂▃▄▅▆▇█'
/** Mid-tones that read on dark and light backgrounds. */
const SERIES = { P: '#e64980', A: '#f08c00', D: '#339af0', B: '#37b24d', E: '#9775fa', G: '#15aabf', XP: '#f59f00' }

const LINES_IN_A_PIECE = 500

function* flatten(view: View): Generator<string> {
  if (typeof view === 'string') yield view
  else if (typeof view === 'function') yield* flatten(view())
  else if (view) for (const part of view) yield* flatten(part)
}

const share = (value: number, min: number, max: number) => Math.min(1, Math.max(0, (value - min) / (max - min || 1)))

function createUi({ width, colour, ascii, home }: Display) {
  const chalk = new Chalk({ level: colour })

  /** Wraps a text after a prefix; later lines get `rest`, which is blank by default. */
  const hang = (prefix: string, text: string, rest = ' '.repeat(widthOf(prefix))): string[] =>
    wrap(text, width - widthOf(prefix)).map((line, index) => (index === 0 ? prefix : rest) + line)

  const glyphs = (text: string) => (ascii ? text.replace(/[^ -~]/g, (glyph) => ASCII.get(glyph) ?? glyph) : text)

  /** One piece, unless the view is longer than any screen. */
  function* renderInPieces(view: View): Generator<string> {
    const lines: string[] = []
    for (const given of flatten(view)) {
      if (lines.length >= LINES_IN_A_PIECE) yield glyphs(lines.splice(0).join(''))
      for (const line of wrap(given, width)) lines.push(`${line.trimEnd()}\n`)
    }
    yield glyphs(lines.join(''))
  }

  return {
    width,
    chalk,
    hang,
    glyphs,
    bold: (text: string) => chalk.bold(text),
    dim: (text: string) => chalk.dim(text),
    accent: (text: string) => chalk.cyan(text),
    good: (text: string) => chalk.green(text),
    bad: (text: string) => chalk.red(text),
    caution: (text: string) => chalk.yellow(text),
    series: (name: keyof typeof SERIES, text: string) => chalk.hex(SERIES[name])(text),

    /** The first line of a view: its title, then a few facts. */
    header: (title: string, ...facts: (string | false | null | undefined)[]) =>
      hang(
        chalk.cyan('◆ '),
        [chalk.bold(title), ...[...flatten(facts)].map((fact) => chalk.dim(fact))].join(chalk.dim(' · ')),
      ),
    /** A blank line and a subheading. */
    section: (title: string) => ['', chalk.bold(title)],
    done: (text: string) => hang(chalk.green('✓ '), text),
    failed: (text: string) => hang(chalk.red('✗ '), text),
    warning: (text: string) => hang(chalk.yellow('! '), text),
    bullet: (text: string) => hang('  • ', text),
    /** An indented paragraph. */
    text: (text: string) => hang('  ', text),
    /** An indented, quiet remark. */
    remark: (text: string) => hang('  ', chalk.dim(text)),
    /** Text behind a bar: heavy for the person's words, dashed for the AI's. */
    quote(text: string, voice: 'person' | 'ai' = 'person') {
      const bar = voice === 'person' ? chalk.cyan('  ┃ ') : chalk.magenta('  ┆ ')
      return hang(bar, text, bar)
    },
    /** A command to try next. */
    command: (line: string, purpose?: string): View => [
      purpose && hang('  ', chalk.dim(purpose)),
      hang(chalk.dim('  $ '), chalk.cyan(line)),
    ],
    /** A path, with the home folder as `~`. */
    path: (path: string) =>
      home && home !== '/' && path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path,

    /** Names and values in two columns. A row without a value is left out. */
    fields(rows: [name: string, value: string | false | null | undefined][]): string[] {
      const nameWidth = Math.max(0, ...rows.map(([name, value]) => (value ? widthOf(name) : 0)))
      const stacked = nameWidth > width / 2
      return rows.flatMap(([name, value]) => {
        if (!value) return []
        return stacked
          ? [chalk.dim(`  ${name}`), ...hang('    ', value)]
          : hang(chalk.dim(`  ${padEnd(name, nameWidth)}  `), value)
      })
    },

    table(columns: (Column | string)[], rows: string[][]): string[] {
      const [titles = '', ...lines] = layOutTable(columns, rows, width - 2)
      return [chalk.dim(titles), ...lines].map((line) => `  ${line}`)
    },

    /** `value` out of `max`. Pass `▒` as the glyph for a value that is a fill. */
    bar(value: number, max: number, cells = 24, glyph = '█') {
      const filled = Math.round(share(value, 0, max) * cells)
      return glyph.repeat(filled) + chalk.dim('░'.repeat(cells - filled))
    },

    /** One cell a value. A missing value is a blank, never the lowest bar. */
    sparkline: (values: (number | null)[], min: number, max: number) =>
      values.map((value) => (value === null ? ' ' : SPARKS[Math.round(share(value, min, max) * 7)])).join(''),

    render: (view: View): string => [...renderInPieces(view)].join(''),
    renderInPieces,
  }
}

export type Ui = ReturnType<typeof createUi>

function colourLevel(stream: Output, env: Env, noColor: boolean) {
  const forced = env.FORCE_COLOR && env.FORCE_COLOR !== '0'
  if (noColor || !(forced || (!env.NO_COLOR && stream.isTerminal && env.TERM !== 'dumb'))) return 0
  return env.COLORTERM === 'truecolor' || env.COLORTERM === '24bit' ? 3 : 2
}

export function uiFor(stream: Output, env: Env, noColor = false): Ui {
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG
  return createUi({
    width: Math.max(30, stream.columns || Number.parseInt(env.COLUMNS ?? '', 10) || 100),
    colour: colourLevel(stream, env, noColor),
    ascii: !!locale && !/utf-?8/i.test(locale),
    home: env.HOME,
  })
}
