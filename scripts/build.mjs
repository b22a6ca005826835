// Builds dist/etrace.cjs, then runs the everyday commands once, so that its code cache holds what they compile.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { bundle } from './bundle.mjs'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
await bundle()

const date = 'today'
const estimate = { provenance: 'model_inference', source: 'a line', confidence: 'low' }
const levels = { rhythm: 1, learning: 1, boundaries: 1, action: 1, reflection: 1, connection: 1 }
const operations = [
  { command: 'pad add', input: { points: [{ date: '2026-03-15', slot: 'evening', P: 3, A: 3, D: 3, ...estimate }] } },
  { command: 'xp score', input: { date, levels, ordinary: 1 } },
  { command: 'g predict', input: { date, items: [{ code: 'B1', value: 5, ...estimate }] } },
  { command: 'note write', input: { date, block: 'headline', text: 'A day' } },
]

/**
 * Each run adds to the cache that the one before it left. Every call pays to read it, so commands that take long anyway
 * are left out. None may be one that `holdsHistory`: V8 would refuse a cache made under its flag.
 */
const EVERYDAY = [
  ['--help'],
  ['note add #run'],
  ['note write today narrative -', 'A line'],
  ['note show --pretty'],
  ['note show 2026-03-16'],
  ['note context'],
  ['note search walk'],
  ...operations.slice(0, 3).map(({ command, input }) => [`${command} -`, input]),
  ['pad log 4'],
  ['g chart'],
  ['rules list'],
  ['feedback ingest'],
  ['batch -', { operations }],
  ['schedule tick'],
  ['schedule tick'],
]

const scratch = mkdtempSync(join(tmpdir(), 'etrace-build-'))
const env = { PATH: process.env.PATH, HOME: scratch, ETRACE_NOW: '2026-03-15T05:00:00Z' }

function run(line, given, more) {
  const input = typeof given === 'object' ? JSON.stringify(given) : given
  const args = [join(process.cwd(), 'dist/etrace.cjs'), ...line.split(' ')]
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env: { ...env, ...more },
    cwd: scratch,
    input,
  })
  if (status !== 0) console.error(`"etrace ${line}" failed while the code cache was filled: ${stderr}`)
  return stdout
}

try {
  const { root } = JSON.parse(run('init --demo --timezone Europe/Berlin', '', { ETRACE_CODE_CACHE: 'keep' }))
  // In a vault, every note has front matter.
  writeFileSync(join(root, 'journal/2026-03-16.md'), '---\ntags: [daily]\nweight: 70.5\n---\nA line #sleep:7h\n')
  for (const [line, input] of EVERYDAY) run(line, input, { ETRACE_CODE_CACHE: 'extend' })
} finally {
  rmSync(scratch, { recursive: true })
}
