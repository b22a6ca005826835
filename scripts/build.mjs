// Builds dist/etrace.cjs, then runs the everyday commands once, so that its code cache holds what they compile.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { bundle } from './bundle.mjs'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
await bundle()

/** Each run adds to the cache that the one before it left. */
const EVERYDAY = [
  'init --demo --timezone Europe/Berlin',
  'note add #run --pretty',
  'note show --pretty',
  'note context',
  'batch batch.json',
  'feedback ingest',
  'rules list',
  'g chart',
  'note search walk',
  'review --month',
  'validate',
  'schedule tick',
  '--help',
]
const operations = [{ command: 'note write', input: { date: 'today', block: 'headline', text: 'A day' } }]

const scratch = mkdtempSync(join(tmpdir(), 'etrace-build-'))
const env = { HOME: scratch, ETRACE_WARM_CACHE: '1', ETRACE_NOW: '2026-03-15T05:00:00Z' }
try {
  writeFileSync(join(scratch, 'batch.json'), JSON.stringify({ operations }))
  for (const line of EVERYDAY) {
    const args = [join(process.cwd(), 'dist/etrace.cjs'), ...line.split(' ')]
    const { status, stderr } = spawnSync(process.execPath, args, { env, cwd: scratch })
    if (status !== 0) console.error(`"etrace ${line}" failed while the code cache was filled: ${stderr}`)
  }
} finally {
  rmSync(scratch, { recursive: true })
}
