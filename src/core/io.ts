import type { Readable } from 'node:stream'

export type Env = Record<string, string | undefined>

export interface Output {
  isTerminal: boolean
  columns?: number
  rows?: number
  write(text: string): void
}

/** All that a call knows of its process. */
export interface Io {
  argv: string[]
  env: Env
  cwd: string
  stdin: {
    isTerminal: boolean
    /** For a conversation. */
    stream(): Readable
    /** For reading to the end. */
    chunks(): Iterable<Buffer>
  }
  stdout: Output
  stderr: Output
}
