/** trace.toml, with trace.local.toml laid over it. */
import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { EtraceError } from '../../core/errors.ts'
import { isObject } from '../../core/fields.ts'
import type { Env } from '../../core/io.ts'
import type { Settings } from '../../journal/settings.ts'
import { withoutConflicts } from './conflicts.ts'
import { LOCAL_CONFIG_NAME, resolvePath } from './locate.ts'
import { type Table, trustedSettings } from './machine-keys.ts'
import { presetFolder } from './presets.ts'
import { checkSettings } from './schema.ts'
import { readText } from './text-file.ts'
import { parseToml, readToml } from './toml.ts'

export const localFileOf = (file: string) => join(dirname(file), LOCAL_CONFIG_NAME)

/** A password, or a token where the user's name belongs. */
export const URL_WITH_SECRET = /:\/\/[^/@\s:]*:[^@\s]*@|^https?:\/\/[^/@\s]{30,}@/i

/** What must not be in the file that git carries to other machines. */
function misplaced(table: Table, prefix = ''): string[] {
  return Object.entries(table).flatMap(([key, value]) => {
    if (prefix + key === 'agent')
      return `agent: what is run belongs to one machine; move [agent] to ${LOCAL_CONFIG_NAME}`
    if (isObject(value)) return misplaced(value, `${prefix}${key}.`)
    if (typeof value !== 'string' || !URL_WITH_SECRET.test(value)) return []
    return `${prefix}${key}: holds a password, and this file is committed; move the line to ${LOCAL_CONFIG_NAME}`
  })
}

export function overlay(shared: Table, local: Table): Table {
  const merged = Object.entries(local).map(([key, value]) => {
    // A service that is named locally must not inherit another's key or address.
    const replaces = key === 'ai' && isObject(value) && 'provider' in value
    return [key, isObject(value) && isObject(shared[key]) && !replaces ? { ...shared[key], ...value } : value]
  })
  return { ...shared, ...Object.fromEntries(merged) }
}

export function parseSettings(file: string, shared: Table, local: Table, env: Env): Settings {
  const outcome = checkSettings(overlay(shared, local))
  const problems = [...misplaced(shared), ...(outcome.ok ? [] : outcome.problems)]
  if (outcome.ok && outcome.value.outreach === 'note+email' && !outcome.value.credentials.email) {
    problems.push('outreach: "note+email" needs credentials.email, the path of a file with the mail account')
  }
  if (!outcome.ok || problems.length > 0) {
    const files = Object.keys(local).length > 0 ? `${file} or ${LOCAL_CONFIG_NAME} beside it` : file
    throw new EtraceError('config', problems, `edit ${files}, or use "etrace config set KEY VALUE"`)
  }
  const { data_dir, credentials, ai } = outcome.value
  const absolute = (path: string) => resolvePath(path, dirname(file), env)
  return {
    ...outcome.value,
    file,
    localFile: localFileOf(file),
    data_dir: absolute(data_dir),
    credentials: Object.fromEntries(Object.entries(credentials).map(([name, path]) => [name, absolute(path)])),
    ai: { ...ai, ...(ai.key_file && { key_file: absolute(ai.key_file) }) },
  }
}

/** A conflict that git left must not stop the command that mends it. */
function sharedTable(file: string, warn: (message: string) => void): Table {
  const text = readText(file, 'config', 'config')
  const merged = text.includes('<<<<<<<') ? withoutConflicts(text) : undefined
  if (merged !== undefined) warn(`${file} has git's conflict markers, and is read by key; "etrace checkpoint" mends it`)
  return parseToml(merged ?? text, file, 'config')
}

export function loadSettings(file: string, env: Env, warn: (message: string) => void = () => {}): Settings {
  const local = existsSync(localFileOf(file)) ? readToml(localFileOf(file), 'config') : {}
  const settings = parseSettings(file, trustedSettings(file, sharedTable(file, warn), warn), local, env)
  // A preset is read only when it is needed, but a wrong name should not wait for that.
  presetFolder(settings.data_dir, settings.preset)
  return settings
}
