/** Argv, env and streams in; exit code out. */

import type { Command } from '../../commands/declaration.ts'
import type { Io } from '../../core/io.ts'
import { loadCommand } from '../../engine/catalogue.ts'
import { engine } from '../../engine/engine.ts'
import { execute } from '../../engine/execute.ts'
import { VERSION } from '../../package.ts'
import { Context } from '../../services/context.ts'
import { asEtraceError, errorResult } from '../../services/failures.ts'
import { jsonInput, readInput } from '../../terminal/input-file.ts'
import { createTerminal } from '../../terminal/terminal.ts'
import { parseArguments } from './arguments.ts'
import { findCommand, type Globals, splitGlobals, usageError } from './globals.ts'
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
  config: string | undefined,
  output: CliOutput,
) {
  const { file, dryRun, expectRevision, ...parsed } = parseArguments(name, command, args)
  const context = new Context(
    io,
    { ...engine, serveMcp },
    { config, dryRun, expectRevision, onProgress: output.progress },
  )
  try {
    let { input } = parsed
    if (command.file && file !== undefined) {
      const text = await readInput(file, io)
      input = 'json' in command.file ? jsonInput(text, command.file.list) : { ...input, [command.file.text]: text }
    }
    if (command.ask) input = { ...input, ...(await command.ask(input, createTerminal(io, output.errorUi()), context)) }
    const { result, failure, raw } = await execute(command, input, context)
    if (raw !== undefined) output.raw(raw)
    else if (output.pretty) output.view(result, command.view)
    else output.json(result)
    if (failure) output.failure(failure)
    return failure ? 1 : 0
  } catch (error) {
    output.warnings(context.warnings)
    const code = report(error, io, output)
    const isFinding = command.kind === 'action' && command.diagnostic && asEtraceError(error).code !== 'stale_revision'
    return isFinding ? 1 : code
  }
}

async function dispatch(io: Io, { help, version, config, mode, rest }: Globals, output: CliOutput): Promise<number> {
  if (config === '') throw usageError('--config needs a path')
  if (version) {
    output.raw(`etrace ${VERSION}\n`)
  } else if (help) {
    const { helpFor, mainHelp } = await import('./help.ts')
    output.text(rest.length > 0 ? await helpFor(findCommand(rest, true).name) : mainHelp)
  } else if (rest.length === 0) {
    // The home screen is text unless JSON is asked for, even when piped.
    const homeOutput = { ...output, pretty: mode !== 'json' }
    return call('', (await import('../../commands/home.ts')).default, [], io, config, homeOutput)
  } else {
    const { name, args } = findCommand(rest)
    return call(name, await loadCommand(name), args, io, config, output)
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
