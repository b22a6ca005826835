// npm run bench -- [--only WORDS] [--days 30,3652,36524] [--rounds N] [--against OLD/etrace.cjs] [--no-install]
// Prints each command's time as a multiple of `node -e 0`, and exits 1 if a limit is missed.
// docs/performance.md has the method.
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { commands } from './commands.mjs'
import { writeHistory } from './history.mjs'
import { createMeter } from './measure.mjs'

const TEN_YEARS = 3652
const MOST_MEGABYTES = 300
/** Of a flat command, from ten years to a hundred. */
const MOST_GROWTH = 1.15
/** Against an earlier release. */
const MOST_SLOWDOWN = 1.15
const VAULT_ALLOWANCE = 0.4
/** Each exports `async ({ bin, scratch, history, ratio }) => rows`, a row being `{ name, ratio, limit?, megabytes?, remark? }`. */
const OTHER_SUITES = ['import', 'sync']

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    days: { type: 'string', default: `30,${TEN_YEARS},36524` },
    rounds: { type: 'string', default: '21' },
    against: { type: 'string' },
    'no-install': { type: 'boolean' },
  },
})
const rounds = Number(options.rounds)
const project = fileURLToPath(new URL('../..', import.meta.url))
const scratch = mkdtempSync(join(tmpdir(), 'etrace-bench-'))
const isWanted = (name) => options.only.split(',').some((words) => name.includes(words))

function install() {
  const npm = (args, cwd) => execFileSync('npm', [...args, '--silent'], { cwd, stdio: ['ignore', 'ignore', 'inherit'] })
  npm(['pack', '--pack-destination', scratch], project)
  const tarball = readdirSync(scratch).find((name) => name.endsWith('.tgz'))
  npm(['install', '--global', '--prefix', scratch, '--prefer-offline', '--no-audit', `./${tarball}`], scratch)
  return join(scratch, 'bin/etrace')
}

let missed = 0

function verdict(figure, digits, limit, unit = '') {
  if (figure === undefined) return ''.padEnd(26)
  if (figure > limit) missed++
  const judged = limit === undefined ? '' : `${figure > limit ? 'OVER' : 'within'} ${Number(limit.toFixed(2))}`
  return `${(figure.toFixed(digits) + unit).padStart(11)}  ${judged.padEnd(13)}`
}

function print({ name, ratio, limit, megabytes, mostMegabytes = MOST_MEGABYTES, ofRival, remark = '' }) {
  const cells = [verdict(ratio, 2, limit), verdict(megabytes, 0, mostMegabytes, ' MB')]
  if (options.against) cells.push(verdict(ofRival, 2, MOST_SLOWDOWN, ' of old'))
  console.log(`  ${name.padEnd(44)}${cells.join('')}${remark}`.trimEnd())
}

/** What the same work costs without etrace. */
function yardsticks(root) {
  const append = fileURLToPath(new URL('bare-append.cjs', import.meta.url))
  const ripgrep = { name: 'ripgrep', program: ['rg'], args: ['-i', 'kingfisher', join(root, 'journal')] }
  const hasRipgrep = spawnSync('rg', ['--version']).status === 0
  if (!hasRipgrep) console.log('  ripgrep is not installed, so its row is left out')
  const bare = { name: 'a bare locked append', program: [process.execPath, append], args: [join(scratch, 'bare.md')] }
  const look = {
    name: 'a bare look at every note',
    program: [process.execPath, fileURLToPath(new URL('bare-look.cjs', import.meta.url))],
    args: [join(root, 'journal')],
  }
  return hasRipgrep ? [bare, look, ripgrep] : [bare, look]
}

const history = (days, kind) => writeHistory(mkdtempSync(join(scratch, 'journal-')), days, kind)
const atTenYears = new Map()

function measureHistory(ratio, days, vault) {
  const label = ({ name }) => (vault ? `vault: ${name}` : name)
  const wanted = commands.filter((command) => (!vault || command.inVault) && isWanted(label(command)))
  if (wanted.length === 0) return
  const isLong = days > TEN_YEARS
  const root = history(days, { vault })
  const rival = options.against && !vault && !isLong && { bin: resolve(options.against), root: history(days) }
  console.log(`${days} days${vault ? ' in an adopted vault' : ''}: times node -e 0, and peak memory`)
  for (const { limit, hundred, flat, slow, recent, megabytes, ...command } of wanted) {
    const name = label(command)
    const few = slow || (isLong && !flat) ? Math.min(5, rounds) : rounds
    const measured = ratio({ root, rounds: few, rival: !recent && rival, ...command })
    if (days === TEN_YEARS) atTenYears.set(name, measured.ratio)
    const early = limit && limit + (vault && flat ? VAULT_ALLOWANCE : 0)
    const late = flat ? (atTenYears.get(name) ?? early) * MOST_GROWTH : hundred
    print({ name, ...measured, limit: isLong ? late : early, mostMegabytes: megabytes?.[Number(isLong)] })
  }
  if (!vault) for (const { name, ...run } of yardsticks(root)) print({ name, ...ratio({ root, ...run }) })
  for (const folder of rival ? [root, rival.root] : [root]) rmSync(folder, { recursive: true })
}

try {
  const bin = options['no-install'] ? join(project, 'dist/etrace.cjs') : install()
  const ratio = createMeter(bin, scratch, rounds)
  for (const days of options.days.split(',').map(Number)) {
    measureHistory(ratio, days, false)
    if (days >= TEN_YEARS) measureHistory(ratio, days, true)
  }
  for (const suite of OTHER_SUITES.filter(isWanted)) {
    console.log(suite)
    for (const row of await (await import(`./${suite}.mjs`)).default({ bin, scratch, history, ratio })) print(row)
  }
  console.log(missed > 0 ? `Limits missed: ${missed}` : 'Every limit holds')
  process.exitCode = missed > 0 ? 1 : 0
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
