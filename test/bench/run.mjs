// npm run bench -- [--only WORDS] [--days 30,3652,36524] [--rounds N] [--no-install]
// Prints each command's time as a multiple of `node -e 0`. docs/performance.md has the method.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { commands } from './commands.mjs'
import { writeHistory } from './history.mjs'
import { createMeter } from './measure.mjs'

const TEN_YEARS = 3652
/** Each exports `async ({ bin, scratch, history, ratio }) => rows`, a row being `{ name, ratio, limit?, megabytes?, remark? }`. */
const OTHER_SUITES = ['import', 'sync']

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    days: { type: 'string', default: `30,${TEN_YEARS},36524` },
    rounds: { type: 'string', default: '21' },
    'no-install': { type: 'boolean' },
  },
})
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

function print({ name, ratio, limit, megabytes, remark }) {
  const verdict = limit === undefined ? '' : `${ratio > limit ? 'OVER' : 'within'} ${limit}`
  const memory = megabytes === undefined ? '' : `${megabytes.toFixed(0)} MB`
  const cells = [
    name.padEnd(44),
    (ratio?.toFixed(2) ?? '').padStart(7),
    verdict.padEnd(10),
    memory.padStart(7),
    remark ?? '',
  ]
  console.log(`  ${cells.join('  ').trimEnd()}`)
}

try {
  const bin = options['no-install'] ? join(project, 'dist/etrace.cjs') : install()
  const rounds = Number(options.rounds)
  const ratio = createMeter(bin, scratch, rounds)
  const history = (days) => writeHistory(mkdtempSync(join(scratch, 'journal-')), days)
  const atTenYears = new Map()
  for (const days of commands('').some(({ name }) => isWanted(name)) ? options.days.split(',').map(Number) : []) {
    const root = history(days)
    console.log(`${days} days of history: times node -e 0, limit, peak memory`)
    for (const { name, limit, flat, slow, ...command } of commands(root).filter(({ name }) => isWanted(name))) {
      const measured = ratio({
        root,
        rounds: slow || (days > TEN_YEARS && !flat) ? Math.min(5, rounds) : rounds,
        ...command,
      })
      if (days === TEN_YEARS) atTenYears.set(name, measured.ratio)
      const growth = days > TEN_YEARS && atTenYears.has(name) && measured.ratio / atTenYears.get(name)
      const remark = growth ? `${growth.toFixed(2)} times ten years${flat && growth > 1.3 ? ', OVER 1.3' : ''}` : ''
      print({ name, ...measured, limit: days <= TEN_YEARS ? limit : undefined, remark })
    }
    rmSync(root, { recursive: true })
  }
  for (const suite of OTHER_SUITES.filter(isWanted)) {
    const file = new URL(`${suite}.mjs`, import.meta.url)
    if (!existsSync(file)) continue
    console.log(suite)
    for (const row of await (await import(file)).default({ bin, scratch, history, ratio })) print(row)
  }
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
