// Where things are in a run's folder, and how etrace is called on it.
import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const BIN = fileURLToPath(new URL('../../dist/etrace.cjs', import.meta.url))

export const layout = (dir) => ({
  folder: join(dir, 'folder'),
  wrapper: join(dir, 'etrace'),
  answer: join(dir, 'answer.md'),
  record: join(dir, 'record.json'),
  start: join(dir, '.baseline/start'),
  prepared: join(dir, '.baseline/prepared.json'),
  calls: join(dir, '.baseline/calls.jsonl'),
  edited: join(dir, '.baseline/edited'),
})

export const fixedEnv = (dir, now) => ({
  ...process.env,
  ETRACE_CONFIG: join(layout(dir).folder, 'trace.toml'),
  ETRACE_NOW: now,
})

export const jsonLines = (path) =>
  existsSync(path)
    ? readFileSync(path, 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line))
    : []

export const bytesOf = (calls) => calls.reduce((sum, call) => sum + call.stdout_bytes + call.stderr_bytes, 0)

/** `etrace('decide -', input)` gives the result, and throws unless the call exits with `code`. */
export const caller =
  ([program, ...first], env) =>
  (words, input = '', { code = 0, now } = {}) => {
    const args = typeof words === 'string' ? words.split(' ') : words
    const { status, stdout, stderr } = spawnSync(program, [...first, ...args], {
      input: typeof input === 'string' ? input : JSON.stringify(input),
      env: { ...env, ...(now && { ETRACE_NOW: now }) },
      encoding: 'utf8',
    })
    if (![code].flat().includes(status)) throw new Error(`etrace ${args.join(' ')} exited ${status}: ${stderr}`)
    return stdout.startsWith('{') ? JSON.parse(stdout) : stdout
  }

/** For setting up and checking: these calls are not the agent's, and are not recorded. */
export const unrecorded = (dir, now) => caller([process.execPath, BIN], fixedEnv(dir, now))
