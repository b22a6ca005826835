/** trace.toml between machines: taking out what belongs to one, and merging the rest. */
import { isDeepStrictEqual } from 'node:util'
import { parse } from 'smol-toml'
import { EtraceError } from '../../core/errors.ts'
import { isObject } from '../../core/fields.ts'
import { check } from '../../core/problems.ts'
import { mapSides, mergeText, type Sides } from '../../features/merge/text.ts'
import { withKey } from './edit-key.ts'
import { CONFIG_NAME } from './locate.ts'
import { MACHINE_KEYS, type Table, withoutMachineKeys } from './machine-keys.ts'
import { SettingsFile } from './schema.ts'
import { overlay } from './settings.ts'
import { decodeText } from './text-file.ts'
import { parseToml } from './toml.ts'

/** As plain data, so that two tables compare by their values alone. */
function tableOf(text: string): Table | undefined {
  try {
    return JSON.parse(JSON.stringify(parse(text)))
  } catch {
    return undefined
  }
}

/** The two files with the same effect as before, and the keys that moved. */
export function moveMachineKeys(sharedText: string, localText: string) {
  const [sharedTable, localTable] = [tableOf(sharedText) ?? {}, tableOf(localText) ?? {}]
  const effective = overlay(sharedTable, localTable)
  const moved = { shared: sharedText, local: localText, keys: [] as string[] }
  if (sharedTable.data_dir !== '.') moved.shared = withKey(moved.shared, 'data_dir', '.')
  for (const key of MACHINE_KEYS.filter((name) => name in sharedTable)) {
    moved.shared = withKey(moved.shared, key, undefined)
    if (key === 'outreach' && effective[key] === 'note') continue
    if (!isDeepStrictEqual(effective[key], localTable[key])) moved.local = withKey(moved.local, key, effective[key])
    moved.keys.push(key)
  }
  return moved
}

/** Where both machines set one key differently, the remote's value stays, and `overruled` says so. */
export function mergeSettings(texts: Sides<string>): { text: string; overruled: boolean } {
  let overruled = false
  const merge = ({ base, ours, theirs }: Sides<unknown>): unknown => {
    if (isDeepStrictEqual(base, theirs)) return ours
    if (isDeepStrictEqual(base, ours) || isDeepStrictEqual(ours, theirs)) return theirs
    overruled ||= !isObject(ours) || !isObject(theirs)
    if (!isObject(ours) || !isObject(theirs)) return theirs
    const at = (key: string) => mapSides({ base, ours, theirs }, (side) => (isObject(side) ? side[key] : undefined))
    const entries = Object.keys({ ...theirs, ...ours }).map((key) => [key, merge(at(key))])
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
  }
  const tables = mapSides(texts, (text) => tableOf(text) ?? {})
  const meant = merge(tables) as Table
  // By lines the comments of both sides are kept, so that is tried first.
  const byLines = mergeText(texts, {
    eol: texts.ours.includes('\r\n') ? '\r\n' : '\n',
    dayStartsAt: '00:00',
    eachLine: true,
  })
  if (isDeepStrictEqual(tableOf(byLines.text), meant)) return { text: byLines.text, overruled }
  const differing = Object.keys({ ...tables.theirs, ...meant }).filter(
    (key) => !isDeepStrictEqual(meant[key], tables.theirs[key]),
  )
  return { text: differing.reduce((text, key) => withKey(text, key, meant[key]), texts.theirs), overruled }
}

/** Settings that this etrace cannot read would stop every command here, the sync that brings the cure included. */
export function requireSoundSettings(bytes: Buffer | undefined): void {
  const name = `the remote's ${CONFIG_NAME}`
  const hint = 'mend it on the machine that changed it and sync there, or update etrace here'
  if (!bytes) throw new EtraceError('config', `the remote has no ${CONFIG_NAME}`, hint)
  const table = withoutMachineKeys(parseToml(decodeText(bytes, 'config', name, 'config'), name, 'config'))
  const outcome = check(SettingsFile, table, { root: 'config', settings: true })
  if (!outcome.ok)
    throw new EtraceError(
      'config',
      outcome.problems.map((problem) => `${name}: ${problem}`),
      hint,
    )
}
