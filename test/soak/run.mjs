// npm run soak -- [--kills 1000] [--seed N]
// Kills concurrent writers at random moments, fails their disk and spoils their cache, while an editor saves the note.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { killAtEveryStep } from './every-step.mjs'
import { audit } from './ledger.mjs'
import { WRITERS } from './writers.mjs'

const { values } = parseArgs({
  options: { kills: { type: 'string', default: '1000' }, seed: { type: 'string', default: '1' } },
})
const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const scratch = mkdtempSync(join(tmpdir(), 'etrace-soak-'))
const [root, cache, oldCache] = ['journal', 'journal/.etrace/cache', 'old-cache'].map((path) => join(scratch, path))
const totals = {
  rounds: 0,
  kills: 0,
  leftPending: 0,
  diskFaults: 0,
  spoiledCaches: 0,
  writes: 0,
  stored: 0,
  saves: 0,
  savedOver: 0,
}

let state = Number(values.seed) * 7919 + 1
function pick(choices) {
  state = (state * 48271) % 2147483647
  return Array.isArray(choices) ? choices[state % choices.length] : state % choices
}

async function etrace([args, input], now, { fault, killAfter } = {}) {
  const env = {
    PATH: process.env.PATH,
    HOME: scratch,
    ETRACE_NOW: now,
    ETRACE_CONFIG: join(root, 'trace.toml'),
    FAULT: fault,
  }
  const preload = fault ? ['--require', here('../support/faults.cjs')] : []
  const child = spawn(process.execPath, [...preload, here('../../dist/etrace.cjs'), ...args], { env })
  child.stdin.on('error', () => {}).end(typeof input === 'object' ? JSON.stringify(input) : input)
  const timer = killAfter && setTimeout(() => child.kill('SIGKILL'), killAfter)
  const [stdout, stderr, [code, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  clearTimeout(timer)
  return { code, signal, stderr, json: code === null ? undefined : JSON.parse(stdout) }
}

async function unaided(call, now) {
  const { code, stderr, json } = await etrace(call, now)
  assert.equal(code, 0, `${call[0].join(' ')} did not work unaided: ${stderr} ${JSON.stringify(json)}`)
  return json
}

function spoilCache() {
  if (!existsSync(cache)) return
  totals.spoiledCaches += 1
  const damage = pick(['stale', 'cut short', 'garbage'])
  if (damage === 'stale')
    return existsSync(oldCache)
      ? cpSync(oldCache, cache, { recursive: true })
      : cpSync(cache, oldCache, { recursive: true })
  for (const path of readdirSync(cache).map((name) => join(cache, name))) {
    const bytes = readFileSync(path)
    writeFileSync(
      path,
      damage === 'garbage'
        ? bytes.map((byte) => (pick(50) === 0 ? pick(256) : byte))
        : bytes.subarray(0, pick(bytes.length + 1)),
    )
  }
}

/** A timed kill mostly lands in start-up, so the others are aimed at a random one of the writer's changes to the disk. */
function fate(patience) {
  const choice = pick(10)
  if (choice < 4) return { fault: `${1 + pick(32)}:kill` }
  if (choice < 6) return { killAfter: 30 + pick(patience) }
  return choice < 7 ? { fault: `${1 + pick(32)}:${pick(['ENOSPC:always', 'EIO'])}` } : {}
}

async function write(day, patience) {
  const [kind, token, plan, started] = [pick(Object.keys(WRITERS)), `[w${totals.writes++}]`, fate(patience), Date.now()]
  const { code, signal, json, stderr } = await etrace(WRITERS[kind].call(token, day), day.now, plan)
  const hadFault = plan.fault && !plan.fault.endsWith('kill')
  assert(code === 0 || signal || (hadFault && code === 1), `${kind} failed by itself: ${stderr}`)
  totals.kills += Number(signal === 'SIGKILL')
  totals.diskFaults += Number(code === 1)
  return { kind, token, started, acknowledged: code === 0 || json?.error?.code === 'commit_pending' }
}

async function round(day, patience) {
  if (pick(4) === 0) spoilCache()
  const editor = spawn(process.execPath, [
    here('editor.mjs'),
    join(root, 'journal', `${day.date}.md`),
    `e${totals.rounds++}`,
  ])
  const printed = text(editor.stdout)
  const writes = await Promise.all(Array.from({ length: 4 }, () => write(day, patience)))
  totals.leftPending += Number(existsSync(join(root, '.etrace/pending.json')))
  await unaided([['note', 'show']], day.now)
  editor.stdin.end()
  const saves = (await printed)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
  // Another process may have finished a write that was killed, so it counts as running until the round ends.
  day.writes.push(...writes.map((written) => ({ ...written, ended: Date.now() })))
  day.saves.push(...saves)
  return audit(root, day.date, day.writes, day.saves)
}

/** Each day has a fresh note, which keeps notes the size of real ones. */
async function liveDay(number) {
  const now = new Date(Date.UTC(2026, 0, 1 + number, 20)).toISOString()
  const day = { now, date: now.slice(0, 10), scratch, writes: [], saves: [] }
  await unaided([['feedback', 'add', `A wish on day ${number}`]], now)
  day.feedbackId = (await unaided([['feedback', 'list', '--from', day.date]], now)).feedback[0].id
  let [tally, patience] = [{}, 300]
  for (let rounds = 0; rounds < 10 && totals.kills < Number(values.kills); rounds++) {
    const started = Date.now()
    tally = await round(day, patience)
    patience = Math.ceil((Date.now() - started) * 0.6)
  }
  await unaided([['validate']], now)
  totals.stored += tally.stored
  totals.savedOver += tally.savedOver
  totals.saves += day.saves.length
}

try {
  totals.takeBackKills = await killAtEveryStep(root, etrace, unaided)
  await unaided([['init', '--dir', root, '--timezone', 'UTC']], '2026-01-01T00:00:00Z')
  for (let day = 0; totals.kills < Number(values.kills); day++) await liveDay(day)
  console.log('Nothing was lost, doubled or half written:', totals)
  rmSync(scratch, { recursive: true })
} catch (error) {
  console.error(`The folder is kept in ${root}`, totals)
  throw error
}
