/** Which trace.toml a call uses. */
import { existsSync, readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { EtraceError } from '../../core/errors.ts'
import type { Env } from '../../core/io.ts'

export const CONFIG_NAME = 'trace.toml'
export const LOCAL_CONFIG_NAME = 'trace.local.toml'

export const homeOf = (env: Env): string => env.HOME || homedir()
export const defaultFolder = (env: Env): string => join(homeOf(env), 'existence-trace-data')

/** The file that names the journal to use from any folder. */
export const defaultPointer = (env: Env): string =>
  join(env.XDG_CONFIG_HOME || join(homeOf(env), '.config'), 'etrace', 'default-journal')

export const chosenFolder = (env: Env): string | undefined =>
  (existsSync(defaultPointer(env)) && readFileSync(defaultPointer(env), 'utf8').trim()) || undefined

/** While the chosen journal is away, as on a drive that is not plugged in, no other takes its lines. */
function defaultConfig(env: Env): string | undefined {
  const chosen = chosenFolder(env)
  const file = join(chosen ?? defaultFolder(env), CONFIG_NAME)
  if (existsSync(file)) return file
  if (!chosen) return undefined
  const hint = `run "etrace init PATH --default" for the journal to use, or delete ${defaultPointer(env)}`
  throw new EtraceError('config', `config: the default journal, ${chosen}, is not there`, hint)
}

/** Expands `~`, and anchors a relative path at `base`. Symbolic links are left alone. */
export const resolvePath = (path: string, base: string, env: Env): string =>
  resolve(base, /^~(\/|$)/.test(path) ? homeOf(env) + path.slice(1) : path)

/** In this folder or the nearest above. Anyone may put one into /tmp, so another user's does not count from below. */
function nearestConfig(cwd: string): string | undefined {
  let folder = cwd
  while (!existsSync(join(folder, CONFIG_NAME))) {
    if (folder === dirname(folder)) return undefined
    folder = dirname(folder)
  }
  const file = join(folder, CONFIG_NAME)
  const { uid } = statSync(file)
  if (folder === cwd || [process.getuid?.() ?? uid, 0].includes(uid)) return file
  throw new EtraceError('config', `config: ${file} belongs to another user`, 'name the journal to use with --config')
}

/** A file that was asked for by name must exist, or a slip of the hand would write into another journal. */
export function locateConfig(flag: string | undefined, cwd: string, env: Env): string | undefined {
  const named = flag ?? (env.ETRACE_CONFIG || undefined)
  if (named === undefined) return nearestConfig(cwd) ?? defaultConfig(env)
  const path = resolvePath(named, cwd, env)
  const found = [join(path, CONFIG_NAME), path].find(existsSync)
  if (found) return found
  const source = flag === undefined ? 'ETRACE_CONFIG' : '--config'
  throw new EtraceError(
    'config',
    `config: ${source} names ${path}, which does not exist`,
    'correct it, or run "etrace init"',
  )
}

export const noConfig = () =>
  new EtraceError(
    'config',
    'config: no trace.toml in $ETRACE_CONFIG, this folder, those above it or ~/existence-trace-data',
    'run "etrace init" to start a journal, or "etrace import PATH" to bring one in',
  )
