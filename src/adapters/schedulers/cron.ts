import { join } from 'node:path'
import { EtraceError } from '../../core/errors.ts'
import { launcherPath, type Plan, type Setup, shellWord, TICK_MINUTES } from './launcher.ts'

const LONGEST_COMMAND = 998

/** cron ends a command at a bare `%`, and some crons halve `\\`. Neither is left for it to find. */
const cronWord = (text: string) => `'${text.replace(/['%\\]/g, (mark) => (mark === '\\' ? "\\''" : `'\\${mark}'`))}'`

export function cron(setup: Setup): Plan {
  const path = join(setup.out, 'etrace.crontab')
  const log = join(setup.out, 'etrace-tick.log')
  const command = `/bin/sh ${cronWord(launcherPath(setup))} schedule tick >${cronWord(log)} 2>&1 # ${setup.name}`
  if (Buffer.byteLength(command) > LONGEST_COMMAND)
    throw new EtraceError('invalid_input', 'out: the path is too long for a cron line', 'choose a shorter --out')
  const text = `# ${setup.name}: runs the journal's jobs when they are due\n*/${TICK_MINUTES} * * * * ${command}\n`
  const others = `crontab -l 2>/dev/null | grep -v '# ${setup.name}'`
  return {
    files: [{ path, text }],
    install: [`(${others}; cat ${shellWord(path)}) | crontab -`],
    remove: [`${others} | crontab -`],
  }
}
