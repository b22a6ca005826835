import { join } from 'node:path'
import { launcherPath, type Plan, type Setup, shellWord, TICK_MINUTES } from './launcher.ts'

const AGENTS = '~/Library/LaunchAgents'

export async function launchd(setup: Setup): Promise<Plan> {
  const { build } = await import('plist')
  const label = `local.${setup.name}`
  const path = join(setup.out, `${label}.plist`)
  const text = build({
    Label: label,
    ProgramArguments: ['/bin/sh', launcherPath(setup), 'schedule', 'tick'],
    // Unlike StartInterval, a calendar time that passed in sleep fires on waking.
    StartCalendarInterval: Array.from({ length: 60 / TICK_MINUTES }, (_, index) => ({ Minute: index * TICK_MINUTES })),
    RunAtLoad: true,
    StandardErrorPath: join(setup.out, 'etrace-tick.log'),
  })
  return {
    files: [{ path, text: `${text}\n` }],
    install: [
      `mkdir -p ${AGENTS} && cp ${shellWord(path)} ${AGENTS}`,
      `launchctl bootstrap gui/$(id -u) ${AGENTS}/${label}.plist`,
    ],
    remove: [`launchctl bootout gui/$(id -u)/${label}`, `rm ${AGENTS}/${label}.plist`],
  }
}
