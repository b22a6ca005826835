/** The keys that say what is run, or where a secret is sent. In a shared journal they count only in trace.local.toml. */
import { dirname, join } from 'node:path'
import { EtraceError } from '../../core/errors.ts'
import { readIfEver } from '../disk.ts'
import { STATE } from '../layout.ts'
import { isShared } from '../machine.ts'
import { CONFIG_NAME, LOCAL_CONFIG_NAME } from './locate.ts'

export type Table = Record<string, unknown>

/** `outreach` is among them because mail needs credentials, which not every machine has. */
export const MACHINE_KEYS = ['git_remote', 'outreach', 'credentials', 'agent', 'ai']

export function withoutMachineKeys(table: Table): Table {
  const kept = Object.entries(table).filter(([key]) => !MACHINE_KEYS.includes(key))
  return { ...Object.fromEntries(kept), data_dir: '.' }
}

/** Git overwrites an ignored file when a pull brings one of that name. Its index is then the only sign of that. */
function requireUntracked(root: string, shared: boolean): void {
  const index = readIfEver(join(root, '.git', 'index'))
  // An entry's name follows its length, which tells it from the end of a longer path.
  const entry = (path: string) => `${String.fromCharCode(path.length)}${path}\0`
  const guarded = [`${STATE}/machine.json`, ...(shared ? [LOCAL_CONFIG_NAME] : [])]
  const tracked = guarded.find((path) => index?.includes(entry(path)))
  if (!tracked) return
  const problem = `config: git tracks ${tracked}, so a pull may have written it`
  throw new EtraceError('config', problem, `check what it holds, then run "git rm --cached ${tracked}" in ${root}`)
}

/** What counts of trace.toml. */
export function trustedSettings(file: string, table: Table, warn: (message: string) => void): Table {
  const shared = isShared(dirname(file))
  requireUntracked(dirname(file), shared)
  if (!shared) return table
  const ignored = MACHINE_KEYS.filter((key) => key in table && table[key] !== 'note')
  if (ignored.length > 0)
    warn(
      `${CONFIG_NAME} is shared between machines, so it cannot set ${ignored.join(', ')}; move that to ${LOCAL_CONFIG_NAME}`,
    )
  return withoutMachineKeys(table)
}
