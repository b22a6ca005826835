import { chmodSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import * as z from 'zod'
import { claudeCode } from '../adapters/schedulers/claude-code.ts'
import { codex } from '../adapters/schedulers/codex.ts'
import { cron } from '../adapters/schedulers/cron.ts'
import { launchd } from '../adapters/schedulers/launchd.ts'
import { type JobFile, launcher, otherJournalAt, type Setup, shellWord } from '../adapters/schedulers/launcher.ts'
import { guardedFolder, howToGrant } from '../adapters/schedulers/macos.ts'
import { systemd } from '../adapters/schedulers/systemd.ts'
import { windows } from '../adapters/schedulers/windows.ts'
import { refuseIfAny } from '../core/errors.ts'
import { Text } from '../core/fields.ts'
import { sha256 } from '../core/hash.ts'
import { statePathOf } from '../services/schedule/memory.ts'
import { workerOf } from '../services/schedule/worker.ts'
import { homeOf, resolvePath } from '../store/settings/locate.ts'
import { shellLines } from '../terminal/shell-lines.ts'
import type { Ui } from '../terminal/ui.ts'
import { action } from './declaration.ts'

const TARGETS = { cron, launchd, systemd, windows, 'claude-code': claudeCode, codex }
const TICKING = ['cron', 'launchd', 'systemd', 'windows']

function refuseBadPaths(setup: Setup): void {
  const { out, settings, node, bin } = setup
  const paths = { out, config: settings.file, data_dir: settings.data_dir, node, etrace: bin }
  const problems = Object.entries(paths).flatMap(([field, path]) =>
    /\p{Cc}/u.test(path) ? `${field}: a scheduler cannot take a path with a line break or control character` : [],
  )
  if (statSync(out, { throwIfNoEntry: false })?.isFile()) problems.push(`out: ${out} is a file; name a folder`)
  const other = otherJournalAt(setup)
  if (other) problems.push(`out: ${out} holds the jobs of ${other}; name another folder, or delete that one`)
  refuseIfAny(problems)
}

function refuseGuardedFolders({ out, settings, node, bin }: Setup, home: string): void {
  const paths = { data_dir: settings.data_dir, config: settings.file, out, etrace: bin, ...settings.credentials }
  const problems = Object.entries(paths).flatMap(([field, path]) => {
    const folder = path && guardedFolder(path, home)
    return folder ? `${field}: macOS denies a background job ${folder}` : []
  })
  refuseIfAny(problems, `move it elsewhere; or ${howToGrant(node)}, and pass --access-granted`)
}

function save({ path, text, executable }: JobFile): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
  chmodSync(path, executable ? 0o755 : 0o600)
}

/** A long line is broken as `sh` allows, which Windows' shells do not. */
const steps = (lines: string[], ui: Ui, target: string) =>
  lines.map((line) => {
    if (line.startsWith('# ')) return ui.remark(line.slice(2))
    return (target === 'windows' ? [line] : shellLines(line, ui.width)).map(ui.accent)
  })

export default action({
  summary: 'Write the files for a scheduler, and say how to install them',
  access: 'shell',
  writes: true,
  input: z.strictObject({
    target: z.enum(['cron', 'launchd', 'systemd', 'windows', 'claude-code', 'codex']).describe('The scheduler'),
    out: Text.describe('The folder to write to; the files must stay there'),
    access_granted: z.boolean().optional().describe('On macOS: Node has Full Disk Access, so guarded folders will do'),
  }),
  examples: ['schedule --target cron --out jobs', 'schedule --target systemd --out jobs'],
  async run(context, { target, out, access_granted }) {
    const { settings } = context
    const setup: Setup = {
      settings,
      out: resolvePath(out, context.cwd, context.env),
      name: `etrace-${sha256(settings.file).slice(0, 6)}`,
      node: process.execPath,
      bin: context.binPath,
      now: context.clock.now,
    }
    refuseBadPaths(setup)
    const onMac = target === 'launchd' || (target === 'cron' && process.platform === 'darwin')
    if (onMac && !access_granted) refuseGuardedFolders(setup, homeOf(context.env))
    const plan = await TARGETS[target](setup)
    const files = target === 'windows' ? plan.files : [...plan.files, launcher(setup)]
    if (!context.dryRun) files.forEach(save)
    const ticks = TICKING.includes(target)
    if (ticks && workerOf(settings) === 'none')
      context.warn('no agent is set, so jobs will only ingest, audit and checkpoint; see "etrace docs read schedules"')
    const state = statePathOf(settings)
    return {
      target,
      timezone: settings.timezone,
      tasks: settings.tasks,
      files: files.map((file) => file.path),
      installed: false,
      install: plan.install,
      remove: [
        ...plan.remove,
        ...(ticks ? [target === 'windows' ? `del "${state}"` : `rm -f ${shellWord(state)}`] : []),
      ],
      ...(plan.paste && { paste: plan.paste }),
    }
  },
  view: ({ target, timezone, tasks, files, install, remove, paste }, ui) => [
    ui.header('Schedule', target, timezone),
    ui.fields(Object.entries(tasks).map(([task, times]) => [task, times.join(', ') || ui.dim('off')])),
    ui.section('Files'),
    files.map((path) => ui.text(ui.path(path))),
    ui.section('Nothing is installed yet. To install'),
    steps(install, ui, target),
    paste && ui.section('If the app does not list them, make each by hand'),
    paste?.map(({ name, schedule, folder, prompt }) => [
      ui.fields([
        ['Name', name],
        ['Schedule', schedule],
        ['Folder', folder],
      ]),
      prompt,
      '',
    ]),
    TICKING.includes(target) &&
      ui.command('etrace schedule check', 'Then try the agent as the scheduler will start it:'),
    ui.section('To remove'),
    steps(remove, ui, target),
  ],
})
