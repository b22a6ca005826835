/** The settings key by key, as `etrace config` shows and changes them. */
import { basename, dirname } from 'node:path'
import { parse } from 'smol-toml'
import { EtraceError } from '../../core/errors.ts'
import { isObject } from '../../core/fields.ts'
import type { Env } from '../../core/io.ts'
import { didYouMean } from '../../core/suggest.ts'
import { readIfAny } from '../disk.ts'
import { thisMachine } from '../machine.ts'
import { withKey } from './edit-key.ts'
import { MACHINE_KEYS, type Table, trustedSettings } from './machine-keys.ts'
import { presetFolder } from './presets.ts'
import { SETTING_NAMES } from './schema.ts'
import { loadSettings, localFileOf, parseSettings, URL_WITH_SECRET } from './settings.ts'
import { parseToml, readToml } from './toml.ts'

const tableAt = (path: string): Table => (readIfAny(path) ? readToml(path, 'config') : {})

const valueAt = (table: unknown, key: string): unknown =>
  key
    .split('.')
    .reduce((inner, name) => (isObject(inner) && Object.hasOwn(inner, name) ? inner[name] : undefined), table)

function withoutSecret(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutSecret)
  return typeof value === 'string' && URL_WITH_SECRET.test(value) ? value.replace(/:\/\/.*@/, '://***@') : value
}

const keysOf = (value: unknown, key: string): string[] =>
  isObject(value) ? Object.keys(value).flatMap((name) => keysOf(value[name], `${key}.${name}`)) : [key]

/** Each key's value in force, or null, and the file that gives it, or null for a default. */
export function listSettings(file: string, env: Env) {
  const settings: Table = { ...loadSettings(file, env) }
  const sources = [
    { path: localFileOf(file), table: tableAt(localFileOf(file)) },
    { path: file, table: trustedSettings(file, tableAt(file), () => {}) },
  ]
  const keys = SETTING_NAMES.flatMap((name) => keysOf(settings[name], name))
  return keys.map((key) => ({
    key,
    value: withoutSecret(valueAt(settings, key)) ?? null,
    file: sources.find(({ table }) => valueAt(table, key) !== undefined)?.path ?? null,
  }))
}

/** What a typed value may stand for: `true`, `90` or `["a"]` as TOML reads them, else text, else a list of one word. */
function meaningsOf(typed: string): unknown[] {
  try {
    const { value, ...more } = parse(`value = ${typed}`)
    return value instanceof Date || Object.keys(more).length > 0 ? [typed] : [value, typed]
  } catch {
    return /^[^\s[,]+$/.test(typed) ? [typed, [typed]] : [typed]
  }
}

/** The local file if it gives the key now, or if the key belongs to one machine and the other file cannot have it. */
function fileFor(file: string, key: string, typed = ''): string {
  const [top = ''] = key.split('.')
  const [shared, local] = [tableAt(file), tableAt(localFileOf(file))]
  const isNewHere = valueAt(local, top) !== undefined || !(top in shared) || thisMachine(dirname(file)).shared
  const isLocal =
    valueAt(local, key) !== undefined || URL_WITH_SECRET.test(typed) || (MACHINE_KEYS.includes(top) && isNewHere)
  return isLocal ? localFileOf(file) : file
}

/**
 * The file's new text with one key set, or with no value removed. Settings that were faulty may stay so, since this is
 * how they are mended, one key at a time.
 */
export function changeSetting(file: string, env: Env, change: { key: string; value?: string; local?: boolean }) {
  const { key, value: typed } = change
  const names: string[] = SETTING_NAMES
  const [top = ''] = key.split('.')
  const path = change.local ? localFileOf(file) : fileFor(file, key, typed)
  if (!names.includes(top) && (typed !== undefined || !(top in tableAt(path))))
    throw new EtraceError(
      'invalid_input',
      `key: there is no "${key}"${didYouMean(top, names)}`,
      '"etrace config" lists the keys',
    )

  const before = readIfAny(path)?.toString() ?? ''
  const problemsWith = (text: string): string[] => {
    const [shared = {}, local = {}] = [file, localFileOf(file)].map((each) =>
      each === path ? parseToml(text, basename(path), 'config') : tableAt(each),
    )
    try {
      const { data_dir, preset } = parseSettings(
        file,
        trustedSettings(file, shared, () => {}),
        local,
        env,
      )
      presetFolder(data_dir, preset)
      return []
    } catch (error) {
      if (error instanceof EtraceError) return error.problems
      throw error
    }
  }
  const old = problemsWith(before)
  const tries = (typed === undefined ? [undefined] : meaningsOf(typed)).map((value) => {
    const text = withKey(before, key, value)
    const isItsFault = (problem: string) =>
      old.length === 0 || problem.startsWith(`${key}:`) || (problem.startsWith(`${top}`) && !old.includes(problem))
    return { value, text, problems: problemsWith(text).filter(isItsFault) }
  })
  const sound = tries.find(({ problems }) => problems.length === 0)
  if (!sound) throw new EtraceError('invalid_input', tries[0]?.problems ?? [], 'nothing was changed')
  return { path, before, text: sound.text, value: withoutSecret(sound.value) ?? null }
}
