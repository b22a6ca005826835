/** One script a task, for a scheduler that starts each task at its own times. */
import { dirname, join } from 'node:path'
import { TASKS, type Task } from '../../journal/settings.ts'
import { launcherPath, type Plan, type Setup, shellWord } from './launcher.ts'

function script(setup: Setup, task: Task): string {
  const { tasks, timezone, data_dir } = setup.settings
  return `#!/bin/sh
# etrace's ${task} task, for Claude Code. Run it at ${tasks[task].join(' and ')} (${timezone}).
set -eu
exec >>${shellWord(join(setup.out, `etrace-${task}.log`))} 2>&1
date
USER=\${USER:-$(id -un)}
[ -n "\${HOME:-}" ] || { unset HOME; HOME=$(eval "echo ~$USER"); }
PATH=${shellWord(dirname(launcherPath(setup)))}:$PATH:$HOME/.local/bin:/opt/homebrew/bin:/usr/local/bin:${shellWord(dirname(setup.node))}
ETRACE_CONFIG=${shellWord(setup.settings.file)}
export HOME USER PATH ETRACE_CONFIG
cd ${shellWord(data_dir)}
prompt=$(${shellWord(launcherPath(setup))} prompt ${task} --raw)
if [ -n "\${ETRACE_CLAUDE_FLAGS:-}" ]; then set -- $ETRACE_CLAUDE_FLAGS; else set -- --allowedTools 'Bash(etrace:*)'; fi
printf '%s\\n' "$prompt" | "\${CLAUDE:-claude}" -p "$@"
`
}

export function claudeCode(setup: Setup): Plan {
  const { tasks, timezone } = setup.settings
  const enabled = TASKS.filter((task) => tasks[task].length > 0)
  const pathOf = (task: Task) => join(setup.out, `etrace-${task}.sh`)
  return {
    files: enabled.map((task) => ({ path: pathOf(task), text: script(setup, task), executable: true })),
    install: enabled.map((task) => `# At ${tasks[task].join(' and ')} (${timezone}), run ${shellWord(pathOf(task))}`),
    remove: ['# Take those entries out of your scheduler.'],
  }
}
