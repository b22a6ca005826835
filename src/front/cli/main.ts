/** Argv, env and streams in; exit code out. */

import type { Command } from '../../commands/declaration.ts'
import type { Io } from '../../core/io.ts'
import { COMMAND_NAMES, loadCommand } from '../../engine/catalogue.ts'
import { engine } from '../../engine/engine.ts'
import { execute } from '../../engine/execute.ts'
import { VERSION } from '../../package.ts'
import { Context } from '../../services/context.ts'
import { asEtraceError, errorResult } from '../../services/failures.ts'
import { jsonInput, readInput } from '../../terminal/input-file.ts'
import { createTerminal } from '../../terminal/terminal.ts'
import { parseArguments } from './arguments.ts'
import { findCommand } from './find-command.ts'
import { type Globals, splitGlobals, usageError } from './globals.ts'
import { type CliOutput, createOutput } from './output.ts'

const serveMcp = async (context: Context, readOnly: boolean) =>
  (await import('../mcp/server.ts')).serve(context, readOnly)

function report(error: unknown, io: Io, output: CliOutput): number {
  if (io.env.ETRACE_DEBUG && asEtraceError(error).code === 'internal') io.stderr.write(`${(error as Error).stack}\n`)
  if (!output.pretty && !io.argv.includes('--raw')) output.json(errorResult(error))
  output.error(asEtraceError(error))
  return asEtraceError(error).exitCode
}

async function call(
  name: string,
  command: Command,
  args: string[],
  io: Io,
  { config, showPrivate }: Globals,
  output: CliOutput,
) {
  const { file, dryRun, expectRevision, ...parsed } = parseArguments(name, command, args)
  const context = new Context(
    io,
    { ...engine, serveMcp },
    {
      audience: output.pretty ? 'owner' : 'agent',
      caller: 'owner',
      config,
      showPrivate,
      dryRun,
      expectRevision,
      onProgress: output.progress,
    },
  )
  try {
    let { input } = parsed
    if (command.file && file !== undefined) {
      const text = await readInput(file, io)
      input =
        'json' in command.file
          ? { ...jsonInput(text, command.file.list), ...input }
          : { ...input, [command.file.text]: text }
    }
    if (command.ask) input = { ...input, ...(await command.ask(input, createTerminal(io, output.errorUi), context)) }
    const { result, failure, raw } = await execute(command, input, context)
    if (raw !== undefined) output.raw(raw)
    else if (output.pretty) await output.view(result, command)
    else output.json(result)
    if (output.pretty && command.namesItsZone) {
      const { awayView } = await import('../../views/away.ts')
      output.text((ui) => awayView(context.clock, context.settings.timezone, io.env, ui))
    }
    if (failure) output.failure(failure)
    return failure ? 1 : 0
  } catch (error) {
    output.warnings(context.warnings)
    const code = report(error, io, output)
    const isFinding = command.kind === 'action' && command.diagnostic && asEtraceError(error).code !== 'stale_revision'
    return isFinding ? 1 : code
  }
}

const load = async (name: string): Promise<Command> =>
  name === '' ? (await import('../../commands/home.ts')).default : loadCommand(name)

async function showHelp(globals: Globals, output: CliOutput): Promise<void> {
  const { name, args } = findCommand(globals, true)
  if (COMMAND_NAMES.includes(name)) parseArguments(name, await load(name), args, true)
  const { helpFor, mainHelp } = await import('./help.ts')
  output.text(name ? await helpFor(name) : mainHelp)
}

async function dispatch(io: Io, globals: Globals, output: CliOutput): Promise<number> {
  if (globals.config === '') throw usageError('--config needs a path')
  if (globals.version) output.raw(`etrace ${VERSION}\n`)
  else if (globals.help) await showHelp(globals, output)
  else {
    const { name, args } = findCommand(globals)
    // With no words at all, the home screen is text unless JSON is asked for, even when piped.
    const pretty = globals.words.length === 0 ? globals.mode !== 'json' : output.pretty
    return call(name, await load(name), args, io, globals, { ...output, pretty })
  }
  return 0
}

export async function main(io: Io): Promise<number> {
  if (io.argv[0] === '--complete') {
    io.stdout.write(await (await import('./complete.ts')).completions(io.argv.slice(1)))
    return 0
  }
  const globals = splitGlobals(io.argv)
  const output = createOutput(io, globals)
  return dispatch(io, globals, output).catch((error) => report(error, io, output))
}
