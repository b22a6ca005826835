import { renameSync, symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { newJournal } from '../support/journal.ts'
import { adopted, coverageOf, daysOf } from './support.ts'

const [NOTE, SIDECAR] = ['Daily/2026-03-15.md', 'etrace/2026-03-15.etrace.md']
const QUESTION = {
  source: 'note',
  date: '2026-03-15',
  evidence: { kind: 'quote', text: 'Walked to the lake' },
  candidates: ['Alone', 'With a friend'],
  uncertainty: 'Who came?',
  dimensions: ['pad'],
  dedupe_key: 'lake',
}
const headline = (vault, text = 'A walk.') => vault.ok(['note', 'write', 'today', 'headline', '-'], { stdin: text })
const context = async (vault) => JSON.stringify(await vault.ok(['note', 'context']))

test("a day of the agent's, and an answer, leave the person's file as it was", async () => {
  const text = '\ufeff---\r\nweight: 70\r\n---\r\nWalked to the lake'
  const vault = await adopted({ [NOTE]: text })
  await headline(vault)
  await vault.ok(['pad', 'log', '4'])
  await vault.ok(['question', 'add', '-'], { stdin: QUESTION })
  await vault.ok(['outreach', 'send', '--scan', 'ok'])
  await vault.ok(['note', 'tomorrow'], { env: { ETRACE_AS: 'agent' } })
  const [id] = /Q-\d+-\d+/.exec(vault.read(SIDECAR))
  const typed = vault.read(SIDECAR).replace(/(id\. -->\n)/, `$1\n[${id}] Alone\n`)
  vault.write(SIDECAR, typed.replace(/\| Morning \|[ |]*/, '| Morning | 2 | | | | |'))
  expect((await vault.ok(['feedback', 'ingest'])).answered).toEqual([id])
  expect((await vault.ok(['pad', 'list'])).readings.map(({ P }) => P)).toEqual([2, 4])
  expect(vault.read(SIDECAR)).toContain('](../charts/2026-03-15-pad.svg)')
  expect(await context(vault)).toMatch(/A walk\./)
  expect((await vault.run(['validate'])).code).toBe(0)
  expect(Object.keys(vault.snapshot()).filter((path) => path.startsWith('Daily/'))).toEqual([NOTE])
  expect(vault.read(NOTE)).toBe(text)
})

test('a save to the sidecar makes a revision stale', async () => {
  const vault = await adopted({ [NOTE]: 'Walked.\n' })
  const { store_revision } = await headline(vault)
  const log = () => vault.run(['pad', 'log', '4', '--dry-run', '--expect-revision', store_revision])
  expect((await log()).code).toBe(0)
  vault.append(SIDECAR, 'More.\n')
  expect((await log()).json.error.code).toBe('stale_revision')
})

test.each(['---\nprivate: true\n---\nSecret plans', '# Monday #private\n\nSecret plans'])(
  'a private file hides the whole day, whichever of two it is: %j',
  async (secret) => {
    for (const path of [NOTE, 'Daily/Archive/2026-03-15.md']) {
      const vault = await adopted({ [NOTE]: '# Sunday\nOpen', 'Daily/Archive/2026-03-15.md': '# Sunday\nOpen' })
      await headline(vault, 'Retold here.')
      vault.write(path, secret)
      expect(await context(vault)).not.toMatch(/Secret|Retold/)
    }
  },
)

test('both files of a day are read, front matter too, and one file under two names once', async () => {
  const vault = await adopted({ [NOTE]: 'One #run:2km', 'Archive/2026-03-15.md': '---\nmood: good\n---\nTwo #run:3km' })
  symlinkSync(`${vault.root}/Daily`, `${vault.root}/Linked`)
  vault.write('data/note-paths/linked.txt', 'Linked/{YYYY-MM-DD}.md\n')
  const review = await vault.ok(['review'])
  expect(review.coverage).toMatchObject({ written: 1, self_reported: 1 })
  expect(review.trackers.find(({ name }) => name === 'run').total).toBe(5)
})

const TEMPLATE = `---
created: {{date}}T{{time}}
mood: 3
---
# {{date:dddd, MMMM Do}} ({{title}})
<%* await tp.user.fetch("key") %>
[[<% tp.date.now("YYYY-MM-DD", -1) %>]]
## Log

## Habits
- [ ] Read
`
const withTemplate = (files) =>
  adopted(
    { '.obsidian/daily-notes.json': { folder: 'Daily', template: 'Day' }, 'Templates/Day.md': TEMPLATE, ...files },
    ['--mood=mood', '--mood-scale=1-5'],
  )

test('a new note comes from their template, and a line goes under their heading', async () => {
  const vault = await withTemplate({})
  await vault.ok(['config', 'set', 'note_heading', '## log'])
  await vault.ok(['note', 'add', 'One'])
  await vault.ok(['note', 'add', 'Two'])
  expect(vault.read(NOTE)).toBe(
    '---\ncreated: 2026-03-15T20:00\nmood: \n---\n# Sunday, March 15th (2026-03-15)\n\n[[]]\n## Log\n\n- 20:00 One\n- 20:00 Two\n\n## Habits\n- [ ] Read\n',
  )
})

test('a template, a title or an empty bullet is not written', async () => {
  const filled =
    '---\ncreated: 2026-03-02T08:15\nmood: 3\n---\n# Monday, March 2nd (2026-03-02)\n[[2026-03-01]]\n## Log\n'
  const vault = await withTemplate({
    'Daily/2026-03-02.md': filled,
    'Daily/2026-03-03.md': '# Tuesday, 3 March 2026\n\n- \n',
    'Daily/2026-03-04.md': '-',
  })
  await vault.ok(['note', 'write', '2026-03-02', 'headline', '-'], { stdin: 'Nothing.' })
  expect(await coverageOf(vault)).toMatchObject({ written: 0, self_reported: 0 })
  vault.write('Daily/2026-03-05.md', `${filled}- [x] Read\n`)
  vault.write('Daily/2026-03-06.md', '# Moved house')
  expect(await coverageOf(vault)).toMatchObject({ written: 2 })
})

test('a line added to a private section is said to be private', async () => {
  const vault = await adopted({ [NOTE]: 'Open\n\n## Dreams #private\n\nFlying\n' })
  await headline(vault)
  expect((await vault.ok(['note', 'add', 'Falling'])).private).toBe(true)
})

test('a plain note is a title, and a block comes when it has something to say', async () => {
  const journal = await newJournal({ toml: 'note_template = "plain"\n' })
  await journal.ok(['note', 'add', 'Walked to the lake', '--date', '2026-03-16'])
  const send = () => journal.ok(['outreach', 'send', '--scan', 'ok', '--date', '2026-03-16'])
  await send()
  expect(journal.read('journal/2026-03-16.md')).toBe('# 2026-03-16\n\n- 20:00 Walked to the lake\n')
  await journal.ok(['question', 'add', '-'], {
    stdin: { ...QUESTION, date: '2026-03-16' },
    now: '2026-03-16T20:00:00Z',
  })
  await send()
  expect(journal.read('journal/2026-03-16.md').match(/(?<=trace:)\S+/g)).toEqual([
    'ai:questions',
    'user:feedback',
    'user:journal',
  ])
})

test('outreach with nothing to say makes no note, and is still recorded', async () => {
  const journal = await newJournal()
  const { note } = await journal.ok(['outreach', 'send', '--scan', 'ok'], { now: '2026-03-16T09:00:00Z' })
  expect(note).toMatchObject({ recorded: true, written: false })
  expect(journal.exists('journal/2026-03-16.md')).toBe(false)
})

test('a note that iCloud has evicted is warned of, withdraws nothing, and is not made again', async () => {
  const journal = await newJournal()
  await journal.ok(['feedback', 'add', 'Shorter headlines, please.'])
  renameSync(`${journal.root}/journal/2026-03-15.md`, `${journal.root}/journal/.2026-03-15.md.icloud`)
  const ingested = await journal.ok(['feedback', 'ingest'])
  expect(ingested.withdrawn).toEqual([])
  expect(ingested.warnings.join()).toContain('journal/2026-03-15.md is in iCloud')
  expect((await journal.run(['note', 'add', 'A line'])).stderr).toContain('is in iCloud')
  const written = await journal.run(['note', 'write', 'today', 'headline', '-'], { stdin: 'A day' })
  expect(written.json.error.problems.join()).toContain('is in iCloud')
  expect(journal.exists('journal/2026-03-15.md')).toBe(false)
})

test('a name in another letter case is in long and short spans alike, as the disk decides', async () => {
  const journal = await newJournal()
  journal.write('journal/2026-03-01.MD', 'Upper case.')
  const spans = async () => [
    await daysOf(journal),
    (await journal.ok(['note', 'list', '--from', '2026-03-01'])).notes.map(({ date }) => date).sort(),
  ]
  const [long, short] = await spans()
  expect(long).toEqual(short)
  // On a disk that ignores case, the name in lower case leads to the same file.
  if (!journal.exists('journal/2026-03-01.md')) symlinkSync('2026-03-01.MD', `${journal.root}/journal/2026-03-01.md`)
  expect(await spans()).toEqual(Array(2).fill(['2026-03-01', '2026-03-15']))
})

test("Logseq's template is a block on a page", async () => {
  const vault = await adopted({
    'logseq/config.edn': '{:default-templates\n {:journals "Day"}}',
    'pages/templates.md':
      '- Mine\n  template:: day\n  template-including-parent:: false\n\t- ## Plan for <% today %>\n\t\t-\n\t- ## Thanks\n- Another\n',
    'journals/2026_03_02.md': '- ## Plan for [[Mar 2nd, 2026]]\n\t-\n- ## Thanks',
  })
  expect(await coverageOf(vault)).toMatchObject({ written: 0 })
  await vault.ok(['note', 'new'])
  expect(vault.read('journals/2026_03_15.md')).toBe('- ## Plan for \n\t-\n- ## Thanks\n')
})

test("a template is filled and known again in the notes' own language", async () => {
  const vault = await adopted({
    '.obsidian/daily-notes.json': { format: 'YYYY-MM-DD dddd', template: 'T' },
    'T.md': 'Heute ist {{date:dddd, D. MMMM}}, nach {{date-1d:ddd}}\n',
    '2026-03-02 Montag.md': 'Heute ist Montag, 2. März, nach So\n',
  })
  await vault.ok(['note', 'new'])
  expect(vault.read('2026-03-15 Sonntag.md')).toBe('Heute ist Sonntag, 15. März, nach Sa\n')
  expect(await coverageOf(vault)).toMatchObject({ written: 0 })
})

test('a match in the sidecar is given with its own path and line', async () => {
  const vault = await adopted({ [NOTE]: 'One\n\nTwo' })
  await vault.ok(['feedback', 'add', 'Shorter headlines'])
  const [{ path, line }] = (await vault.ok(['note', 'search', 'shorter'])).matches
  expect([path, vault.read(SIDECAR).split('\n')[line - 1]]).toEqual([SIDECAR, 'Shorter headlines'])
})

test('a backup holds both files of a day', async () => {
  const [vault, other] = [await adopted({ [NOTE]: 'Walked to the lake' }), await newJournal()]
  await headline(vault)
  await vault.ok(['export', `${vault.home}/backup.json`])
  await other.ok(['import', `${vault.home}/backup.json`])
  expect(await other.ok(['note', 'show'])).toMatchObject({ journal: 'Walked to the lake', ai: { headline: 'A walk.' } })
})
