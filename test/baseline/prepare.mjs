import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { quote } from 'shell-quote'
import { openFolder } from './folder.mjs'
import { BIN, layout, unrecorded } from './layout.mjs'
import { UsageError } from './usage-error.mjs'

/** A week before the tasks' clocks, so that the starter rules are older than any feedback. */
const BEGUN = '2026-03-02T08:00:00Z'

const gitCommit = () =>
  spawnSync('git', ['describe', '--always', '--dirty'], { cwd: dirname(BIN), encoding: 'utf8' }).stdout?.trim() || null

function workOf({ instruction, job, question }, paths) {
  if (job) return `Run "etrace prompt ${job} --with-context --scheduled --raw", and do what it says.`
  if (!question) return instruction
  return `Read the manual first. The person asks: "${question}"\nWrite your answer to them into ${quote([paths.answer])}, with dates as YYYY-MM-DD.`
}

/** Makes the task's starting folder and an `etrace` that records its calls, and returns the instruction. */
export function prepare(task, dir) {
  if (!existsSync(BIN)) throw new UsageError('etrace is not built; run "npm run build"')
  if (existsSync(dir) && readdirSync(dir).length > 0) throw new UsageError(`${dir} is not empty; name a new folder`)
  const paths = layout(dir)
  mkdirSync(dirname(paths.start), { recursive: true })
  const etrace = unrecorded(dir, task.now)
  etrace(['init', '--dir', paths.folder, '--timezone', 'UTC', '--language', task.language ?? 'en'], '', { now: BEGUN })
  task.setUp(etrace, openFolder(paths.folder))
  cpSync(paths.folder, paths.start, { recursive: true })

  const versions = { etrace: etrace('--version').trim(), commit: gitCommit(), node: process.version }
  writeFileSync(paths.prepared, JSON.stringify({ task: task.name, versions }))
  const recorder = quote([process.execPath, fileURLToPath(new URL('record-call.mjs', import.meta.url)), dir])
  writeFileSync(paths.wrapper, `#!/bin/sh\nexec ${recorder} "$@"\n`, { mode: 0o755 })
  const instruction = [
    `You look after a person's journal with the etrace command. Wherever "etrace" is written, run ${quote([paths.wrapper])}`,
    'Reach the journal only through that command. "etrace docs agents" is its manual. No one is there to answer you.',
    `\n${workOf(task, paths).trim()}`,
  ].join('\n')
  writeFileSync(join(dir, 'instruction.md'), `${instruction}\n`)
  return instruction
}
