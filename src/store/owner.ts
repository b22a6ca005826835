/** Who holds a lock, and whether that process still lives. */
import { readFileSync, readlinkSync } from 'node:fs'
import { hostname } from 'node:os'
import { systemCode } from '../core/errors.ts'

function fromProc(read: () => string): string {
  if (process.platform === 'darwin' || process.platform === 'win32') return ''
  try {
    return read().trim()
  } catch {
    return ''
  }
}

function processState(pid: number): { state?: string; start?: string } {
  const stat = fromProc(() => readFileSync(`/proc/${pid}/stat`, 'latin1'))
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  return { state: fields[0], start: fields[19] }
}

/** When a process began, for systems without `/proc`. It takes another program, so it is asked only in a conflict. */
function startedAt(pid: number): number | undefined {
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  const script = `(Get-Process -Id ${pid}).StartTime.ToUniversalTime().ToString('s')`
  const { stdout } =
    process.platform === 'win32'
      ? spawnSync('powershell', ['-NoProfile', '-NonInteractive', '-Command', script], { windowsHide: true })
      : spawnSync('/bin/ps', ['-o', 'lstart=', '-p', String(pid)], { env: { LC_ALL: 'C', TZ: 'UTC' } })
  const time = String(stdout ?? '').trim()
  return (time && Date.parse(process.platform === 'win32' ? `${time}Z` : `${time} UTC`)) || undefined
}

/** Start times are given to the second, and most locks are gone sooner than one can be asked for. */
const SLACK_MS = 2000
let lastAsked: { text: string; started: number | undefined } | undefined

/** A process that began after the lock was made has only inherited its owner's pid. */
function stateByStart(text: string, pid: number, madeAt: number): 'alive' | 'dead' | 'unknown' {
  if (!(Date.now() - madeAt > SLACK_MS)) return 'unknown'
  if (lastAsked?.text !== text) lastAsked = { text, started: startedAt(pid) }
  if (lastAsked.started === undefined) return 'unknown'
  return lastAsked.started > madeAt + SLACK_MS ? 'dead' : 'alive'
}

const whereThisRuns = () => ({
  host: encodeURIComponent(hostname()),
  boot: fromProc(() => readFileSync('/proc/sys/kernel/random/boot_id', 'latin1')),
  ns: fromProc(() => readlinkSync('/proc/self/ns/pid')),
})

/** The first line is the Python etrace's. The second tells this process from any other with its pid. */
export function ownerText(): string {
  const { host, boot, ns } = whereThisRuns()
  const start = processState(process.pid).start ?? ''
  return `pid=${process.pid} at=${Date.now() / 1000}\nhost=${host} boot=${boot} ns=${ns} start=${start}\n`
}

/** What tells a process from any other that ever had its pid; undefined where the system does not say. */
export function processMark(pid: number): string | undefined {
  const { boot, ns } = whereThisRuns()
  const { start } = processState(pid)
  return start ? `${boot} ${ns} ${start}` : startedAt(pid)?.toString()
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0)
  } catch (error) {
    if (systemCode(error) === 'ESRCH') return false
  }
  return processState(pid).state !== 'Z'
}

export function ownerState(text: string): 'alive' | 'dead' | 'unknown' {
  const owner = new Map([...text.matchAll(/(\w+)=(\S+)/g)].map(([, key, value]) => [key, value]))
  const differs = (key: string, ours?: string) => owner.has(key) && !!ours && owner.get(key) !== ours
  const pid = Number(owner.get('pid'))
  const { host, boot, ns } = whereThisRuns()
  if (!Number.isInteger(pid) || pid <= 0 || differs('host', host)) return 'unknown'
  if (differs('boot', boot)) return 'dead'
  if (differs('ns', ns)) return 'unknown'
  if (!isRunning(pid) || differs('start', processState(pid).start)) return 'dead'
  if (!processState(process.pid).start) return stateByStart(text, pid, Number(owner.get('at')) * 1000)
  // Without a start time, the pid may since have gone to another program.
  return owner.has('start') ? 'alive' : 'unknown'
}
