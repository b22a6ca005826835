/** A job's log: bounded in size and number, and without the secrets of its environment. */
import { appendFileSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Env } from '../../core/io.ts'

const MOST_LOGS = 100
const MOST_CHARACTERS = 1_000_000
const TAIL_CHARACTERS = 400

export interface JobLog {
  readonly path: string
  /** Takes output as it comes, in pieces of any size. */
  write(text: string): void
  /** A remark of etrace's own. */
  remark(text: string): void
  /** The last of the output. */
  tail(): string
}

function dropOldLogs(folder: string): void {
  const logs = readdirSync(folder).map((name) => ({ name, time: statSync(join(folder, name)).mtimeMs }))
  for (const { name } of logs.sort((a, b) => b.time - a.time).slice(MOST_LOGS - 1)) rmSync(join(folder, name))
}

export function openLog(path: string, env: Env): JobLog {
  mkdirSync(dirname(path), { recursive: true })
  dropOldLogs(dirname(path))
  const secrets = Object.entries(env).flatMap(([name, value = '']) =>
    /KEY|TOKEN|SECRET|PASSW/i.test(name) && value.length >= 8 ? value : [],
  )
  const masked = (text: string) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text)
  const append = (text: string) => appendFileSync(path, masked(text), { mode: 0o600 })
  // Only whole lines are written, so that a secret is never split between two writes.
  let unfinished = ''
  let recent = ''
  let taken = 0
  return {
    path,
    write(text) {
      recent = (recent + text).slice(-20 * TAIL_CHARACTERS)
      if (taken > MOST_CHARACTERS) return
      taken += text.length
      const pending = unfinished + text
      const end = pending.lastIndexOf('\n') + 1
      if (end > 0) append(pending.slice(0, end))
      unfinished = taken > MOST_CHARACTERS ? '[etrace] the rest of the output is left out' : pending.slice(end)
    },
    remark(text) {
      append(`${unfinished && `${unfinished}\n`}[etrace] ${text}\n`)
      unfinished = ''
    },
    tail: () => masked(recent).trim().slice(-TAIL_CHARACTERS),
  }
}
