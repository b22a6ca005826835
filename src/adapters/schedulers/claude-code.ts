/** One script a task, for a scheduler that starts each task at its own times. */
import { dirname, join } from 'node:path'
import { scoresADay } from '../../features/schedule/words.ts'
import { TASKS, type Task } from '../../journal/settings.ts'
import { claudeFlags, mcpConfig } from '../jobs/confinement.ts'
import { launcherPath, mcpLaunch, type Plan, type Setup, shellWord } from './launcher.ts'

const configPath = ({ out }: Setup, task: Task) => join(out, `etrace-${task}.mcp.json`)

function script(setup: Setup, task: Task): string {
  const { tasks, timezone, data_dir, credentials } = setup.settings
  const push = credentials.notion && scoresADay(task) ? 'etrace notion push || status=1\n' : ''
  return `#!/bin/sh
# etrace's ${task} task, for Claude Code. Run it at ${tasks[task].join(' and ')} (${timezone}).
set -eu
exec >>${shellWord(join(setup.out, `etrace-${task}.log`))} 2>&1
date
USER=\${USER:-$(id -un)}
[ -n "\${HOME:-}" ] || { unset HOME; HOME=$(eval "echo ~$USER"); }
PATH=${shellWord(dirname(launcherPath(setup)))}:$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin:${shellWord(dirname(setup.node))}
ETRACE_CONFIG=${shellWord(setup.settings.file)}
ETRACE_TASK=${task}
export HOME USER PATH ETRACE_CONFIG ETRACE_TASK
cd ${shellWord(data_dir)}
prompt=$(${shellWord(launcherPath(setup))} prompt ${task} --tools --raw)
status=0
etrace checkpoint '${task}: before' || status=1
printf '%s\\n' "$prompt" |
  "\${CLAUDE:-claude}" -p \${ETRACE_CLAUDE_FLAGS:-} ${claudeFlags(configPath(setup, task)).map(shellWord).join(' ')} || status=$?
${push}etrace checkpoint '${task}: after' || status=1
exit "$status"
`
}

export function claudeCode(setup: Setup): Plan {
  const { tasks, timezone } = setup.settings
  const enabled = TASKS.filter((task) => tasks[task].length > 0)
  const pathOf = (task: Task) => join(setup.out, `etrace-${task}.sh`)
  return {
    files: [
      ...enabled.map((task) => ({ path: pathOf(task), text: script(setup, task), executable: true })),
      ...enabled.map((task) => ({ path: configPath(setup, task), text: mcpConfig(mcpLaunch(setup, task)) })),
    ],
    install: enabled.map((task) => `# At ${tasks[task].join(' and ')} (${timezone}), run ${shellWord(pathOf(task))}`),
    remove: ['# Take those entries out of your scheduler.'],
  }
}
