/** Readies a folder for other machines, ahead of a sync's commit. The lock is held. */
import { basename, dirname } from 'node:path'
import { EtraceError } from '../../core/errors.ts'
import { followLinks } from '../../store/disk.ts'
import { LOG_ATTRIBUTES } from '../../store/layout.ts'
import { enrolMachine, thisMachine } from '../../store/machine.ts'
import { withKey } from '../../store/settings/edit-key.ts'
import { moveMachineKeys } from '../../store/settings/sharing.ts'
import type { Context } from '../context.ts'

const ATTRIBUTES = `# With this, a plain "git pull" keeps the records of both sides, and leaves no conflict markers.
*.jsonl merge=union -text
`

export function requireSettingsInFolder({ settings }: Context): void {
  if (
    basename(settings.file) === 'trace.toml' &&
    followLinks(dirname(settings.file)) === followLinks(settings.data_dir)
  )
    return
  const hint = `move ${settings.file} to ${settings.data_dir}/trace.toml, with data_dir = "."`
  throw new EtraceError(
    'config',
    'sync: the other machines need the settings, which are not in the journal folder',
    hint,
  )
}

export function prepareSharing(context: Context, { jobsHere }: { jobsHere: boolean }): void {
  const root = context.settings.data_dir
  const { name, shared } = thisMachine(root)
  context.mutate((tx) => {
    if (!tx.readFile(LOG_ATTRIBUTES)) tx.writeFile(LOG_ATTRIBUTES, ATTRIBUTES)
    let text = String(tx.readFile('trace.toml'))
    // Once a folder is shared, such a key may have come with a pull, and must never be moved to where it counts.
    if (!shared) {
      const moved = moveMachineKeys(text, String(tx.readFile('trace.local.toml') ?? ''))
      text = moved.shared
      if (moved.keys.length > 0) {
        tx.writeFile('trace.local.toml', moved.local)
        tx.warn(`moved from trace.toml to trace.local.toml, which stays on this machine: ${moved.keys.join(', ')}`)
      }
    }
    if (jobsHere || (!shared && tx.settings.jobs_machine === undefined)) text = withKey(text, 'jobs_machine', name)
    tx.writeFile('trace.toml', text)
  })
  if (!context.dryRun) enrolMachine(root)
}
