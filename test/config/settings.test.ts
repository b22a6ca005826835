import { cpSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { SETTING_NAMES } from '../../src/store/settings/schema.ts'
import { parseSettings } from '../../src/store/settings/settings.ts'
import { parseToml } from '../../src/store/settings/toml.ts'
import { contextOn } from '../support/context.ts'
import { etrace, newJournal, openJournal, tempDir } from '../support/journal.ts'

describe('trace.toml', () => {
  test.each([
    ['langauge = "en"', /langauge: unknown key \(the keys are timezone, .*did you mean "language"/],
    ['timezone = "Europe/Berln"', /timezone: must be an IANA zone/],
    ['timezone = "GMT+3"', /timezone: must be an IANA zone/],
    ['day_starts_at = 4', /day_starts_at: must be a time such as "04:00", in quotes/],
    ['preset = "Default2"', /preset: must be one of default, tiger-method/],
    ['note_path = "../{YYYY-MM-DD}.md"', /note_path: must be a path inside/],
    ['note_path = "{YYYY}.md"', /note_path: must hold the year, month and day/],
    ['outreach = "note+email"', /needs credentials.email/],
    ['git_remote = "https://me:hunter2@example.org/j.git"', /git_remote: holds a password.*trace.local.toml/],
    ['git_remote = “hunter2”', /trace.toml line \d+ column \d+/],
    ['[tasks]\ndaily = "25:00"\naudit = []', /tasks.daily: .*\nerror: tasks.audit/],
    ['[ai]\nkey_env = "sk-hunter2"', /ai.key_env: must be the name/],
    ['[agent]\ncommand = ["true"]', /move \[agent\] to trace.local.toml/],
  ])('refuses %s, and shows no secret', async (toml, problem) => {
    const { code, stderr, stdout } = await (await newJournal({ toml })).run(['note', 'show'])
    expect([code, stderr]).toEqual([2, expect.stringMatching(problem)])
    expect(stderr + stdout).not.toContain('hunter2')
  })

  test('is read as people type it, under trace.local.toml', async () => {
    const journal = await newJournal()
    journal.write(
      'trace.toml',
      '\ufeffdata_dir = "."\r\ntimezone = "asia/tokyo"\r\nlanguage = "ZH"\r\n[tasks]\r\ndaily = "7:30 pm"\r\naudit = "sunday 9:00"\r\n',
    )
    journal.write('trace.local.toml', 'git_remote = "https://me:secret@example.org/j.git"\n[tasks]\ng = false\n')
    const { settings, clock } = contextOn(journal)
    expect(settings).toMatchObject({
      timezone: 'Asia/Tokyo',
      language: 'zh',
      tasks: { daily: ['19:30'], audit: ['Sun 09:00'], g: [] },
    })
    expect([clock.today, clock.time]).toEqual(['2026-03-16', '05:00'])
  })

  test('has an example that names every key, and is valid with its comments taken out', () => {
    const example = readFileSync(new URL('../../trace.toml.example', import.meta.url), 'utf8')
    const table = parseToml(example.replace(/^# (?=\[|\w+ = )/gm, ''), 'example', 'config')
    expect(Object.keys(table).sort()).toEqual(SETTING_NAMES.toSorted())
    expect(parseSettings('/journal/trace.toml', {}, table, { HOME: '/home' }).data_dir).toBe('/journal')
  })

  test('that is named but missing is an error, not a reason to use another', async () => {
    const journal = await newJournal()
    const { code, stderr } = await etrace(['note', 'show'], {
      cwd: journal.root,
      env: { ETRACE_CONFIG: '/no/trace.toml' },
    })
    expect([code, stderr]).toEqual([2, expect.stringContaining('ETRACE_CONFIG names /no/trace.toml')])
    expect((await etrace(['note', 'show', '--config', journal.config])).json.exists).toBe(true)
  })
})

describe('init', () => {
  test("takes the machine's zone, makes a private folder, and refuses to run twice", async () => {
    const env = { HOME: tempDir(), TZ: 'Pacific/Auckland' }
    const { json } = await etrace(['init'], { env })
    expect(json).toMatchObject({
      root: join(env.HOME, 'existence-trace-data'),
      timezone: 'Pacific/Auckland',
      rules_version: 9,
    })
    expect([json.note.slice(-13), statSync(json.root).mode & 0o777]).toEqual(['2026-03-16.md', 0o700])
    expect((await etrace(['init'], { env })).code).toBe(2)
  })

  test('works in a vault, changing none of its files', async () => {
    const vault = openJournal(tempDir())
    const own = {
      'Daily/2026/2026-03-15.md': 'From Obsidian',
      '.gitignore': '.obsidian\n',
      'charts/mine.svg': '<svg/>',
    }
    for (const [path, text] of Object.entries(own)) vault.write(path, text)
    const made = await vault.ok(['init', '--dir', vault.root, '--note-path', 'Daily/{YYYY}/{YYYY-MM-DD}.md'])
    expect(made.adopted.notes).toBe(1)
    expect(vault.snapshot()).toMatchObject(own)
    expect((await vault.ok(['note', 'show'])).journal).toBe('From Obsidian')
    expect((await vault.ok(['note', 'add', 'Next year', '--date', '2027-01-01'])).note).toMatch(
      /Daily\/2027\/2027-01-01.md$/,
    )
    expect((await vault.ok(['validate'])).checked.notes).toBe(2)
  })

  test.each(['en', 'zh'])(
    '--demo in %s makes sixty sound days that end today, with one question open',
    async (language) => {
      const journal = await newJournal({ demo: true, language })
      expect(await journal.ok(['validate'])).toMatchObject({ ok: true, checked: { notes: 60 } })
      expect(await journal.ok(['note', 'show'])).toMatchObject({
        pad: { points: 4 },
        open_questions: [{ id: 'Q-20260315-1' }],
      })
      expect((await journal.ok(['audit', 'weekly', '--strict'])).passed).toBe(true)
    },
  )

  test('--demo keeps out of real notes', async () => {
    const vault = openJournal(tempDir())
    vault.write('2026-03-01.md', 'Real')
    expect((await vault.run(['init', '--demo', '--dir', vault.root, '--note-path', '{YYYY-MM-DD}.md'])).code).toBe(2)
    expect(vault.snapshot()).toEqual({ '2026-03-01.md': 'Real' })
  })

  test("uses a preset of the folder's own, with its labels", async () => {
    const journal = await newJournal({ toml: 'preset = "mine"' })
    cpSync(join(journal.root, 'presets/default'), join(journal.root, 'presets/mine'), { recursive: true })
    journal.write('presets/mine/g.json', journal.read('presets/mine/g.json').replace('Sleep and rest', 'Shut-eye'))
    await journal.ok(['note', 'new', 'tomorrow'])
    expect(journal.read('journal/2026-03-16.md')).toContain('| B1 Shut-eye |')
  })
})

test('init warns that a checkpoint will commit the files that its folder holds already', async () => {
  const journal = openJournal(tempDir())
  const init = ['init', '--dir', journal.root, '--dry-run']
  expect((await journal.ok(init)).warnings).toBeUndefined()
  journal.write('taxes.pdf', '')
  expect((await journal.ok(init)).warnings).toEqual([expect.stringContaining('will commit them too')])
})
