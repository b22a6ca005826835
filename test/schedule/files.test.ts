import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse as parsePlist } from 'plist'
import { parse as parseToml } from 'smol-toml'
import { expect, test } from 'vitest'
import { launcher, shellWord } from '../../src/adapters/schedulers/launcher.ts'
import { shellLines } from '../../src/terminal/shell-lines.ts'
import { newJournal, tempDir } from '../support/journal.ts'
import { onlyTasks } from './agent.ts'

const AWKWARD = `it's "100%" $HOME \\% \\\\ & <日记>`
const NOW = '2026-03-02T08:00:00Z'
const bare = (more = {}) => ({ env: { PATH: '/usr/bin:/bin', ETRACE_NOW: NOW, ...more }, encoding: 'utf8' })

async function written(target, toml) {
  const j = await newJournal({ now: NOW, timezone: 'UTC', toml })
  const out = join(tempDir(), AWKWARD)
  return { j, out, ...(await j.ok(['schedule', '--target', target, '--out', out])) }
}

test("another journal's jobs are not overwritten, unless that journal is gone", async () => {
  const { j, out, files } = await written('cron')
  const line = ['schedule', '--target', 'cron', '--out', out]
  await j.ok(line)
  const before = files.map((path) => readFileSync(path, 'utf8'))
  const second = await newJournal()
  expect((await second.run(line)).json.error.problems).toEqual([expect.stringContaining(j.config)])
  expect(files.map((path) => readFileSync(path, 'utf8'))).toEqual(before)
  rmSync(j.config)
  await second.ok(line)
})

test('the cron line ticks from an empty environment, whatever is in its path', async () => {
  const { j, out, files, installed } = await written('cron')
  expect(installed).toBe(false)
  const line = /^\*\/5 \* \* \* \* (.*)\n$/m.exec(readFileSync(files[0], 'utf8'))[1]
  expect(line).not.toMatch(/(?<!\\)%|\\\\/)
  execFileSync('/bin/sh', ['-c', line.replaceAll('\\%', '%')], bare())
  expect(JSON.parse(readFileSync(join(out, 'etrace-tick.log'), 'utf8'))).toMatchObject({ ran: [] })
  expect((await j.ok(['schedule', 'status'])).since).toBe('2026-03-02')
})

test('the launchd and systemd files name the launcher as one word', async () => {
  const launchd = await written('launchd')
  const { ProgramArguments, RunAtLoad } = parsePlist(readFileSync(launchd.files[0], 'utf8'))
  expect([RunAtLoad, ...ProgramArguments]).toEqual([true, '/bin/sh', launchd.files[1], 'schedule', 'tick'])
  const systemd = await written('systemd')
  const quoted = `it's \\"100%%\\" $$HOME \\\\%% \\\\\\\\ & <日记>/etrace-bin/etrace" schedule tick\n`
  expect(readFileSync(systemd.files[0], 'utf8')).toContain(quoted)
})

test('codex gets a rule for each minute and weekday, and none for a task that is off', async () => {
  const { files, paste } = await written(
    'codex',
    onlyTasks({ feedback: ['20:30', '12:30', '07:05'], audit: 'Sun 22:15' }),
  )
  const automations = files.slice(0, 3).map((file) => parseToml(readFileSync(file, 'utf8')))
  expect(Object.keys(automations[0]).join()).toBe('version,id,kind,name,prompt,status,rrule,cwds,created_at,updated_at')
  expect(paste.map(({ prompt }) => prompt)).toEqual(automations.map(({ prompt }) => prompt))
  expect(parseToml(readFileSync(join(automations[2].cwds[0], '.codex/config.toml'), 'utf8'))).toMatchObject({
    allow_login_shell: false,
    features: { shell_tool: false },
    mcp_servers: { etrace: { env: { ETRACE_TASK: 'audit' } } },
  })
  expect(automations).toMatchObject([
    { id: 'etrace-feedback-1', rrule: 'FREQ=DAILY;BYHOUR=12,20;BYMINUTE=30', version: 1, status: 'ACTIVE' },
    { id: 'etrace-feedback-2', rrule: 'FREQ=DAILY;BYHOUR=7;BYMINUTE=5' },
    { id: 'etrace-audit', rrule: 'FREQ=WEEKLY;BYDAY=SU;BYHOUR=22;BYMINUTE=15' },
  ])
})

test('a claude-code script pipes the prompt to the agent, and starts none without a prompt', async () => {
  const { j, out, files } = await written('claude-code', onlyTasks({ daily: '19:30' }))
  const CLAUDE = join(tempDir(), 'claude')
  writeFileSync(CLAUDE, '#!/bin/sh\necho "started with $* as $ETRACE_TASK"; cat\n', { mode: 0o755 })
  expect(spawnSync(files[0], bare({ CLAUDE })).status).toBe(0)
  j.write('trace.toml', 'not toml')
  expect(spawnSync(files[0], bare({ CLAUDE })).status).toBe(2)
  const log = readFileSync(join(out, 'etrace-daily.log'), 'utf8')
  expect(log.match(/started with -p/g)).toHaveLength(1)
  expect(log).toMatch(/--tools {2}--strict-mcp-config --mcp-config .* --allowedTools mcp__etrace__\* as daily/)
  expect(log).toContain('Call `batch`')
})

test('launchd is refused a folder that macOS guards, until access is granted', async () => {
  const j = await newJournal()
  const schedule = (...more) =>
    j.run(['schedule', '--target', 'launchd', '--out', join(j.home, 'documents/jobs'), ...more])
  expect(await schedule()).toMatchObject({ code: 2, stderr: expect.stringContaining('Full Disk Access') })
  expect((await schedule('--access-granted')).code).toBe(0)
})

test('the task for Windows is ASCII, and runs on battery', async () => {
  const j = await newJournal()
  const config = join(tempDir(), '日记 & co.toml')
  writeFileSync(config, `timezone = "UTC"\ndata_dir = ${JSON.stringify(j.root)}\n`)
  const { files } = await j.ok(['schedule', '--target', 'windows', '--out', tempDir(), '--config', config])
  expect(readFileSync(files[0], 'utf8')).toMatch(
    /OnBatteries>false.*schedule tick --config ".*&#26085;&#35760; &#38; co.toml"</s,
  )
})

test('the launcher finds Node and etrace after an upgrade has moved both', () => {
  const home = join(tempDir(), AWKWARD)
  const install = (version) => ({
    node: join(home, 'node', version, 'bin/node'),
    bin: join(home, 'node', version, 'lib/node_modules/etrace/dist/etrace.cjs'),
  })
  const { text } = launcher({ ...install('v20.19.0'), out: home, settings: { file: join(home, 'trace.toml') } })
  const { node, bin } = install('v22.1.0')
  for (const path of [node, bin]) mkdirSync(dirname(path), { recursive: true })
  symlinkSync(process.execPath, node)
  writeFileSync(bin, 'console.log(process.argv[2], process.env.ETRACE_CONFIG)')
  expect(execFileSync('/bin/sh', ['-c', text, 'etrace', 'a b'], bare())).toBe(`a b ${home}/trace.toml\n`)
})

test('an install line that is broken to fit the terminal is still the same command', () => {
  const words = [AWKWARD.repeat(3), "''''", `/plain${'/path'.repeat(20)}`]
  const widths = Array.from({ length: 40 }, (_, index) => 30 + index)
  const lines = widths.flatMap((width) => shellLines(`printf '%s\\n' ${words.map(shellWord).join(' ')}`, width))
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThan(70)
  expect(execFileSync('/bin/sh', ['-c', lines.join('\n')], bare())).toBe(`${words.join('\n')}\n`.repeat(40))
})

test('a file or a line break as --out is refused, and a dry run writes nothing', async () => {
  const j = await newJournal()
  const schedule = (out, ...more) => j.run(['schedule', '--target', 'cron', '--out', out, ...more])
  expect((await schedule(join(j.root, 'trace.toml'))).stderr).toContain('is a file')
  expect((await schedule(join(tempDir(), 'a\nb'))).code).toBe(2)
  const out = join(tempDir(), 'jobs')
  expect((await schedule(out, '--dry-run')).json.files).toHaveLength(2)
  expect(existsSync(out)).toBe(false)
})
