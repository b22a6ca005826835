/** How a command asks a person. Questions go to stderr, so that stdout holds only the result. */
import { EtraceError } from '../core/errors.ts'
import type { Io } from '../core/io.ts'
import { once } from '../core/once.ts'
import { readTyped } from './input-file.ts'
import { harmless } from './text.ts'
import type { Ui } from './ui.ts'

export interface Terminal {
  /** Whether there is a person to ask. */
  readonly interactive: boolean
  readonly ui: Ui
  say(...lines: string[]): void
  /** One line from the person. Ctrl-C and Ctrl-D cancel the command. */
  ask(question: string, options?: { hidden?: boolean }): Promise<string>
  /** The person's own words: a line, or all the lines that they paste. `initial` is there to be edited. */
  askText(question: string, initial?: string): Promise<string>
  /** All of stdin. */
  readAll(): Promise<string>
}

/** Lines that arrive closer together than this were pasted. */
const PASTE_MS = 50

/** Ctrl-C or Ctrl-D at a question. */
export class Cancelled extends EtraceError {
  /** `typed` is what stood on the line. */
  constructor(readonly typed = '') {
    super('usage', 'usage: cancelled; nothing was written')
  }
}

/** `ahead` holds the keys that came with the last answer. A quick typist is a question or two further on. */
async function askLine(
  io: Io,
  prompt: string,
  ahead: string[],
  { hidden = false, pasted = false, initial = '' },
): Promise<string> {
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
      const lines: string[] = []
      let pause: NodeJS.Timeout | undefined
      const typed = () => [...lines, reader.line].join('\n').replace(/\n$/, '')
      const cancel = () => reject(new Cancelled(hidden ? '' : typed()))
      const finish = () => resolve(pasted ? typed() : (lines[0] ?? ''))
      reader.once('SIGINT', cancel).once('close', () => (lines.length > 0 ? finish() : cancel()))
      reader.on('line', (line) => {
        lines.push(line)
        if (!pasted && lines.length > 1 && !hidden) ahead.push(`${line}\n`)
        if (!pasted) return finish()
        clearTimeout(pause)
        // A paste that ends in the middle of a line waits for Enter.
        pause = setTimeout(() => reader.line === '' && finish(), PASTE_MS)
      })
      reader.setPrompt(prompt)
      reader.prompt()
      muted = hidden
      const early = initial + (ahead.shift() ?? '')
      if (early) reader.write(early)
    })
  } catch (error) {
    if (!hidden) io.stderr.write('\n')
    throw error
  } finally {
    if (reader.line && !hidden && !pasted) ahead.push(reader.line)
    reader.close()
    if (hidden) io.stderr.write('\n')
  }
}

export function createTerminal(io: Io, makeUi: () => Ui): Terminal {
  // Most calls ask nothing, and need not load the colours.
  const ui = once(makeUi)
  const prompt = (question: string) =>
    `${ui()
      .render(ui().accent(harmless(question)))
      .trimEnd()} `
  const ahead: string[] = []
  return {
    get interactive() {
      return io.stdin.isTerminal
    },
    get ui() {
      return ui()
    },
    say: (...lines) => io.stderr.write(ui().render(lines)),
    ask: (question, options = {}) => askLine(io, prompt(question), ahead, options),
    askText: (question, initial) => askLine(io, prompt(question), ahead, { pasted: true, initial }),
    readAll: () => readTyped(io),
  }
}
