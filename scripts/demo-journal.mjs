/** The demo journal in a temporary home, with the clock stopped, and the built command to run on it. */
import { execFileSync } from 'node:child_process'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const BIN = fileURLToPath(new URL('../dist/etrace.cjs', import.meta.url))

export function demoJournal() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'etrace-demo-')))
  const root = join(folder, 'demo')
  const base = { PATH: process.env.PATH, HOME: folder, LANG: 'C.UTF-8', ETRACE_NOW: '2026-03-15T20:00:00Z' }
  const run = (args, env) =>
    execFileSync(process.execPath, [BIN, ...args], { cwd: folder, env: { ...base, ...env }, stdio: 'pipe' }).toString()
  run(['init', '--demo', '--dir', root, '--timezone', 'UTC'])
  return {
    folder,
    etrace: (args, env) => run(args, { ETRACE_CONFIG: join(root, 'trace.toml'), ...env }),
    remove: () => rmSync(folder, { recursive: true }),
  }
}
