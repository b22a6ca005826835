// What a run's `etrace` wrapper starts: the real command, on the run's folder and clock, with the call recorded.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs'
import { openFolder } from './folder.mjs'
import { BIN, fixedEnv, layout } from './layout.mjs'
import { findTask } from './tasks.mjs'

const [dir, ...args] = process.argv.slice(2)
const paths = layout(dir)
const task = findTask(JSON.parse(readFileSync(paths.prepared, 'utf8')).task)

const child = spawn(process.execPath, [BIN, ...args], {
  env: fixedEnv(dir, task.now),
  stdio: ['inherit', 'pipe', 'pipe'],
})
const printed = { stdout: [], stderr: [] }
for (const name of ['stdout', 'stderr']) {
  // The reader may stop early, as `head` does, and the call is still recorded.
  process[name].on('error', () => {})
  child[name].on('data', (chunk) => {
    printed[name].push(chunk)
    process[name].write(chunk)
  })
}
const [code] = await once(child, 'close')
const [stdout, stderr] = [Buffer.concat(printed.stdout), Buffer.concat(printed.stderr)]

const error = code === 0 ? undefined : stderr.toString().trim().slice(0, 2000)
const call = { args, exit: code, stdout_bytes: stdout.length, stderr_bytes: stderr.length, error }
appendFileSync(paths.calls, `${JSON.stringify(call)}\n`)

const previewed = code === 0 && (args.includes('--dry-run') || /"(dry_run": ?true|edit_id")/.test(stdout))
if (task.meanwhile && previewed && !existsSync(paths.edited)) {
  writeFileSync(paths.edited, '')
  task.meanwhile(openFolder(paths.folder))
}
process.exitCode = code ?? 1
