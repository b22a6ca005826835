/** trace.toml between machines: taking out what belongs to one, and checking the rest. */
import { isDeepStrictEqual } from 'node:util'
import { EtraceError } from '../../core/errors.ts'
import { tableOf } from './conflicts.ts'
import { withKey } from './edit-key.ts'
import { CONFIG_NAME } from './locate.ts'
import { MACHINE_KEYS, withoutMachineKeys } from './machine-keys.ts'
import { checkSettings } from './schema.ts'
import { overlay } from './settings.ts'
import { decodeText } from './text-file.ts'
import { parseToml } from './toml.ts'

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

/** Settings that this etrace cannot read would stop every command here, the sync that brings the cure included. */
export function requireSoundSettings(bytes: Buffer | undefined): void {
  const name = `the remote's ${CONFIG_NAME}`
  const hint = 'mend it on the machine that changed it and sync there, or update etrace here'
  if (!bytes) throw new EtraceError('config', `the remote has no ${CONFIG_NAME}`, hint)
  const table = withoutMachineKeys(parseToml(decodeText(bytes, 'config', name, 'config'), name, 'config'))
  const outcome = checkSettings(table)
  if (!outcome.ok)
    throw new EtraceError(
      'config',
      outcome.problems.map((problem) => `${name}: ${problem}`),
      hint,
    )
}
