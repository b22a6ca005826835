/** What a checkpoint must hold, what it may hold, and the proof afterwards that it does. */
import { existsSync, lstatSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { ignoreRules } from '../../adapters/git/repository.ts'
import { plainFiles } from '../../adapters/git/trees.ts'
import { LOGS } from '../../features/logs.ts'
import type { Journal } from '../../journal/journal.ts'
import { statIfAny, unless } from '../../store/disk.ts'
import { logPath, NOTE_PATHS, RULES } from '../../store/layout.ts'
import { placeholderOf } from '../../store/note-files.ts'
import { CONFIG_NAME } from '../../store/settings/locate.ts'
import type { Workspace } from './workspace.ts'

const OWN_FOLDERS = [NOTE_PATHS, 'presets', 'charts', 'audits', 'recovered', 'attachments']
const NAMES_SHOWN = 3

/** iCloud leaves this in the place of a file that it has moved off the disk. */
export const isEvicted = (root: string, path: string): boolean =>
  !existsSync(join(root, path)) && existsSync(join(root, placeholderOf(path)))

function filesBelow(folder: Journal, directory: string): string[] {
  return folder
    .listFiles(directory)
    .flatMap((name) =>
      name.endsWith('/') ? filesBelow(folder, `${directory}/${name.slice(0, -1)}`) : `${directory}/${name}`,
    )
}

/** The notes, logs and settings: without any one of them, a checkpoint is not the journal. */
export function essentialFiles(folder: Journal): string[] {
  const data = [CONFIG_NAME, RULES, ...LOGS.map(({ name }) => logPath(name))]
  return [
    ...folder.noteDays().flatMap((day) => folder.noteFiles(day)),
    ...data.filter((path) => existsSync(folder.absolute(path)) || isEvicted(folder.root, path)),
  ]
}

export const ownFiles = (folder: Journal): string[] =>
  OWN_FOLDERS.flatMap((directory) => filesBelow(folder, directory)).filter((path) => !basename(path).startsWith('.'))

/** The step of a path that git will not look behind, and what it is. */
export function barrierOn(root: string, path: string): string | undefined {
  for (let step = path; step !== '.'; step = dirname(step)) {
    if (unless(['ENOENT', 'ENOTDIR'], () => lstatSync(join(root, step)))?.isSymbolicLink())
      return `${step} is a symbolic link, which git does not follow: put what it leads to in its place, and link to that from the other side`
    if (step !== path && statIfAny(join(root, step, '.git')))
      return `${step} is a git repository of its own: move ${step}/.git away`
  }
  return undefined
}

/** Why the commit is not the whole journal, if it is not. */
export async function whatIsLeftOut({ git }: Workspace, essential: string[], commit: string | null) {
  const held = commit ? await plainFiles(git, commit) : new Set<string>()
  const spelt = (path: string) => path.normalize().toLowerCase()
  const absent = essential.filter((path) => !held.has(path))
  // On a disk that ignores letter case, git may know a file by another spelling.
  const spellings = new Set(absent.length > 0 ? [...held].map(spelt) : [])
  const lacking = absent.filter(
    (path) => !spellings.has(spelt(path)) && (existsSync(join(git.root, path)) || isEvicted(git.root, path)),
  )
  // What git holds of a file behind a link is from before the link.
  const directories = [...new Set(essential.map((path) => dirname(path)))]
  const barred = new Set(directories.filter((directory) => barrierOn(git.root, `${directory}/-`)))
  const isBarred = (path: string) =>
    barred.has(dirname(path)) || lstatSync(join(git.root, path), { throwIfNoEntry: false })?.isSymbolicLink()
  const missing = [...new Set([...lacking, ...essential.filter(isBarred)])]
  const [first] = missing
  if (!first) return undefined
  const cause = async () => {
    if (isEvicted(git.root, first)) return 'iCloud has moved it off this disk: download it'
    const barrier = barrierOn(git.root, first)
    const rule = barrier ? undefined : (await ignoreRules(git, [first])).get(first)
    return barrier ?? (rule ? `${rule.file} line ${rule.line} ignores it: take that line out` : 'git did not take it')
  }
  const more = missing.length > NAMES_SHOWN ? ` and ${missing.length - NAMES_SHOWN} more` : ''
  return { files: missing, why: `git lacks ${missing.slice(0, NAMES_SHOWN).join(', ')}${more}; ${await cause()}` }
}
