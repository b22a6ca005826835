/** Validate, run, guard, commit: the one path of the command line, batch, MCP and the built-in agent. */

import type * as z from 'zod'
import { type Command, writes } from '../commands/declaration.ts'
import { EtraceError, refuseIfAny } from '../core/errors.ts'
import { isObject } from '../core/fields.ts'
import { check } from '../core/problems.ts'
import type { Journal } from '../journal/journal.ts'
import type { Context } from '../services/context.ts'
import type { Execution } from '../services/engine.ts'
import { nameOf } from './catalogue.ts'

type Input = z.output<z.ZodObject>

/** The input as the handler takes it, or every problem with it at once. */
export function parseInput(command: Command, input: unknown, folder?: Journal): Input {
  const outcome = check(command.input, input)
  const further = folder && command.against && check(command.against(folder), input)
  const problems = [outcome, further].flatMap((checked) => (checked && !checked.ok ? checked.problems : []))
  if (!outcome.ok || problems.length > 0) throw new EtraceError('invalid_input', [...new Set(problems)])
  return outcome.value
}

function refuseOwnersOwn({ access, fieldAccess = {} }: Command, given: unknown, { showPrivate }: Context): void {
  const gives = (field: string) => isObject(given) && (given[field] ?? false) !== false
  const fields = Object.keys(fieldAccess).filter((field) => fieldAccess[field] === 'owner' && gives(field))
  const closed = [...(access === 'owner' ? ['command'] : fields), ...(showPrivate ? ['show_private'] : [])]
  refuseIfAny(
    closed.map((name) => `${name}: is for the person alone, and this call is an agent's`),
    "ask the person to run it; ETRACE_TASK or ETRACE_AS=agent marks a call as an agent's",
  )
}

/** A command that counts for itself knows best. One that writes says nothing if nothing was withheld. */
function withheldCount(command: Command, result: object, context: Context): { withheld?: number } {
  if ('withheld' in result || context.showPrivate) return {}
  if ((command.audience ?? context.audience) === 'owner') return {}
  const withheld = Math.max(context.marksIn(result), context.withheld)
  return withheld > 0 || !writes(command) ? { withheld } : {}
}

async function run(command: Command, input: Input, context: Context): Promise<object> {
  if (command.kind === 'query') return context.read((folder) => command.run(folder, input))
  if (command.kind === 'action') {
    // An action may do other things before its first transaction, or make none.
    if (context.expectRevision !== undefined && !command.checksOwnRevision) context.read(() => undefined)
    return command.run(context, input)
  }
  const result = context.mutate((tx) => command.run(tx, input), command.personsText)
  return command.after && !context.dryRun ? command.after(context, result, input) : result
}

export async function execute(command: Command, given: unknown, context: Context): Promise<Execution> {
  if (context.caller === 'agent') refuseOwnersOwn(command, given, context)
  context.writeAs(nameOf(command), command.audience === 'agent')
  context.readAs(command.audience === 'agent' && context.showPrivate ? undefined : command.audience)
  const input = command.against
    ? context.read((folder) => parseInput(command, given, folder))
    : parseInput(command, given)
  const own = await run(command, input, context)
  const [store_revision, changes] = [context.revision(), await context.changes()]
  const warnings = [
    ...new Set([...('warnings' in own && Array.isArray(own.warnings) ? own.warnings : []), ...context.warnings]),
  ]
  const result = {
    ...own,
    ...(store_revision && withheldCount(command, own, context)),
    ...(context.dryRun && writes(command) && { dry_run: true, changes: 'changes' in own ? own.changes : changes }),
    ...(warnings.length > 0 && { warnings }),
    ...(store_revision && !('store_revision' in own) && { store_revision }),
  }
  return { result, failure: command.failure?.(own, input), raw: command.raw?.(own, input) }
}
