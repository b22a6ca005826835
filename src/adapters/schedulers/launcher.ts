/** The script through which every scheduler starts etrace, and what the targets have in common. */
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'shell-quote'
import type { Settings, Task } from '../../journal/settings.ts'
import type { McpLaunch } from '../jobs/confinement.ts'

export interface Setup {
  settings: Settings
  /** Where the files go. */
  out: string
  /** Tells this journal's jobs from another's: `etrace-` and a digest of the config's path. */
  name: string
  node: string
  bin: string
  now: number
}

export interface JobFile {
  path: string
  text: string
  executable?: boolean
}

/** A target's files, and what to do with them: shell commands, but for lines that start with `#`. */
export interface Plan {
  files: JobFile[]
  install: string[]
  remove: string[]
  /** What to enter by hand if an app ignores the files. */
  paste?: { name: string; schedule: string; folder: string; prompt: string }[]
}

export const TICK_MINUTES = 5

/** One word for `/bin/sh`. */
export const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`

/** It is called `etrace` and has a folder to itself, so that the folder can go on an agent's PATH. */
export const launcherPath = ({ out }: Setup): string => join(out, 'etrace-bin', 'etrace')

/** The settings file of another journal, which still exists, whose jobs start through this folder's launcher. */
export function otherJournalAt(setup: Setup): string | undefined {
  const script = existsSync(launcherPath(setup)) ? readFileSync(launcherPath(setup), 'utf8') : ''
  const [file] = parse(/^ETRACE_CONFIG=(.*)$/m.exec(script)?.[1] ?? '')
  return typeof file === 'string' && file !== setup.settings.file && existsSync(file) ? file : undefined
}

export const mcpLaunch = (setup: Setup, task: Task): McpLaunch => ({
  command: '/bin/sh',
  args: [launcherPath(setup), 'mcp'],
  env: { ETRACE_TASK: task },
})

/** Where Node's installers and version managers put it, as shell words. */
const NODE_HOMES = [
  '"$HOME"/.volta/bin/node',
  '"$HOME"/.nvm/versions/node/*/bin/node',
  '"$HOME"/.config/nvm/versions/node/*/bin/node',
  '"$HOME"/.local/share/fnm/aliases/default/bin/node',
  '"$HOME"/Library/"Application Support"/fnm/aliases/default/bin/node',
  '"$HOME"/.local/share/mise/installs/node/*/bin/node',
  '"$HOME"/.asdf/installs/nodejs/*/bin/node',
  '/opt/homebrew/bin/node',
  '/usr/local/bin/node',
]

/** A path with each folder that is named for a version as `*`, as a shell word: the same place after an upgrade. */
const anyVersion = (path: string): string =>
  path
    .split('/')
    .map((part) => (/(?:^|[-@v])\d+\.\d+\.\d+/.test(part) ? '*' : part && shellWord(part)))
    .join('/')

export function launcher(setup: Setup): JobFile {
  const nodes = [...new Set([anyVersion(setup.node), ...NODE_HOMES, '"$(command -v node)"'])]
  const text = `#!/bin/sh
# Starts etrace on one journal, from any environment. Written by "etrace schedule".
ETRACE_CONFIG=${shellWord(setup.settings.file)}
[ -n "$HOME" ] || { unset HOME; HOME=$(eval "echo ~$(id -un)"); }
export ETRACE_CONFIG HOME

start() {
  for etrace in ${shellWord(setup.bin)} "\${node%/*}/../lib/node_modules/etrace/dist/etrace.cjs" ${anyVersion(setup.bin)}; do
    [ -f "$etrace" ] && exec "$node" "$etrace" "$@"
  done
}

node=${shellWord(setup.node)}
[ -x "$node" ] && start "$@"

# Node was upgraded or moved, and a global etrace may have moved with it.
for node in \\
  ${nodes.join(' \\\n  ')}
do
  [ -x "$node" ] && "$node" -e 'process.exitCode = +(parseInt(process.versions.node) < 20)' </dev/null && start "$@"
done

echo 'failed: found no Node 20 or later with etrace; install them, and run "etrace schedule" again' >&2
exit 1
`
  return { path: launcherPath(setup), text, executable: true }
}
