/** The process: the only place that knows the real argv, streams and exit code. */
import { fstatSync, readSync, writeSync } from 'node:fs'
import type { Output } from './core/io.ts'
import { main } from './front/cli/main.ts'
import { sleep, unless } from './store/disk.ts'
import { takeProcess } from './store/process.ts'

/** Node's own stream objects take milliseconds to make, so they are left unmade for pipes and files. */
const isTerminal = (fd: number, stream: () => { isTTY?: boolean }) =>
  !!unless(['EBADF'], () => fstatSync(fd).isCharacterDevice() && stream().isTTY)

function output(fd: number, stream: () => NodeJS.WriteStream): Output {
  const terminal = isTerminal(fd, stream)
  return {
    isTerminal: terminal,
    columns: terminal ? stream().columns : undefined,
    rows: terminal ? stream().rows : undefined,
    write(text) {
      if (terminal) return void stream().write(text)
      // A reader that has gone, as `head` does, is no failure of the command.
      unless(['EPIPE'], () => {
        for (let bytes = Buffer.from(text); bytes.length > 0; ) {
          const written = unless(['EAGAIN'], () => writeSync(fd, bytes)) ?? 0
          if (written === 0) sleep(1)
          bytes = bytes.subarray(written)
        }
      })
    },
  }
}

function* stdinChunks(): Generator<Buffer> {
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536)
    const length = unless(['EAGAIN'], () => unless(['EOF', 'EBADF'], () => readSync(0, chunk)) ?? 0)
    if (length === 0) return
    if (length === undefined) sleep(2)
    else yield Buffer.from(chunk.subarray(0, length))
  }
}

takeProcess()
main({
  argv: process.argv.slice(2),
  // A copy, since the clock sets TZ in the real one.
  env: { ...process.env },
  cwd: unless(['ENOENT'], () => process.cwd()) ?? '/',
  stdin: {
    get isTerminal() {
      return isTerminal(0, () => process.stdin)
    },
    stream: () => process.stdin,
    chunks: stdinChunks,
  },
  stdout: output(1, () => process.stdout),
  stderr: output(2, () => process.stderr),
}).then((code) => {
  process.exitCode = code
  // Once nothing is left to do, this spares the milliseconds in which V8 collects and Node frees its heap. On Windows it can crash.
  if (process.platform === 'win32') return
  if (process.getActiveResourcesInfo().length === 0) process.exit()
  process.once('beforeExit', () => process.exit())
})
