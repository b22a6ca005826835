/** `init --from`: clones a journal that lives on another machine. */
import { chmodSync, existsSync, renameSync, rmSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { type Git, openGit, withoutSecrets } from '../../adapters/git/git.ts'
import { knownBranches, REMOTE, requireAddress } from '../../adapters/git/remote.ts'
import { trackedFiles, untrack } from '../../adapters/git/repository.ts'
import { hasFile } from '../../adapters/git/trees.ts'
import { EtraceError, refuseIfAny } from '../../core/errors.ts'
import { activeRules } from '../../features/rules/rules.ts'
import { followLinks, makeDirectory, namesIn, readIfAny, replaceFile, statIfAny, uniqueName } from '../../store/disk.ts'
import { enrolMachine, settleMachine, thisMachine } from '../../store/machine.ts'
import { withKey } from '../../store/settings/edit-key.ts'
import { CONFIG_NAME, defaultFolder, LOCAL_CONFIG_NAME, resolvePath } from '../../store/settings/locate.ts'
import { loadSettings } from '../../store/settings/settings.ts'
import { requireSoundSettings } from '../../store/settings/sharing.ts'
import type { Context } from '../context.ts'
import type { NewJournal } from '../init/create.ts'
import { journalBranch } from './branch.ts'
import { isAlwaysPrivate } from './private-files.ts'

type Join = NewJournal & { from: string; demo?: boolean }

/** A bare repository's HEAD may name a branch that nobody pushed, or one that holds no journal. */
async function settleBranch(git: Git): Promise<boolean> {
  const branches = await knownBranches(git, REMOTE)
  const branch = await journalBranch(git, { remote: REMOTE, branches, ours: '' })
  const tip = branches.get(branch)
  if (!tip) return false
  await git.run(['symbolic-ref', 'HEAD', `refs/heads/${branch}`])
  await git.run(['update-ref', '-m', 'clone: by etrace', 'HEAD', tip])
  return true
}

async function cloneInto(context: Context, address: string, draft: string): Promise<void> {
  const options = [
    '--progress',
    '--no-checkout',
    '--no-hardlinks',
    '--origin',
    REMOTE,
    '--config',
    'core.symlinks=false',
  ]
  context.progress('Fetching')
  await openGit(dirname(draft), context.env)
    .run(['clone', ...options, address, draft], { network: true })
    .catch((error: EtraceError) => {
      const hint = 'check the address, and that git reaches it without asking for a password'
      throw new EtraceError(error.code, error.problems, error.hint ?? hint)
    })
  chmodSync(join(draft, '.git'), 0o700)
  const git = openGit(draft, context.env)
  if (!(await settleBranch(git)) || !(await hasFile(git, 'HEAD', CONFIG_NAME))) {
    const problem = `from: ${withoutSecrets(address)} holds no journal`
    throw new EtraceError(
      'not_found',
      problem,
      'run "etrace checkpoint --sync" on the machine that has it, and try again',
    )
  }
  await git.run(['read-tree', 'HEAD'])
  await untrack(git, (await trackedFiles(git)).filter(isAlwaysPrivate))
  await git.run(['checkout-index', '--all', '--index'])
  requireSoundSettings(readIfAny(join(draft, CONFIG_NAME)))
  replaceFile(join(draft, LOCAL_CONFIG_NAME), withKey('', 'git_remote', address))
  enrolMachine(draft, true)
}

/** The settings come with the journal, so a flag that sets one would be ignored. */
function refuseSettings({ preset = 'default', language = 'en', timezone, note_path, demo }: Join): void {
  const given = { preset: preset !== 'default', language: language !== 'en', timezone, note_path, demo }
  const problems = Object.entries(given).flatMap(([name, value]) =>
    value ? `${name}: cannot be given with --from` : [],
  )
  refuseIfAny(problems, 'a journal that you join has its settings already')
}

export async function joinJournal(context: Context, wanted: Join) {
  refuseSettings(wanted)
  const { from, dir } = wanted
  const { env, cwd } = context
  const root = dir === undefined ? defaultFolder(env) : resolvePath(dir, cwd, env)
  requireAddress('from', from)
  if (statIfAny(root)?.isDirectory() === false || namesIn(root).length > 0)
    throw new EtraceError('conflict', `dir: ${root} is not an empty folder`, 'choose another --dir')
  // Later syncs start from the journal's folder, where a relative path would lead elsewhere.
  const address = existsSync(resolvePath(from, cwd, env)) || !from.includes(':') ? resolvePath(from, cwd, env) : from
  const config = join(root, CONFIG_NAME)
  const place = { root, config, joined: { from: withoutSecrets(address), machine: null as string | null } }
  if (context.dryRun) return place

  // The journal appears whole or not at all.
  const target = followLinks(root)
  const draft = join(dirname(target), `.tmp-${basename(target)}-${uniqueName()}`)
  makeDirectory(draft)
  try {
    await cloneInto(context, address, draft)
    chmodSync(draft, 0o700)
    if (!statIfAny(target)) renameSync(draft, target)
    // An empty folder that is there may be a mount point, or somebody's working directory.
    else for (const name of namesIn(draft)) renameSync(join(draft, name), join(target, name))
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
  settleMachine(root, context.warn)
  context.useSettings(loadSettings(config, env, context.warn))
  const { preset, timezone, language } = context.settings
  const rules_version = context.read((folder) => activeRules(folder).version)
  return {
    ...place,
    preset,
    rules_version,
    timezone,
    language,
    joined: { ...place.joined, machine: thisMachine(root).name },
  }
}
