import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { etrace, newJournal, tempDir } from '../support/journal.ts'

test('the nearest trace.toml above is used, unless another is named', async () => {
  const [journal, other, home] = [await newJournal(), await newJournal(), tempDir()]
  await etrace(['init'], { env: { HOME: home } })
  const cwd = join(journal.root, 'journal', 'deeper')
  mkdirSync(cwd)
  const noteOf = async (env, ...flags) =>
    (await etrace(['add', 'Here', ...flags], { cwd, env: { HOME: home, ...env } })).json.note
  expect(await noteOf({})).toContain(journal.root)
  expect(await noteOf({ ETRACE_CONFIG: other.config })).toContain(other.root)
  expect(await noteOf({}, '--config', other.root)).toContain(other.root)
})

test('a trace.toml without a folder or a zone is refused with the lines to add, and config set mends it', async () => {
  const cwd = tempDir()
  writeFileSync(join(cwd, 'trace.toml'), 'language = "en"\n[tasks]\ng = false\n')
  const { code, stderr } = await etrace(['add', 'Lost?'], { cwd })
  expect([code, stderr]).toEqual([
    2,
    expect.stringMatching(/timezone = "America\/Chicago".*\n.*data_dir = "~\/existence-trace-data"/),
  ])
  expect((await etrace(['config', 'set', 'timezone', 'Mars/Base'], { cwd })).code).toBe(2)
  expect((await etrace(['config', 'set', 'timezone', 'Asia/Tokyo'], { cwd })).code).toBe(0)
  expect((await etrace(['config', 'set', 'data_dir', '.'], { cwd })).code).toBe(0)
  expect((await etrace(['add', 'Found'], { cwd })).json.note).toBe(join(cwd, 'journal/2026-03-16.md'))
})

test('config set keeps comments and line ends, and config tells where each value comes from', async () => {
  const journal = await newJournal()
  journal.write('trace.toml', '\ufeff# Mine\r\ntimezone = "UTC" # home\r\ndata_dir = "."\r\n')
  for (const line of ['timezone Europe/Berlin', 'day_starts_at 04:00', 'tasks.g false', 'jobs_machine 7'])
    await journal.ok(['config', 'set', ...line.split(' ')])
  await journal.ok(['config', 'set', 'git_remote', 'https://me:hunter2@example.org/j.git'])
  await journal.ok(['config', 'set', 'agent.command', '["claude", "-p"]'])
  await journal.ok(['config', 'unset', 'day_starts_at'])
  expect(journal.read('trace.toml')).toBe(
    '\ufeff# Mine\r\ntimezone = "Europe/Berlin" # home\r\ndata_dir = "."\r\njobs_machine = "7"\r\n\r\n[tasks]\r\ng = false\r\n',
  )
  const { settings, files, config, local_config } = await journal.ok(['config'])
  expect(settings).toMatchObject({ 'agent.command': ['claude', '-p'], git_remote: 'https://***@example.org/j.git' })
  expect(files).toMatchObject({ timezone: config, git_remote: local_config, language: null })
})

test.each([
  ['set timezome UTC', 'did you mean "timezone"?'],
  ['set language klingon', 'language: must be one of'],
  ['set tasks.dialy 19:00', 'did you mean "daily"?'],
  ['set preset none', 'preset: must be one of'],
  ['set __proto__.x 1', 'there is no'],
  ['unset timezone', 'timezone: is missing'],
])('config %s changes nothing', async (line, problem) => {
  const journal = await newJournal()
  const before = journal.snapshot()
  const { code, stderr } = await journal.run(['config', ...line.split(' ')])
  expect([code, stderr, journal.snapshot()]).toEqual([2, expect.stringContaining(problem), before])
})
