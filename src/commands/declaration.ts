/** A command is declared once. Its flags, help, JSON Schema, reference page and MCP tool all derive from this. */
import type * as z from 'zod'
import type { TextPolicy } from '../document/guard.ts'
import type { Audience, Journal, Transaction } from '../journal/journal.ts'
import type { Context } from '../services/context.ts'
import type { Terminal } from '../terminal/terminal.ts'
import type { Ui, View } from '../terminal/ui.ts'

type Field<S extends z.ZodObject> = keyof S['shape'] & string

/**
 * Who may call a command. `agent`: anyone, through a batch and the tools too. `shell`: anyone at a command line.
 * `owner`: the person alone, since it records their own words or hands out what is private.
 */
export type Access = 'agent' | 'shell' | 'owner'

interface Declaration<S extends z.ZodObject, R extends object> {
  summary: string
  access: Access
  /**
   * What it reads, where that is not the view of whoever gets its result. `owner` is for work that moves or mends the
   * person's files whole; it must return none of their words.
   */
  audience?: Audience
  /** Fields that fewer callers may give, such as one that names a path of the host. */
  fieldAccess?: Partial<Record<Field<S>, Access>>
  /** A strict object. On the command line each field is a flag, `as_of` being `--as-of`; describe each one. */
  input: S
  /** Further checks that need the folder, such as the preset's dimensions, reported together with those of `input`. */
  against?(folder: Journal): z.ZodType
  /** Fields that bare words fill, in order. A list, or the `freeText` field, comes last and takes all the rest. */
  positionals?: Field<S>[]
  /** A text field whose words are joined, and which may start with a dash. */
  freeText?: Field<S>
  /**
   * A last positional, FILE or `-`. It holds the whole input as JSON (where a bare list is the field `list`), or the
   * text of the field `text`. Fields that a file holds are not flags.
   */
  file?: { json: true; list?: Field<S>; flags?: Field<S>[] } | { text: Field<S> }
  /** Other spellings of flags: one letter for `-e`, or a word. */
  aliases?: Record<string, Field<S>>
  /** Command lines without the leading `etrace`. A test runs each one on the demo journal. */
  examples: string[]
  /** What FILE holds in the examples. */
  exampleFile?: string | object
  /** Fills in what the command line left out, from a person or stdin. No other front end calls it. */
  ask?(input: Partial<z.input<S>>, terminal: Terminal, context: Context): Promise<Partial<z.input<S>>>
  /** Exit 1 with this message, and the result is still printed. */
  failure?(result: R, input: z.output<S>): string | undefined
  /** Plain text to print in any output mode, in place of the result. */
  raw?(result: R, input: z.output<S>): string | undefined
  /** In a terminal, a long view goes through the pager. */
  paged?: boolean
  /** It stores the present day or time, so a terminal in another zone than the journal's is told which. */
  namesItsZone?: boolean
  /** Sees only the result, with its control characters made harmless. */
  view(result: R, ui: Ui): View
}

/** Reads the folder, synchronously and without the lock. It may be run twice if a commit lands meanwhile. */
export interface Query<S extends z.ZodObject = z.ZodObject, R extends object = object> extends Declaration<S, R> {
  kind: 'query'
  run(folder: Journal, input: z.output<S>): R
}

/** One transaction, synchronous so that nothing waits on a network while it holds the lock. */
export interface Mutation<S extends z.ZodObject = z.ZodObject, R extends object = object> extends Declaration<S, R> {
  kind: 'mutation'
  /** Lets the person's own words past the guard. It goes with `access: 'owner'`. */
  personsText?: TextPolicy
  run(tx: Transaction, input: z.output<S>): R
  /** The half that waits (mail, an editor), after the commit. A dry run and a batch leave it out. */
  after?(context: Context, result: R, input: z.output<S>): Promise<R>
}

/** Work that waits, or needs no folder. It reaches the folder only through `context.read` and `context.mutate`. */
export interface Action<S extends z.ZodObject = z.ZodObject, R extends object = object> extends Declaration<S, R> {
  kind: 'action'
  /** Takes `--dry-run` and `--expect-revision`. `context.mutate` honours both; other effects check `context.dryRun`. */
  writes: boolean
  /** Tests `--expect-revision` itself, where it is otherwise tested before `run`. */
  checksOwnRevision?: boolean
  /** Treats a config error as exit 1. */
  diagnostic?: boolean
  run(context: Context, input: z.output<S>): Promise<R> | R
}

export type Command = Query | Mutation | Action

export const query = <S extends z.ZodObject, R extends object>(command: Omit<Query<S, R>, 'kind'>): Query<S, R> => ({
  kind: 'query',
  ...command,
})

export const mutation = <S extends z.ZodObject, R extends object>(
  command: Omit<Mutation<S, R>, 'kind'>,
): Mutation<S, R> => ({ kind: 'mutation', ...command })

export const action = <S extends z.ZodObject, R extends object>(command: Omit<Action<S, R>, 'kind'>): Action<S, R> => ({
  kind: 'action',
  ...command,
})

export const writes = (command: Command): boolean =>
  command.kind === 'mutation' || (command.kind === 'action' && command.writes)

/** One heading of the help, and the commands under it. A module is loaded only when its command is called. */
export interface Section {
  title: string
  /** The help's entry for each first word. A later section may add commands under a word that an earlier one lists. */
  topics: Record<string, { summary: string; example: string }>
  /** Everyday words for the command line, each with the command and flags that it stands for. They are no tools. */
  aliases?: Record<string, string>
  commands: Record<string, () => Promise<{ default: Command }>>
}
