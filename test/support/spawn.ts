import { spawn } from 'node:child_process'
import { BIN } from './journal.ts'

/** Runs the built command. `preload` is a file for node's `--require`. */
export function spawnEtrace(args, { env, stdin = '', preload, cwd } = {}) {
  const child = spawn(process.execPath, [...(preload ? ['--require', preload] : []), BIN, ...args], { env, cwd })
  const [out, err] = [[], []]
  child.stdout.on('data', (chunk) => out.push(chunk))
  child.stderr.on('data', (chunk) => err.push(chunk))
  child.stdin.on('error', () => {}).end(typeof stdin === 'string' ? stdin : JSON.stringify(stdin))
  return new Promise((resolve) =>
    child.on('close', (code, signal) => {
      const [stdout, stderr] = [out, err].map((chunks) => Buffer.concat(chunks).toString())
      resolve({ code, signal, stdout, stderr, json: stdout.startsWith('{') ? JSON.parse(stdout) : undefined })
    }),
  )
}
