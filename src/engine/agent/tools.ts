/** The tools of `mcp` and `run`. Inputs are inline, so nothing here takes a path, and the caller is always an agent. */
import * as z from 'zod'
import { type Command, writes } from '../../commands/declaration.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { isObject } from '../../core/fields.ts'
import { check } from '../../core/problems.ts'
import { didYouMean } from '../../core/suggest.ts'
import { jsonSchema } from '../../services/agent/schema.ts'
import type { Context } from '../../services/context.ts'
import type { Execution, Tool, ToolOutcome } from '../../services/engine.ts'
import { asEtraceError, errorResult } from '../../services/failures.ts'
import { INPUT_LIMIT } from '../../store/settings/text-file.ts'
import { COMMAND_NAMES, loadCommand } from '../catalogue.ts'
import { execute } from '../execute.ts'
import { closedFields, onlyReads } from './offered.ts'
import { paged, readPart } from './pages.ts'
import { portableSchema, withJsonParsed } from './portable.ts'

/**
 * The commands that have a tool of their own, with when to choose it: those that are used alone, and those with a half
 * that a batch leaves out. Every other one is reached through `read` or `batch`, which keeps the list short.
 */
const OWN_TOOLS: Record<string, string> = {
  'note context': 'Start here: words, ratings, readings, rules, open questions, pending feedback and store_revision.',
  'note search': 'For what lies further back than note_context reaches.',
  'docs schema': 'For the input of a command in read or batch.',
  batch: 'The way to do a task. Pass the store_revision that you read as expect_revision.',
  'pad add': 'For readings alone; in a task, use batch.',
  'note write': 'For one block alone; in a task, use batch.',
  'feedback ingest': 'Unlike in a batch, it also reads mail replies.',
  'outreach send': 'Unlike in a batch, it also sends the mail, if mail is set up.',
  'note rewrite': 'Returns the diff and an edit_id for note_resolve.',
  'note resolve': 'Accepting is refused if a note has changed since.',
}

const WriteOptions = z.object({
  dry_run: z.boolean().nullish().describe('Return the changes, and write nothing'),
  expect_revision: z.string().nullish().describe('Write only if the folder is still at this store_revision'),
})
const ReadMore = z.strictObject({ cursor: z.string().describe('The next_cursor of the last part') })

const readInput = (names: string[]) =>
  z.strictObject({
    command: z.enum(names),
    input: z.record(z.string(), z.unknown()).nullish().describe('As docs_schema gives it'),
  })

const asMeant = (args: Record<string, unknown>, shape: z.ZodRawShape) =>
  withJsonParsed(args, jsonSchema(z.object(shape))) as Record<string, unknown>

function parsed<S extends z.ZodType>(schema: S, value: unknown): z.output<S> {
  const outcome = check(schema, value)
  if (outcome.ok) return outcome.value
  throw new EtraceError('invalid_input', outcome.problems)
}

async function commandsWhere(test: (command: Command) => boolean): Promise<string[]> {
  const passed = await Promise.all(COMMAND_NAMES.map(async (name) => test(await loadCommand(name))))
  return COMMAND_NAMES.filter((_, at) => passed[at])
}

const toolName = (command: string) => command.replace(' ', '_')
const schemaOf = (input: z.ZodObject) => ({ ...portableSchema(jsonSchema(input)), type: 'object' as const })

async function ownTool([name, advice]: [string, string]): Promise<Tool> {
  const command = await loadCommand(name)
  const readOnly = !writes(command)
  const offered =
    name === 'batch' ? await commandsWhere((other) => other.kind === 'mutation' && other.access === 'agent') : []
  const summary = command.summary.replace(' from a JSON file', '')
  return {
    name: toolName(name),
    description: `${summary}. ${advice}${offered.length > 0 ? ` Commands: ${offered.join(', ')}.` : ''}`,
    inputSchema: schemaOf(readOnly ? command.input : z.strictObject({ ...command.input.shape, ...WriteOptions.shape })),
    readOnly,
  }
}

export async function listTools({ readOnly = false } = {}): Promise<Tool[]> {
  const own = await Promise.all(Object.entries(OWN_TOOLS).map(ownTool))
  const read = 'Run any other command that only reads: lists of records, reviews, the story of a rule, the manual.'
  return [
    ...own.filter((tool) => tool.readOnly),
    {
      name: 'read',
      description: read,
      inputSchema: schemaOf(readInput(await commandsWhere(onlyReads))),
      readOnly: true,
    },
    {
      name: 'read_more',
      description: 'Get the next part of a long result.',
      inputSchema: schemaOf(ReadMore),
      readOnly: true,
    },
    ...own.filter((tool) => !tool.readOnly && !readOnly),
  ]
}

async function runAsAgent(context: Context, name: string, given: Record<string, unknown>): Promise<Execution> {
  const command = await loadCommand(name)
  const args = asMeant(given, { ...command.input.shape, ...WriteOptions.shape })
  refuseIfAny(
    closedFields(command).flatMap((field) => (field in args ? `${field}: is not offered to a tool call` : [])),
  )
  const { dry_run, expect_revision, ...input } = args
  const options = onlyReads(command) ? undefined : parsed(WriteOptions, { dry_run, expect_revision })
  const call = context.fork({
    audience: 'agent',
    dryRun: context.dryRun || !!options?.dry_run,
    expectRevision: options?.expect_revision ?? undefined,
  })
  return execute(command, options ? input : args, call)
}

async function dispatch(context: Context, tool: string, args: unknown, readOnly: boolean): Promise<Execution> {
  if (!isObject(args)) throw new EtraceError('invalid_input', 'input: must be a JSON object')
  if (JSON.stringify(args).length > INPUT_LIMIT) throw new EtraceError('invalid_input', 'input: is over 10 MB')
  if (tool === 'read') {
    const schema = readInput(await commandsWhere(onlyReads))
    const { command, input } = parsed(schema, asMeant(args, schema.shape))
    return runAsAgent(context, command, input ?? {})
  }
  const name = Object.keys(OWN_TOOLS).find((command) => toolName(command) === tool)
  if (name && !(readOnly && writes(await loadCommand(name)))) return runAsAgent(context, name, args)
  const names = (await listTools({ readOnly })).map((offered) => offered.name)
  const cause = name
    ? `${tool} writes, and this server is read-only`
    : `there is no "${tool}"${didYouMean(tool, names)}`
  throw new EtraceError('usage', `tool: ${cause}`, `the tools are ${names.join(', ')}`)
}

/** Never throws: a model is told of its mistake in the same way as a program is on the command line. */
export async function callTool(
  context: Context,
  tool: string,
  args: unknown,
  { readOnly = false } = {},
): Promise<ToolOutcome> {
  try {
    if (tool === 'read_more')
      return { text: JSON.stringify(readPart(parsed(ReadMore, args).cursor)), exitCode: 0, error: null }
    const { result, failure } = await dispatch(context, tool, args ?? {}, readOnly)
    const text = JSON.stringify(paged(failure ? { ...result, failure } : result))
    return { text, exitCode: failure ? 1 : 0, error: failure ?? null }
  } catch (error) {
    const { exitCode, message } = asEtraceError(error)
    return { text: JSON.stringify(paged(errorResult(error))), exitCode, error: message }
  }
}
