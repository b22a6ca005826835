/** The environment that an agent program runs in. */
import { accessSync, constants, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { userInfo } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import type { Env } from '../../core/io.ts'
import { homeOf } from '../../store/settings/locate.ts'
import { shellWord } from '../schedulers/launcher.ts'

export const onWindows = () => process.platform === 'win32'

/** What cron gives a job, and a test's clock. Task Scheduler gives all of the user's variables. */
export const schedulerEnvironment = (env: Env): Env =>
  onWindows() ? env : { HOME: env.HOME, ETRACE_NOW: env.ETRACE_NOW, PATH: '/usr/bin:/bin' }

/** Windows spells it `Path`, and a copy of the environment no longer ignores the case. */
const pathKey = (env: Env) => (onWindows() && Object.keys(env).find((name) => /^path$/i.test(name))) || 'PATH'

/** Makes `etrace`, in a folder of its own, start this very program. */
export function writeShim(folder: string, bin: string): void {
  mkdirSync(folder, { recursive: true })
  const text = `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(bin)} "$@"\n`
  writeFileSync(join(folder, 'etrace'), text, { mode: 0o700 })
  if (!onWindows()) return
  // A batch file is read in the console's code page, so the paths reach it as variables.
  writeFileSync(join(folder, 'etrace.cmd'), '@"%ETRACE_NODE%" "%ETRACE_BIN%" %*\r\n')
}

/** Fills in what schedulers leave out and agents need: who the user is, and a PATH with etrace and Node on it. */
export function agentEnvironment(base: Env, shimFolder: string): Env {
  const HOME = homeOf(base)
  const usual = [join(HOME, '.local', 'bin'), '/opt/homebrew/bin', '/usr/local/bin']
  const path = [shimFolder, dirname(process.execPath), base[pathKey(base)] || '/usr/bin:/bin', ...usual]
  return { ...base, HOME, USER: base.USER || base.LOGNAME || userName(), [pathKey(base)]: path.join(delimiter) }
}

/** A container's user may have no name. */
function userName(): string | undefined {
  try {
    return userInfo().username
  } catch {
    return undefined
  }
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

/** Where a PATH has a program. */
export const findProgram = (name: string, env: Env): string | undefined =>
  (env[pathKey(env)] ?? '')
    .split(delimiter)
    .flatMap((folder) => (onWindows() ? ['.exe', '.cmd', '.bat', ''] : ['']).map((end) => resolve(folder, name + end)))
    .find(isProgram)
