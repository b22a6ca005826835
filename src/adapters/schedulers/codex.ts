/** Automations for the Codex app, which keeps the times itself. */
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { type Language, TASKS } from '../../journal/settings.ts'
import { launcherPath, type Plan, type Setup, shellWord } from './launcher.ts'

const AUTOMATIONS = '~/.codex/automations'

const PROMPTS: Record<Language, (etrace: string, task: string) => string> = {
  en: (etrace, task) =>
    `Run \`${etrace} prompt ${task} --raw\` and do what it prints, with \`${etrace}\` wherever it says etrace. ` +
    'If that first command fails, stop and report its error.',
  zh: (etrace, task) =>
    `运行 \`${etrace} prompt ${task} --raw\`，照它输出的内容去做；其中的 etrace 一律换成 \`${etrace}\`。` +
    '如果这第一条命令失败，就停下并报告错误。',
}

/** Recurrence rules (RFC 5545). Times that differ only in their hour share one. */
function rulesFor(times: string[]): string[] {
  const hoursOf = new Map<string, Set<number>>()
  for (const time of times) {
    const days = time.length > 5 ? `FREQ=WEEKLY;BYDAY=${time.slice(0, 2).toUpperCase()}` : 'FREQ=DAILY'
    const rule = `${days};BYHOUR=*;BYMINUTE=${Number(time.slice(-2))}`
    hoursOf.set(rule, (hoursOf.get(rule) ?? new Set<number>()).add(Number(time.slice(-5, -3))))
  }
  return [...hoursOf].map(([rule, hours]) => rule.replace('*', [...hours].sort((a, b) => a - b).join(',')))
}

export function codex(setup: Setup): Plan {
  const { tasks, timezone, data_dir, language } = setup.settings
  const automations = TASKS.flatMap((task) =>
    rulesFor(tasks[task]).map((rrule, index, rules) => {
      const id = rules.length > 1 ? `etrace-${task}-${index + 1}` : `etrace-${task}`
      const prompt = PROMPTS[language](shellWord(launcherPath(setup)), task)
      return { id, name: id, kind: 'cron', rrule, timezone, cwd: data_dir, prompt, status: 'ACTIVE' }
    }),
  )
  return {
    files: automations.map((entry) => ({ path: join(setup.out, entry.id, 'automation.toml'), text: stringify(entry) })),
    install: [
      `mkdir -p ${AUTOMATIONS}`,
      ...automations.map(({ id }) => `cp -R ${shellWord(join(setup.out, id))} ${AUTOMATIONS}`),
    ],
    remove: automations.map(({ id }) => `rm -r ${AUTOMATIONS}/${id}`),
  }
}
