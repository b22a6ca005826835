/** What code below the catalogue is handed, so that it can run other commands without importing them. */
import type * as z from 'zod'
import type { Journal, Transaction } from '../journal/journal.ts'
import type { JsonSchema } from './agent/schema.ts'

export interface Execution {
  result: Record<string, unknown>
  /** Why the command counts as failed, though it has a result. */
  failure?: string
  /** Plain text to print in place of the result. */
  raw?: string
}

export interface Description {
  summary: string
  input: z.ZodObject
  examples: string[]
  exampleFile?: string | object
  /** Whether its FILE holds the whole input as JSON. */
  takesJson: boolean
  inBatch: boolean
}

export interface Operation {
  command: string
  input?: Record<string, unknown>
}

export interface Batch {
  commands: string[]
  /** Makes the revision cover the notes of the days that the operations name. */
  coverNotes(folder: Journal): void
  run(tx: Transaction): object[]
  /** For each step, whether it writes nothing. */
  onlyReads: boolean[]
  /** The stored results of the steps that wrote, with the others run again. */
  replay(folder: Journal, stored: object[]): object[]
}

export interface Tool {
  name: string
  description: string
  inputSchema: JsonSchema & { type: 'object' }
  readOnly: boolean
}

export interface ToolOutcome {
  /** One JSON object: the result, a part of a long one, or the error. */
  text: string
  exitCode: 0 | 1 | 2
  error: string | null
}

/** A mutation as one step of the caller's transaction. */
export type Step = (tx: Transaction, input: object) => object

export interface Engine<Context> {
  commandNames: string[]
  call(context: Context, name: string, input: object): Promise<Execution>
  describe(name: string): Promise<Description>
  loadStep(name: string): Promise<Step>
  loadBatch(operations: Operation[]): Promise<Batch>
  listTools(): Promise<Tool[]>
  callTool(context: Context, tool: string, input: unknown): Promise<ToolOutcome>
  /** Only the command line has streams to serve on. */
  serveMcp?(context: Context, readOnly: boolean): Promise<void>
}
