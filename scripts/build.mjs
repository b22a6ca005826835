// Builds dist/etrace.cjs, then runs the everyday commands once, so that its code cache holds what they compile.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { bundle } from './bundle.mjs'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
await bundle()

const scratch = mkdtempSync(join(tmpdir(), 'etrace-build-'))
const env = { PATH: process.env.PATH, HOME: scratch, ETRACE_WARM_CACHE: '1', ETRACE_NOW: '2026-03-15T20:00:00Z' }
writeFileSync(join(scratch, 'empty'), '')
try {
  for (const line of ['init --timezone Europe/Berlin', 'note add A line --pretty']) {
    const { status, stderr } = spawnSync(
      process.execPath,
      [join(process.cwd(), 'dist/etrace.cjs'), ...line.split(' ')],
      { env, cwd: scratch },
    )
    if (status !== 0) throw new Error(`the built command failed at "${line}": ${stderr}`)
  }
} finally {
  rmSync(scratch, { recursive: true })
}
