// Measures whether an agent can do etrace's tasks. docs/baseline.md describes the method.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { quote } from 'shell-quote'
import { runAgent } from './agent.mjs'
import { check } from './check.mjs'
import { prepare } from './prepare.mjs'
import { report } from './report.mjs'
import { findTask, TASKS } from './tasks.mjs'
import { UsageError } from './usage-error.mjs'

const USAGE = `npm run baseline -- --agent 'COMMAND' [--model NAME] [--runs N] [--task TASK]... [--out DIR] [--timeout SECONDS]
npm run baseline -- --scripted solution|nothing|trap [--task TASK]... [--out DIR]
npm run baseline -- --prepare TASK DIR
npm run baseline -- --check TASK DIR [--model NAME]
npm run baseline -- --report DIR...
npm run baseline -- --list`

const SCRIPTS = ['solution', 'nothing', 'trap']
const text = { type: 'string' }
const options = {
  ...{ agent: text, scripted: text, prepare: text, check: text, model: text, out: text },
  ...{ runs: { ...text, default: '1' }, timeout: { ...text, default: '900' }, task: { ...text, multiple: true } },
  ...{ report: { type: 'boolean' }, list: { type: 'boolean' } },
}

/** npm runs scripts from the package's root, and says where the person was. */
const pathOf = (typed) => resolve(process.env.INIT_CWD ?? '.', typed)

function wholeNumber(name, typed) {
  if (!/^[1-9]\d{0,5}$/.test(typed)) throw new UsageError(`--${name} must be a whole number from 1, got "${typed}"`)
  return Number(typed)
}

async function runAll({ agent, scripted, model, runs, timeout, task, out }) {
  if (scripted && !SCRIPTS.includes(scripted)) throw new UsageError(`--scripted must be one of ${SCRIPTS.join(', ')}`)
  const command = agent ?? quote([process.execPath, fileURLToPath(new URL('scripted.mjs', import.meta.url)), scripted])
  const [tasks, rounds, seconds] = [
    task?.map(findTask) ?? TASKS,
    wholeNumber('runs', runs),
    wholeNumber('timeout', timeout),
  ]
  const root = out ? pathOf(out) : mkdtempSync(join(tmpdir(), 'etrace-baseline-'))
  mkdirSync(root, { recursive: true })
  console.error(`Every run is kept in ${root}`)
  const records = []
  for (const task of tasks.flatMap((task) => Array(rounds).fill(task))) {
    // A task's name would give its trap away, so the agent's folder has only a number.
    const dir = join(root, `run-${String(records.length + 1).padStart(3, '0')}`)
    const ending = await runAgent(command, dir, task, prepare(task, dir), seconds)
    records.push(
      check(task, dir, { model: scripted ? `script: ${scripted}` : model, scripted: Boolean(scripted), agent: ending }),
    )
    console.error(`${task.name}: ${records.at(-1).failure_class ?? 'passed'}`)
  }
  return records
}

/** A run's own folder, or one that holds runs. A run that was prepared but not checked is an error, never left out. */
function recordsIn(dir) {
  const isRun = (path) => existsSync(join(path, '.baseline'))
  const inside = () => (existsSync(dir) ? readdirSync(dir).map((name) => join(dir, name)) : [])
  const runs = isRun(dir) ? [dir] : inside().filter(isRun)
  if (runs.length === 0) throw new UsageError(`${dir} holds no run`)
  return runs.map((run) => {
    if (!existsSync(join(run, 'record.json'))) throw new UsageError(`${run} was not checked; run --check on it first`)
    return JSON.parse(readFileSync(join(run, 'record.json'), 'utf8'))
  })
}

async function main() {
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  const dirs = positionals.map(pathOf)
  const modes = ['agent', 'scripted', 'prepare', 'check', 'report', 'list'].filter((mode) => values[mode])
  const wanted = values.prepare || values.check ? 1 : values.report ? Math.max(1, dirs.length) : 0
  if (modes.length !== 1 || dirs.length !== wanted) throw new UsageError(`use one of\n${USAGE}`)
  if (values.list)
    return console.log(TASKS.map(({ name, heldOut }) => (heldOut ? `${name}\theld out` : name)).join('\n'))
  if (values.prepare) return console.log(prepare(findTask(values.prepare), dirs[0]))
  const records = values.report
    ? dirs.flatMap(recordsIn)
    : values.check
      ? [check(findTask(values.check), dirs[0], { model: values.model })]
      : await runAll(values)
  console.log(report(records))
  process.exitCode = records.every(({ verdict }) => verdict === 'passed') ? 0 : 1
}

await main().catch((error) => {
  if (!(error instanceof UsageError || error.code?.startsWith('ERR_PARSE_ARGS'))) throw error
  console.error(`error: ${error.message}`)
  process.exitCode = 2
})
