/** How a command asks a person. Questions go to stderr, so that stdout holds only the result. */
import { EtraceError } from '../domain/errors.ts'
import { readInput } from './input-file.ts'
import type { Io } from './io.ts'
import { harmless } from './text.ts'
import type { Ui } from './ui.ts'

export interface Terminal {
  /** Whether there is a person to ask. */
  readonly interactive: boolean
  readonly ui: Ui
  say(...lines: string[]): void
  /** One line from the person. Ctrl-C and Ctrl-D cancel the command. */
  ask(question: string, options?: { hidden?: boolean }): Promise<string>
  /** All of stdin. */
  readAll(): Promise<string>
}

async function askLine(io: Io, prompt: string, hidden: boolean): Promise<string> {
  const [{ createInterface }, { Writable }] = await Promise.all([import('node:readline'), import('node:stream')])
  let muted = false
  const output = new Writable({
    write(chunk: Buffer, _encoding, done) {
      if (!muted) io.stderr.write(chunk.toString())
      done()
    },
  })
  const reader = createInterface({
    input: io.stdin.stream(),
    output: Object.assign(output, { columns: io.stderr.columns }),
    terminal: true,
  })
  try {
    return await new Promise((resolve, reject) => {
      reader.once('close', () => reject(new EtraceError('usage', 'usage: cancelled; nothing was written')))
      reader.question(prompt, resolve)
      muted = hidden
    })
  } finally {
    reader.close()
    if (hidden) io.stderr.write('\n')
  }
}

export const createTerminal = (io: Io, ui: Ui): Terminal => ({
  interactive: io.stdin.isTerminal,
  ui,
  say: (...lines) => io.stderr.write(ui.render(lines)),
  ask: (question, options) => askLine(io, `${ui.render(ui.accent(harmless(question))).trimEnd()} `, !!options?.hidden),
  readAll: () => readInput('-', io),
})
