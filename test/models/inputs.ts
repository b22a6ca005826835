import { loadCommand } from '../../src/engine/catalogue.ts'
import { engine } from '../../src/engine/engine.ts'
import { execute } from '../../src/engine/execute.ts'
import { Context } from '../../src/services/context.ts'

export const DAY = '2026-03-15'
export const NOTE = `journal/${DAY}.md`
export const CODES = ['B1', 'B2', 'B3', 'B4', 'E1', 'E2', 'E3', 'E4']
export const WEIGHTS = [0.28, 0.18, 0.36, 0.18, 0.22, 0.14, 0.36, 0.28]

const evidence = { provenance: 'model_inference', source: 'a line in the note', confidence: 'medium' }

export const estimate = (slot, P, A, D, more = {}) => ({ date: DAY, slot, P, A, D, ...evidence, ...more })
export const relayed = (slot, P, A?, D?, more = {}) => ({
  date: DAY,
  slot,
  P,
  A,
  D,
  provenance: 'self_report',
  ...more,
})
export const padAdd = (j, ...points) => j.ok(['pad', 'add', '-'], { stdin: points })
export const readings = async (j) => (await j.ok(['pad', 'list'])).readings

export const item = (code, value, more = {}) => ({ code, value, ...evidence, ...more })
export const allItems = (values) => CODES.map((code, at) => item(code, values[at]))
export const predict = (j, date, items, options = {}) =>
  j.ok(['g', 'predict', '-'], { stdin: { date, items }, ...options })
export const gDays = async (j) => (await j.ok(['g', 'list'])).days

export const dayAfter = (day, count) => new Date(Date.parse(day) + count * 86_400_000).toISOString().slice(0, 10)
export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('')

/** The fields that a refused call names. It must have written nothing. */
export async function refused(j, args, stdin?) {
  const before = JSON.stringify(j.snapshot())
  const { code, json } = await j.run(args, { stdin })
  if (code !== 2 || JSON.stringify(j.snapshot()) !== before) throw new Error(`exit ${code}, or the folder changed`)
  return json.error.problems.map((problem) => problem.split(': ')[0])
}

/** Types into the table row that starts with `name`. */
export function fillRow(j, name, cells, path = NOTE) {
  const text = j.read(path)
  const tables = /(<!-- trace:user:(?:pad|g)-self -->[^<]*)/g
  const row = new RegExp(`^(\\| ${name}[^|\\n]*)\\|.*$`, 'm')
  j.write(
    path,
    text.replace(tables, (table) => table.replace(row, `$1| ${cells} |`)),
  )
}

export const contextOf = (j, options = {}) =>
  new Context({ env: j.env(), cwd: j.root }, engine, { audience: 'owner', ...options })

/** Runs a command as an agent's front end does. */
export const asAgent = async (j, name, input) =>
  (await execute(await loadCommand(name), input, contextOf(j, { audience: 'agent' }))).result
