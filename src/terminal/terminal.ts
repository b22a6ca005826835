/** How a command asks a person. Questions go to stderr, so that stdout holds only the result. */
import { EtraceError } from '../core/errors.ts'
import type { Io } from '../core/io.ts'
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
  /** The person's own words: a line, or all the lines that they paste. */
  askText(question: string): Promise<string>
  /** All of stdin. */
  readAll(): Promise<string>
}

/** Lines that arrive closer together than this were pasted. */
const PASTE_MS = 50

async function askLine(io: Io, prompt: string, { hidden = false, pasted = false }): Promise<string> {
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
      const cancel = () => reject(new EtraceError('usage', 'usage: cancelled; nothing was written'))
      const finish = () => resolve([...lines, reader.line].join('\n').replace(/\n$/, ''))
      reader.once('SIGINT', cancel).once('close', () => (lines.length > 0 ? finish() : cancel()))
      reader.on('line', (line) => {
        if (!pasted) return resolve(line)
        lines.push(line)
        clearTimeout(pause)
        // A paste that ends in the middle of a line waits for Enter.
        pause = setTimeout(() => reader.line === '' && finish(), PASTE_MS)
      })
      reader.setPrompt(prompt)
      reader.prompt()
      muted = hidden
    })
  } finally {
    reader.close()
    if (hidden) io.stderr.write('\n')
  }
}

export function createTerminal(io: Io, ui: Ui): Terminal {
  const prompt = (question: string) => `${ui.render(ui.accent(harmless(question))).trimEnd()} `
  return {
    get interactive() {
      return io.stdin.isTerminal
    },
    ui,
    say: (...lines) => io.stderr.write(ui.render(lines)),
    ask: (question, options = {}) => askLine(io, prompt(question), options),
    askText: (question) => askLine(io, prompt(question), { pasted: true }),
    readAll: () => readTyped(io),
  }
}
