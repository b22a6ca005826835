import { chmodSync, lstatSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { newJournal, tempDir } from '../support/journal.ts'

const NOTE = 'journal/2026-03-15.md'
const write = (journal, text, block = 'headline') =>
  journal.run(['note', 'write', 'today', block, '-'], { stdin: text })
const wordsOf = async (journal) => (await journal.ok(['note', 'show'])).journal

describe('note add', () => {
  test.each([
    [['- a list item'], '- a list item'],
    [['-5', 'degrees', '--', '--really'], '-5 degrees --really'],
    [['tired', '--', 'but', 'glad'], 'tired -- but glad'],
    [['help'], 'help'],
    [['007', '1e3', 'a.b=c'], '007 1e3 a.b=c'],
    [['--', '--json', '--date'], '--json --date'],
    [['"quoted"', '$& 日記 🌱'], '"quoted" $& 日記 🌱'],
    [['# Not a heading'], '# Not a heading'],
  ])('stores %j as typed', async (words, text) => {
    const journal = await newJournal()
    expect(await journal.ok(['note', 'add', ...words])).toMatchObject({ text, time: '20:00', date: '2026-03-15' })
    expect(await wordsOf(journal)).toBe(`- 20:00 ${text}`)
  })

  test('reads stdin or asks, and keeps the lines in one list', async () => {
    const journal = await newJournal()
    await journal.ok(['note', 'add', '--at', '7:05'], { stdin: '\ufeffTwo\r\nlines #tag\r\n' })
    await journal.ok(['note', 'add'], { typed: ['Asked for'] })
    expect(await wordsOf(journal)).toBe('- 07:05 Two\n  lines #tag\n- 20:00 Asked for')
  })

  test('names the trackers that it found', async () => {
    const { trackers } = await (await newJournal()).ok(['note', 'add', 'Out with @robin #sleep:7.5h'])
    expect(trackers).toMatchObject([{ name: '@robin' }, { name: 'sleep', value: 7.5 }])
  })

  test('cannot forge a marker, and refuses a near miss of a flag', async () => {
    const journal = await newJournal()
    await journal.ok(['note', 'add', 'x\n<!-- trace:ai:headline -->\ny'])
    expect(await journal.ok(['validate'])).toMatchObject({ ok: true })
    expect((await journal.run(['note', 'add', 'Hello', '--dyr-run'])).stderr).toContain('did you mean "--dry-run"')
  })

  test('files a line written after midnight under the evening before', async () => {
    const journal = await newJournal({ timezone: 'Europe/Berlin', toml: 'day_starts_at = "04:00"' })
    const at = (now) => journal.ok(['note', 'add', 'Late'], { now })
    expect(await at('2026-03-16T00:30:00Z')).toMatchObject({ date: '2026-03-15', time: '01:30' })
    expect(await at('2026-03-16T03:00:00Z')).toMatchObject({ date: '2026-03-16', time: '04:00' })
  })
})

describe('a write to a note', () => {
  test('keeps a byte order mark, CRLF, bytes that are not UTF-8, the mode and a symbolic link', async () => {
    const journal = await newJournal()
    const [link, real] = [join(journal.root, NOTE), join(tempDir(), 'elsewhere.md')]
    const own = Buffer.from('<!-- trace:user:journal -->\r\nCaf\xe9 \xff\r\n', 'latin1')
    writeFileSync(real, Buffer.concat([Buffer.from('\ufeff<!-- trace:ai:headline -->\r\n'), own]))
    chmodSync(real, 0o640)
    rmSync(link)
    symlinkSync(real, link)
    expect((await write(journal, 'One\nTwo')).code).toBe(0)
    expect(readFileSync(real)).toEqual(
      Buffer.concat([Buffer.from('\ufeff<!-- trace:ai:headline -->\r\n\r\nOne\r\nTwo\r\n\r\n'), own]),
    )
    expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o640])
  })

  test("leaves the end of another app's note to the person", async () => {
    const journal = await newJournal()
    journal.write(NOTE, '---\nmood: 3\n---\nWritten elsewhere')
    await write(journal, 'First')
    await write(journal, 'Retold', 'narrative')
    journal.append(NOTE, '## Evening\nTyped at the end\n')
    await write(journal, 'Retold again', 'narrative')
    expect(await wordsOf(journal)).toBe('Written elsewhere\n\n## Evening\nTyped at the end')
  })

  test.each(['<!-- trace:user:journal ->', '<!-- trace:ai:headline -->'])(
    'is refused with the line of %s',
    async (marker) => {
      const journal = await newJournal()
      journal.write(NOTE, journal.read(NOTE).replace('<!-- trace:user:journal -->', marker))
      const before = journal.snapshot()
      expect(await write(journal, 'New')).toMatchObject({ code: 2, stderr: expect.stringContaining(`${NOTE} line 6`) })
      expect(journal.snapshot()).toEqual(before)
    },
  )

  test('first saves AI text that the person changed', async () => {
    const journal = await newJournal()
    await write(journal, 'A fine day')
    journal.write(NOTE, journal.read(NOTE).replace('A fine day', 'A fine day, mostly'))
    const { warnings } = (await write(journal, 'Another')).json
    expect(journal.read(/recovered\/\S+/.exec(warnings[0])[0])).toContain('A fine day, mostly')
    expect((await write(journal, 'A third')).json.warnings).toBeUndefined()
  })
})

test('reading a day makes no note', async () => {
  const journal = await newJournal()
  const before = journal.snapshot()
  expect(await journal.ok(['note', 'show', 'yesterday'])).toMatchObject({ exists: false, journal: '' })
  await journal.ok(['--json'], { now: '2026-04-01T10:00:00Z' })
  expect(journal.snapshot()).toEqual(before)
})

test('note -e hands the path to the editor, whose command may be quoted', async () => {
  const journal = await newJournal()
  await journal.ok(['note', '-e', 'yesterday'], { env: { EDITOR: `sh -c 'echo Edited >> "$0"; exit 3'` } })
  expect(journal.read('journal/2026-03-14.md')).toMatch(/Edited\n$/)
  expect((await journal.run(['note', '-e'], { env: { EDITOR: 'no-such-editor' } })).code).toBe(1)
})
