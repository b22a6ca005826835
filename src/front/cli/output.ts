/** What reaches stdout and stderr: JSON for a program, a view for a person. */

import type { Command } from '../../commands/declaration.ts'
import type { EtraceError } from '../../core/errors.ts'
import { isObject } from '../../core/fields.ts'
import type { Io } from '../../core/io.ts'
import { counted } from '../../core/wording.ts'
import type { Progress } from '../../services/context.ts'
import type { Change } from '../../store/changes.ts'
import { harmless, truncate } from '../../terminal/text.ts'
import { type Ui, uiFor, type View } from '../../terminal/ui.ts'
import type { Globals } from './globals.ts'
import { jsonPieces, jsonText } from './json.ts'

/** A copy with no text that could drive a terminal. */
function harmlessCopy(value: unknown): unknown {
  if (typeof value === 'string') return harmless(value)
  if (Array.isArray(value)) return value.map(harmlessCopy)
  return isObject(value) ? harmlessFields(value) : value
}

const harmlessFields = (fields: object): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(fields)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [harmless(key), harmlessCopy(value)]),
  )

function changesView(changes: Change[], ui: Ui): View {
  const diffLine = (line: string) =>
    ui.hang('    ', line.startsWith('+') ? ui.good(line) : line.startsWith('-') ? ui.bad(line) : ui.dim(line))
  const shown = changes
    .slice(0, 20)
    .map(({ path, action, diff, records }) => [
      ui.text(`${ui.accent(action)} ${path}${records ? ui.dim(` · ${counted(records.length, 'record')}`) : ''}`),
      action === 'edit' && diff?.split('\n').map(diffLine),
    ])
  return [
    ui.section('Dry run: nothing was written'),
    shown,
    changes.length > 20 && ui.remark(`and ${changes.length - 20} more`),
  ]
}

export function createOutput(io: Io, { mode, noColor }: Globals) {
  const pretty = mode ? mode === 'pretty' : io.stdout.isTerminal
  const ui = () => uiFor(io.stdout, io.env, noColor)
  const errorUi = () => uiFor(io.stderr, io.env, noColor)
  let barShown = false

  function clearBar() {
    if (barShown) io.stderr.write('\r\x1b[K')
    barShown = false
  }

  /** One line each, never wrapped, since programs read these too. */
  function complain(prefix: string, messages: string[], hint?: string | null) {
    const { chalk, bad, dim, glyphs } = errorUi()
    const harmlessLine = (text: string) => harmless(text).replaceAll('\n', ' ')
    clearBar()
    for (const message of messages)
      io.stderr.write(`${chalk.level ? bad(glyphs('✗ ')) : ''}${bad(prefix)} ${harmlessLine(message)}\n`)
    if (hint) io.stderr.write(`${dim(`hint: ${harmlessLine(hint)}`)}\n`)
  }

  return {
    pretty,
    errorUi,
    json(result: object) {
      for (const piece of io.stdout.isTerminal ? [`${jsonText(result, 2)}\n`] : jsonPieces(result))
        io.stdout.write(piece)
    },
    text(view: (ui: Ui) => View) {
      const made = ui()
      io.stdout.write(made.render(view(made)))
    },
    raw: (text: string) => text && io.stdout.write(io.stdout.isTerminal ? harmless(text) : text),

    async view(result: object, { view, paged }: Command) {
      const [safe, made] = [harmlessFields(result), ui()]
      const warnings = Array.isArray(safe.warnings) ? safe.warnings.map((warning) => made.warning(String(warning))) : []
      const changes = safe.dry_run && Array.isArray(safe.changes) ? changesView(safe.changes, made) : []
      const pieces = made.renderInPieces([view(safe, made), warnings, changes])
      const first: string = pieces.next().value
      clearBar()
      const { isTerminal, rows } = io.stdout
      if (paged && isTerminal && (io.env.PAGER || (rows && first.split('\n').length > rows))) {
        const text = Buffer.concat([Buffer.from(first), ...Array.from(pieces, (piece) => Buffer.from(piece))])
        if (!(await import('../../adapters/pager.ts')).page(text, io.env)) io.stdout.write(text.toString())
        return
      }
      io.stdout.write(first)
      for (const piece of pieces) io.stdout.write(piece)
    },

    progress(progress: Progress) {
      if (!pretty) return
      const { bar, dim, glyphs, render, width } = errorUi()
      clearBar()
      if (typeof progress === 'string') return io.stderr.write(render(dim(harmless(progress))))
      if (!io.stderr.isTerminal || ('busy' in progress ? !progress.busy : progress.done >= progress.total)) return
      const line =
        'busy' in progress
          ? dim(`${progress.busy}…`)
          : `${bar(progress.done, progress.total, 16)} ${progress.done}/${progress.total} ${harmless(progress.label)}`
      io.stderr.write(glyphs(truncate(line, width - 1)))
      barShown = true
    },

    warnings: (warnings: Iterable<string>) => complain('warning:', [...warnings]),
    failure: (message: string) => complain('failed:', [message]),
    error(error: EtraceError) {
      if (error.exitCode === 2) complain('error:', error.problems, error.hint)
      else complain('failed:', [error.message], error.hint)
    },
  }
}

export type CliOutput = ReturnType<typeof createOutput>
