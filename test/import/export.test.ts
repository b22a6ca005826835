import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { describe, expect, test } from 'vitest'
import { PART_BYTES } from '../../src/features/exports/archive.ts'
import { newJournal, tempDir } from '../support/journal.ts'
import { causes, fileOf, fixture, verbatim } from './support.ts'

async function exported(j, name, ...flags) {
  const result = await j.ok(['export', '--out', join(tempDir(), name), ...flags])
  return { ...result, text: readFileSync(result.path, 'utf8') }
}

const contents = (j) => Object.fromEntries(Object.entries(j.snapshot()).filter(([path]) => !/^\.|^trace/.test(path)))
const estimate = {
  date: '2026-03-10',
  slot: 'noon',
  P: 1,
  A: 2,
  D: 3,
  provenance: 'model_inference',
  source: 'x',
  confidence: 'low',
}

describe('JSON', () => {
  test('imports into a new folder as the same notes, records and files', async () => {
    const j = await newJournal({ demo: true })
    await j.ok(['import', fixture('vault')])
    j.write('journal/2020-01-01.md', Buffer.from('caf\xe9\r\n', 'latin1'))
    j.write('journal/2020-01-02.md', '\ufeffMine\n<!-- trace:ai:headline\n')
    j.write('attachments/whole parts.bin', Buffer.alloc(PART_BYTES, 200))
    j.write('attachments/empty.txt', '')
    j.append('presets/default/xp.json', '\n')
    j.write('data/another-tool.jsonl', '{"a": 1}\n')
    const { path } = await exported(j, 'all.json')
    const fresh = await newJournal({ now: '2026-03-15T21:00:00Z', language: 'zh' })
    const dry = await fresh.ok(['import', path, '--dry-run'])
    const result = await fresh.ok(['import', path])
    expect(result).toMatchObject({ skipped: [], unchanged: 0, added: dry.added, restored: dry.restored })
    expect(contents(fresh)).toEqual(contents(j))
    expect(await fresh.ok(['import', path])).toMatchObject({
      added: 0,
      skipped: [],
      restored: { records: 0, files: 0 },
    })
  })

  test('a range holds its own days and their attachments, and torn lines are not lost', async () => {
    const j = await newJournal()
    await j.ok(['import', fixture('vault'), fixture('graph'), fixture('daylio.csv')])
    const { notes, records, files } = JSON.parse(
      (await exported(j, 'a.json', '--from', '2022-05-01', '--to', '2022-12-31')).text,
    )
    expect(new Set([...notes, ...records.map(({ record }) => record)].map(({ date }) => date))).toEqual(
      new Set(['2022-05-03']),
    )
    expect(files.map(({ path }) => path).filter((path) => path.startsWith('att'))).toEqual([
      'attachments/2022/05/bed-one.png',
      'attachments/2022/05/plan.pdf',
    ])
    j.append('data/pad.jsonl', '{"id": "torn')
    expect(JSON.parse((await exported(j, 'a.json')).text).files.at(-1)).toEqual({
      path: 'recovered/pad-unreadable-lines.txt',
      text: '{"id": "torn\n',
    })
  })

  test('in a folder that is in use it adds, and replaces nothing', async () => {
    const [theirs, ours] = [await newJournal({ now: '2026-03-14T10:00:00Z' }), await newJournal()]
    for (const [j, word, level] of [
      [theirs, 'Theirs', '1'],
      [ours, 'Ours', '5'],
    ]) {
      await j.ok(['note', 'add', '--date', '2026-03-10', '--at', '08:00', 'Shared'])
      await j.ok(['note', 'add', '--date', '2026-03-10', '--at', '09:00', word])
      await j.ok(['pad', 'log', level, '3', '3', '--date', '2026-03-10', '--at', '09:00'])
    }
    const before = contents(ours)
    const { path } = await exported(theirs, 'a.json')
    const result = await ours.ok(['import', path])
    expect(verbatim(ours, '2026-03-10')).toBe('- 09:00 Theirs')
    expect(causes(result.skipped)).toEqual(
      expect.arrayContaining([
        expect.stringContaining('(PAD-20260310-1): another record'),
        expect.stringContaining('(data/rules.json)'),
      ]),
    )
    for (const file of ['data/pad.jsonl', 'data/rules.json']) expect(contents(ours)[file]).toBe(before[file])
    expect((await ours.ok(['import', path])).added).toBe(0)
  })

  test("writes only to a journal's own places, and only what is sound", async () => {
    const paths = [
      '../out.txt',
      'trace.toml',
      '.git/config',
      'data/../trace.local.toml',
      'data/pad.jsonl',
      'data/rules.json',
    ]
    const archive = {
      files: paths.map((path) => ({ path, text: 'x' })),
      records: [{ log: 'pad', record: { id: 'x' } }],
      format: 'etrace',
    }
    const j = await newJournal()
    const before = j.snapshot()
    expect((await j.ok(['import', fileOf('a.json', archive)])).skipped).toHaveLength(7)
    expect(j.snapshot()).toEqual(before)
  })
})

test('CSV has a row a day, keeps estimates apart, leaves the unknown empty and runs no formula', async () => {
  const j = await newJournal()
  j.write('journal/2026-03-08.md', '=HYPERLINK("x"), with @robin\n#run:5km balance:: -3')
  j.write('journal/2026-03-10.md', '#run')
  await j.ok(['pad', 'log', '4', '3', '0', '--date', '2026-03-10', '--at', '09:00'])
  await j.ok(['pad', 'add', '-'], { stdin: [estimate] })
  const { text, days } = await exported(j, 'days.csv')
  const rows = parse(text, { bom: true, columns: true }).map((row) =>
    Object.fromEntries(Object.entries(row).filter(([, cell]) => cell !== '')),
  )
  expect(days).toBe(3)
  expect(rows).toEqual([
    {
      date: '2026-03-08',
      'person:robin': '1',
      'tag:run (km)': '5',
      'field:balance': '-3',
      text: `'=HYPERLINK("x"), with @robin\n#run:5km balance:: -3`,
    },
    { date: '2026-03-09' },
    {
      ...{ date: '2026-03-10', 'tag:run (km)': 'yes', text: '#run' },
      ...{ P_self: '4', A_self: '3', D_self: '0', readings_self: '1', relayed_readings: '0' },
      ...{ P_estimate: '1', A_estimate: '2', D_estimate: '3', readings_estimate: '1' },
    },
  ])
})

test('CSV gives G only where no item is a fill', async () => {
  const j = await newJournal()
  const codes = ['B1', 'B2', 'B3', 'B4', 'E1', 'E2', 'E3', 'E4']
  const items = (count) =>
    codes
      .slice(0, count)
      .map((code) => ({ code, value: 6, provenance: 'model_inference', source: 'x', confidence: 'low' }))
  await j.ok(['g', 'predict', '-'], { stdin: { date: '2026-03-10', items: items(8) } })
  await j.ok(['g', 'predict', '-'], { stdin: { date: '2026-03-11', items: items(4) } })
  expect(parse((await exported(j, 'g.csv')).text, { bom: true, columns: true })).toMatchObject([
    { B: '6', E: '6', G: '6', G_source: 'estimate' },
    { B: '6', E: '', G: '' },
  ])
})

test('CSV continues a long day in further columns, which join to its text', async () => {
  const j = await newJournal()
  const text = `${'a'.repeat(31_999)}🍵${'b'.repeat(31_998)}=1 ${'c'.repeat(100)}`
  j.write('journal/2026-03-08.md', text)
  j.write('journal/2026-03-09.md', '  =short')
  const [long, short] = parse((await exported(j, 'days.csv')).text, { bom: true, columns: true })
  const cells = [long.text, long.text_2, long.text_3]
  expect(cells.join('')).toBe(text)
  expect(Math.max(...cells.map((cell) => cell.length))).toBeLessThanOrEqual(32_000)
  expect(short).toMatchObject({ text: "'=short", text_2: '', text_3: '' })
})

test('unasked, only its own untouched export is replaced, by one with every day of it', async () => {
  const [j, other] = [await newJournal(), await newJournal()]
  for (const each of [j, other]) await each.ok(['note', 'add', '--date', '2026-03-10', 'Words'])
  for (const name of ['backup.json', 'book.md', 'days.csv']) {
    const out = join(tempDir(), name)
    const refusal = async (journal, ...flags) => {
      const before = readFileSync(out, 'utf8')
      const { code, stderr } = await journal.run(['export', '--out', out, ...flags])
      expect([code, readFileSync(out, 'utf8'), readdirSync(dirname(out))]).toEqual([2, before, [name]])
      return stderr
    }
    await j.ok(['export', '--out', out])
    await j.ok(['note', 'add', 'More'])
    await j.ok(['export', '--out', out])
    expect(await refusal(other)).toContain('is not an earlier export of this journal')
    expect(await refusal(j, '--from', 'today')).toContain('1 day that the new export would lack, from 2026-03-10')
    expect(await refusal(j, '--format', name === 'book.md' ? 'csv' : 'markdown')).toContain('of another kind')
    writeFileSync(out, readFileSync(out, 'utf8').replace('Words', 'Wordy'))
    expect(await refusal(j)).toContain('or was changed since')
    await j.ok(['export', '--out', out, '--from', 'today', '--force'])
    await j.ok(['export', '--out', out])
  }
})

test("Markdown is the person's words and nothing else", async () => {
  const j = await newJournal()
  await j.ok(['note', 'add', '--date', '2026-03-10', '--at', '09:00', 'Mine'])
  await j.ok(['pad', 'add', '-'], { stdin: [estimate] })
  await j.ok(['import', fileOf('2026-03-10.md', 'One'), fileOf('2026-03-10.md', 'Two'), fixture('graph')])
  const { text, path } = await exported(j, 'book.md', '--from', '2026-01-01')
  expect(text).toBe('# Journal\n\n## 2026-03-10, Tuesday\n\n- 09:00 Mine\n\nOne\n\nTwo\n')
  await j.ok(['export', '--out', path])
  const [, link] = /!\[bike\]\((.*)\)/.exec(readFileSync(path, 'utf8'))
  expect(readFileSync(join(path, '..', link), 'utf8')).toBe('a bike\n')
})

test('the file is private, and replaces only an earlier export unless forced', async () => {
  const j = await newJournal()
  const out = join(tempDir(), 'diary.md')
  const refusal = async (...args) => (await j.run(['export', ...args])).json.error.problems.join()
  writeFileSync(out, '# Journal\n\nMy own words')
  expect(await refusal('--out', out)).toContain('is not an earlier export')
  expect(await refusal('--out', join(j.root, 'journal/2026-03-15.md'), '--force')).toContain('the journal itself uses')
  expect(await refusal('--out', join(out, '../no/such.csv'))).toContain('does not exist')
  expect(await refusal('--out', 'a.xyz')).toContain('format: required')
  expect(await refusal('--out', 'a.csv', '--from', 'today', '--to', 'yesterday')).toContain('is after')
  expect(readFileSync(out, 'utf8')).toContain('My own words')
  await j.ok(['export', '--out', out, '--force'])
  expect(statSync(out).mode & 0o777).toBe(0o600)
})
