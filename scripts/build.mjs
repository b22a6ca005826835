// Builds dist/. The everyday commands are run on the demo, to learn what code they use and to fill the code cache.
import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { bundle } from './bundle.mjs'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))

const date = 'today'
const estimate = { provenance: 'model_inference', source: 'a line', confidence: 'low' }
const levels = { rhythm: 1, learning: 1, boundaries: 1, action: 1, reflection: 1, connection: 1 }
const operations = [
  { command: 'pad add', input: { points: [{ date: '2026-03-15', slot: 'evening', P: 3, A: 3, D: 3, ...estimate }] } },
  { command: 'xp score', input: { date, levels, ordinary: 1 } },
  { command: 'g predict', input: { date, items: [{ code: 'B1', value: 5, ...estimate }] } },
  { command: 'note write', input: { date, block: 'headline', text: 'A day' } },
]

/** Each adds to the size of the package, so those that take long anyway are left out. */
const EVERYDAY = [
  ['--help'],
  ['note add #run'],
  ['note write today narrative -', 'A line'],
  ['note show --pretty'],
  ['note context'],
  ['note search walk'],
  ['recall When did I walk?'],
  ['review 2026'],
  ['track show sleep'],
  ['note list'],
  ['findings'],
  ...operations.slice(0, 3).map(({ command, input }) => [`${command} -`, input]),
  ['pad log 4'],
  ['g chart'],
  ['rules list'],
  ['feedback ingest'],
  ['audit weekly'],
  ['g report'],
  ['batch -', { operations }],
  ['schedule tick'],
  ['schedule tick'],
]

/** These are run again among notes of the person's own, with front matter. */
const IN_A_VAULT = EVERYDAY.filter(([line]) => /^(?:note (?:add|show|context)|pad )/.test(line))

function rehearse(policy) {
  const home = mkdtempSync(join(tmpdir(), 'etrace-build-'))
  function run(line, given, ETRACE_CODE_CACHE) {
    const input = typeof given === 'object' ? JSON.stringify(given) : given
    const env = { PATH: process.env.PATH, HOME: home, ETRACE_NOW: '2026-03-15T05:00:00Z', ETRACE_CODE_CACHE }
    const args = [join(process.cwd(), 'dist/etrace.cjs'), ...line.split(' ')]
    const ran = spawnSync(process.execPath, args, { env, cwd: home, input, encoding: 'utf8', maxBuffer: 2 ** 26 })
    if (ran.status !== 0) console.error(`"etrace ${line}" failed in the build: ${ran.stderr.replace(/^#.*\n/gm, '')}`)
    return ran
  }
  try {
    const { root } = JSON.parse(run('init --demo --timezone Europe/Berlin', '', 'keep').stdout)
    const [note, below] = [join(root, 'journal/2026-03-14.md'), '<!-- trace:ai:pad -->']
    writeFileSync(note, readFileSync(note, 'utf8').replace(below, `Some feedback.\n\n${below}`))
    const inDemo = EVERYDAY.map(([line, input]) => run(line, input, policy).stderr)
    mkdirSync(join(home, 'vault/Daily'), { recursive: true })
    for (const day of [13, 14, 15])
      writeFileSync(
        join(home, `vault/Daily/2026-03-${day}.md`),
        `---\ntags: [daily]\nweight: 70.${day}\nmood: ${day - 10}\n---\nA line #sleep:7h\n\n- Another line #private\n`,
      )
    run('init --dir vault --timezone Europe/Berlin', '', 'keep')
    return [
      ...inDemo,
      ...IN_A_VAULT.map(([line, input]) => run(`${line} --config vault/trace.toml`, input, policy).stderr),
    ]
  } finally {
    rmSync(home, { recursive: true })
  }
}

await bundle(rehearse)
