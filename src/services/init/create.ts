/** Makes a journal folder, in one transaction. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { EtraceError } from '../../core/errors.ts'
import { addStarterRules } from '../../features/rules/rules.ts'
import type { Journal, Transaction } from '../../journal/journal.ts'
import type { Language, Settings } from '../../journal/settings.ts'
import { ensureNote } from '../../journal/write.ts'
import { makeDirectory } from '../../store/disk.ts'
import { GITIGNORE, SUBFOLDERS } from '../../store/layout.ts'
import { claimAsFirstMachine } from '../../store/machine.ts'
import { CONFIG_NAME, defaultFolder, LOCAL_CONFIG_NAME, resolvePath } from '../../store/settings/locate.ts'
import { presetFolder } from '../../store/settings/presets.ts'
import { parseSettings } from '../../store/settings/settings.ts'
import { machineZone } from '../../store/settings/zone.ts'
import type { Context } from '../context.ts'

export interface NewJournal {
  dir?: string
  preset?: string
  language?: Language
  timezone?: string
  note_path?: string
  /** Further keys of trace.toml. */
  settings?: Partial<Settings>
}

const PREFACE = `# The settings of this journal; "etrace docs read configuration" explains every key.
# What belongs to one machine goes in ${LOCAL_CONFIG_NAME}, which is never committed.
`

/** A vault may have folders of the same names as ours, so there only our own files count. */
function refuseIfTaken(folder: Journal, isVault: boolean): void {
  const names = folder.listFiles('')
  const data = folder.listFiles('data').filter((name) => !/^\.(etrace\.lock|tmp-)/.test(name))
  const ours = data.filter((name) => name === 'rules.json' || name.endsWith('.jsonl')).map((name) => `data/${name}`)
  const folders = SUBFOLDERS.filter((name) => (name === 'data' ? data.length > 0 : names.includes(`${name}/`)))
  const taken = [
    ...names.filter((name) => name === CONFIG_NAME),
    ...(isVault ? ours : folders.map((name) => `${name}/`)),
  ]
  if (taken.length === 0) return
  const hint = names.includes(CONFIG_NAME)
    ? 'it is a journal already; choose another --dir for a new one'
    : 'no daily notes were found there; choose another --dir, or give --note-path to say where they go'
  throw new EtraceError('conflict', `dir: ${folder.root} already has ${taken.join(', ')}`, hint)
}

function copyPreset(tx: Transaction): void {
  const { preset } = tx.settings
  if (tx.listFiles(`presets/${preset}`).length > 0) return
  const source = presetFolder(tx.root, preset)
  for (const name of readdirSync(source)) tx.writeFile(`presets/${preset}/${name}`, readFileSync(join(source, name)))
}

/** From here on, `context` works on the new journal. `fill` adds to it in the same transaction. */
export function createJournal(context: Context, wanted: NewJournal, fill?: (tx: Transaction) => void) {
  const { env, cwd } = context
  const root = wanted.dir === undefined ? defaultFolder(env) : resolvePath(wanted.dir, cwd, env)
  const table = {
    timezone: wanted.timezone ?? machineZone(env),
    data_dir: '.',
    preset: wanted.preset ?? 'default',
    language: wanted.language ?? 'en',
    outreach: 'note',
    ...(wanted.note_path && { note_path: wanted.note_path }),
    ...wanted.settings,
  }
  const amongNotes = table.note_path !== undefined
  const config = join(root, CONFIG_NAME)
  context.useSettings(parseSettings(config, table, {}, env))
  presetFolder(root, table.preset)
  const refuse = (folder: Journal) => refuseIfTaken(folder, amongNotes)
  // Taking the lock makes a folder, so a refusal comes before it as well as under it.
  context.read(refuse)
  const made = context.mutate((tx) => {
    refuse(tx)
    if (!amongNotes && tx.listFiles('').some((name) => name !== 'data/' && !name.startsWith('.')))
      tx.warn(`${root} holds other files, and "etrace checkpoint" will commit them too`)
    tx.writeFile(CONFIG_NAME, `${PREFACE}${stringify(table).trimEnd()}\n`)
    if (!tx.readFile('.gitignore')) tx.writeFile('.gitignore', GITIGNORE)
    copyPreset(tx)
    fill?.(tx)
    const rules_version = addStarterRules(tx)
    if (!table.sidecar) ensureNote(tx, tx.clock.today)
    return { rules_version, note: tx.absolute(tx.notePath(tx.clock.today)) }
  }, fill && 'inserts')
  if (!context.dryRun) claimAsFirstMachine(root)
  if (!context.dryRun && !amongNotes) for (const name of SUBFOLDERS) makeDirectory(join(root, name))
  return { root, config, preset: table.preset, ...made, timezone: table.timezone, language: table.language }
}
