/** macOS keeps background jobs out of some folders that it lets Terminal into, so only launchd itself can try a job. */
import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import type { Env } from '../../core/io.ts'
import { followLinks, readIfAny } from '../../store/disk.ts'

const GUARDED = ['Documents', 'Desktop', 'Downloads', 'Library/Mobile Documents', 'Library/CloudStorage']

/** The guarded folder that a path is in, if any. */
export function guardedFolder(path: string, home: string): string | undefined {
  const real = `${followLinks(path)}/`.toLowerCase()
  const folders = [home, followLinks(home)].flatMap((base) => GUARDED.map((name) => join(base, name)))
  return [...folders, '/Volumes'].find((folder) => real.startsWith(`${folder.toLowerCase()}/`))
}

export const howToGrant = (node: string): string =>
  `add ${followLinks(node)} and /bin/sh (for cron, /usr/sbin/cron too) under System Settings, Privacy & Security, Full Disk Access`

const POLL_MS = 250

/** Runs a command once as a launchd job, and resolves to what it printed. `jobEnv` is all that the job is given. */
export async function runUnderLaunchd(command: string[], jobEnv: Env, env: Env, signal: AbortSignal) {
  const { build } = await import('plist')
  const folder = mkdtempSync(join(env.TMPDIR || '/tmp', 'etrace-check-'))
  const [label, domain] = [`local.${basename(folder)}`, `gui/${process.getuid?.()}`]
  const [plist, out, err] = [join(folder, 'job.plist'), join(folder, 'out'), join(folder, 'err')]
  const launchctl = (...words: string[]) => promisify(execFile)('launchctl', words, { env })
  const job = {
    ...{ Label: label, RunAtLoad: true, StandardOutPath: out, StandardErrorPath: err },
    ProgramArguments: ['/bin/sh', '-c', 'exec "$@"', 'sh', ...command],
    EnvironmentVariables: JSON.parse(JSON.stringify(jobEnv)),
  }
  const printed = () => ({ stdout: `${readIfAny(out) ?? ''}`, stderr: `${readIfAny(err) ?? ''}` })
  try {
    writeFileSync(plist, build(job))
    await launchctl('bootstrap', domain, plist)
    do await sleep(POLL_MS, undefined, { signal })
    while (!(printed().stdout || printed().stderr) || /"PID"/.test((await launchctl('list', label)).stdout))
    return printed()
  } finally {
    await launchctl('bootout', `${domain}/${label}`).catch(() => {})
    rmSync(folder, { recursive: true, force: true })
  }
}
