/** Automations for the Codex app, which keeps the times itself. */
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import { type Language, TASKS, type Task } from '../../journal/settings.ts'
import { codexSettings } from '../jobs/confinement.ts'
import { mcpLaunch, type Plan, type Setup, shellWord } from './launcher.ts'

const AUTOMATIONS = '~/.codex/automations'

const PROMPTS: Record<Language, (call: string) => string> = {
  en: (call) =>
    `Call the etrace MCP tool \`read\` with \`${call}\`, and do what its prompt says. ` +
    'Run no shell command and open no file. If that tool is missing or fails, stop and report it.',
  zh: (call) =>
    `用 \`${call}\` 调用 etrace 的 MCP 工具 \`read\`，照它返回的 prompt 去做。` +
    '不要运行任何 shell 命令，也不要打开任何文件。如果没有这个工具或调用失败，就停下并报告。',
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

/** An automation works in a folder of its own, away from the notes, whose settings give it our server and no shell. */
export function codex(setup: Setup): Plan {
  const { tasks, timezone, language } = setup.settings
  const folderOf = (task: Task) => join(setup.out, 'etrace-codex', task)
  const enabled = TASKS.filter((task) => tasks[task].length > 0)
  const automations = enabled.flatMap((task) =>
    rulesFor(tasks[task]).map((rrule, index, rules) => {
      const id = rules.length > 1 ? `etrace-${task}-${index + 1}` : `etrace-${task}`
      const prompt = PROMPTS[language](JSON.stringify({ command: 'prompt', input: { task, tools: true } }))
      const times = { created_at: setup.now, updated_at: setup.now }
      return {
        version: 1,
        id,
        kind: 'cron',
        name: id,
        prompt,
        status: 'ACTIVE',
        rrule,
        cwds: [folderOf(task)],
        ...times,
      }
    }),
  )
  return {
    files: [
      ...automations.map((entry) => ({ path: join(setup.out, entry.id, 'automation.toml'), text: stringify(entry) })),
      ...enabled.map((task) => ({
        path: join(folderOf(task), '.codex', 'config.toml'),
        text: stringify(codexSettings(mcpLaunch(setup, task))),
      })),
    ],
    install: [
      `mkdir -p ${AUTOMATIONS}`,
      ...automations.map(({ id }) => `cp -R ${shellWord(join(setup.out, id))} ${AUTOMATIONS}`),
      `# In the app, open and trust each folder in ${join(setup.out, 'etrace-codex')}, or its settings are not used.`,
      `# The times are those of ${timezone}, and the app goes by this machine's clock.`,
    ],
    remove: automations.map(({ id }) => `rm -r ${AUTOMATIONS}/${id}`),
    paste: automations.map(({ name, rrule, cwds, prompt }) => ({ name, schedule: rrule, folder: cwds.join(), prompt })),
  }
}
