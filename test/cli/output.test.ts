import { join } from 'node:path'
import stringWidth from 'string-width'
import { describe, expect, test } from 'vitest'
import { jsonPieces } from '../../src/front/cli/json.ts'
import { asEtraceError } from '../../src/services/failures.ts'
import { wrap } from '../../src/terminal/text.ts'
import { etrace, newJournal, tempDir } from '../support/journal.ts'
import { spawnEtrace } from '../support/spawn.ts'

const ESC = '\x1b'

test.each([0, 1, 200, 201, 400, 401])(
  'a result with %i rows, printed in pieces, is the text of the whole',
  (length) => {
    const rows = Array.from({ length }, (_, at) => (at % 3 ? { at, text: 'a\n  ]', inner: [at], none: undefined } : at))
    for (const result of [{ rows }, { none: undefined, first: { a: [] }, rows, more: rows, last: null }]) {
      expect([...jsonPieces(result)].join('')).toBe(`${JSON.stringify(result)}\n`)
    }
    expect([...jsonPieces({ rows })].length > 1).toBe(length > 200)
    expect([...jsonPieces({ rows: [...rows, '\x9b'] })].join('')).toContain('"\\u009b"')
  },
)

describe('output', () => {
  test.each([
    [[], undefined, true],
    [[], 80, false],
    [['--pretty'], undefined, false],
    [['--json'], 80, true],
    [['--json', '--pretty'], undefined, false],
    [['--pretty', '--json'], 80, true],
  ])('with %j in a terminal of %s is JSON: %s', async (flags, terminal, isJson) => {
    const { json } = await (await newJournal()).run(['note', ...flags, 'show'], { terminal })
    expect(json !== undefined).toBe(isJson)
  })

  test.each([
    [[], { NO_COLOR: '' }, true],
    [[], { NO_COLOR: '1' }, false],
    [[], { NO_COLOR: '', TERM: 'dumb' }, false],
    [[], { NO_COLOR: '1', FORCE_COLOR: '1' }, true],
    [['--no-color'], { FORCE_COLOR: '1' }, false],
  ])('with %j and %j has colour: %s', async (flags, env, hasColour) => {
    expect((await etrace(['--help', ...flags], { terminal: 80, env })).stdout.includes(ESC)).toBe(hasColour)
  })

  test('fits Chinese and emoji to the width', async () => {
    const journal = await newJournal()
    await journal.ok(['note', 'add', '今天去了湖边🌱，'.repeat(12)])
    const lines = (await journal.ok(['note', 'show'], { terminal: 40 })).split('\n')
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(40)
    expect(lines.join('').match(/湖/g)).toHaveLength(12)
  })

  test("keeps a note's control characters from the terminal, and in the JSON", async () => {
    const journal = await newJournal()
    const text = `a${ESC}]0;title\x07 b\x9b2J c\u202e`
    await journal.ok(['note', 'add', text])
    const shown = await journal.ok(['note', 'show'], { terminal: 80 })
    expect([ESC, '\x07', '\x9b', '\u202e'].filter((control) => shown.includes(control))).toEqual([])
    const { stdout, json } = await journal.run(['note', 'show'])
    expect([stdout.includes('\x9b'), json.journal]).toEqual([false, `- 20:00 ${text}`])
  })

  test('of the built command is whole through a pipe', async () => {
    const journal = await newJournal()
    journal.write('journal/2026-03-15.md', 'Many words. '.repeat(50_000))
    expect((await spawnEtrace(['note', 'show'], { env: journal.env() })).json.journal).toHaveLength(599_999)
  })
})

describe('errors', () => {
  test.each([
    [['ntoe'], 'did you mean "note"?'],
    [['note', 'shwo'], 'did you mean "show"?'],
    [['predict'], 'did you mean "g predict"?'],
    [['pad'], '"pad" takes one of'],
    [['pad', 'add'], 'FILE is missing'],
    [['validate', '--repiar'], 'did you mean "--repair"?'],
    [['note', 'new', '--dry-run=perhaps'], '--dry-run takes no value'],
    [['note', 'show', '--date'], '--date needs a value'],
    [['note', 'show', 'today', 'yesterday'], 'did not expect "yesterday"'],
    [['note', 'show', '--dry-run'], '--dry-run is no flag of this command'],
    [['--config', 'trace.toml'], 'does not exist'],
  ])('%j is exit 2 with %s', async (argv, text) => {
    const { code, stderr } = await etrace([...argv, '--json'])
    expect([code, stderr]).toEqual([2, expect.stringContaining(text)])
  })

  test.each([
    ['{"points": [\r\n  {"slot": noon}]}', 'json: line 2 column 12'],
    ['{"points": [', 'json: line 1 column 13'],
    ['{"points": [],}', 'json: line 1 column 15'],
    ['', 'json: line 1 column 1: the file is empty'],
    ['7', 'input: must be a JSON object'],
    [Buffer.from('\ufeff{}', 'utf16le'), 'file: stdin is not UTF-8'],
    [Buffer.alloc(10_000_001, ' '), 'file: stdin is over the limit of 10 MB'],
  ])('bad input %# is one object on stdout and a line on stderr', async (stdin, problem) => {
    const { code, json, stderr } = await (await newJournal()).run(['pad', 'add', '-'], { stdin })
    expect([code, stderr]).toEqual([2, expect.stringContaining(`error: ${problem}`)])
    expect(json).toMatchObject({
      ok: false,
      error: { code: 'invalid_input', problems: [expect.stringContaining(problem)] },
    })
  })

  test('a bug is one line with the version, and none of its own message', () => {
    const { message, exitCode } = asEtraceError(new TypeError('my diary\n    at secret (words)'))
    expect([message, exitCode]).toEqual([expect.stringMatching(/^etrace \d\S+ has a bug \(TypeError in [\w.$]+\)$/), 1])
    expect(message).not.toContain('secret')
  })
})

describe('arguments', () => {
  test.each([
    [['note', 'new', 'tomorrow', '--dry-run=yes']],
    [['--dry-run', 'note', 'new', '--date=2026/3/16']],
    [['note', 'new', '--dry', '--da', '2026-W12-1']],
  ])('%j previews the same note', async (argv) => {
    expect(await (await newJournal()).ok(argv)).toMatchObject({ date: '2026-03-16', dry_run: true })
  })

  test.each([
    [['note', 'ad', 'Words'], 'add'],
    [['--jsno'], '--json'],
  ])('%j is asked whether it meant %s', async (argv, meant) => {
    expect((await etrace(argv)).stderr).toContain(`did you mean "${meant}"?`)
  })

  test.each([
    [['--version=3 is out'], {}, '--version=3 is out'],
    [['Ran', 'it', 'with', '--', '--version'], {}, 'Ran it with --version'],
    [['-'], { stdin: 'Piped in\n' }, 'Piped in'],
    [[], { typed: ['Pasted\r\rin three lines'] }, 'Pasted\n\nin three lines'],
  ])('note add %j %j loses no word', async (words, options, text) => {
    expect((await (await newJournal()).ok(['note', 'add', ...words], options)).text).toBe(text)
  })

  test('a JSON file may have a byte order mark and CRLF', async () => {
    const journal = await newJournal()
    const point = { date: '2026-03-15', slot: 'noon', P: 3, A: 3, D: 3, provenance: 'self_report' }
    journal.write('in.json', `\ufeff${JSON.stringify({ points: [point] }, null, 2).replaceAll('\n', '\r\n')}`)
    expect((await journal.ok(['pad', 'add', join(journal.root, 'in.json')])).added).toHaveLength(1)
  })

  test.each([
    [['no'], ['note', 'notion']],
    [['note', 'sh'], ['show']],
    [['note', 'show', 'y'], ['yesterday']],
    [
      ['init', '--language', ''],
      ['en', 'zh'],
    ],
    [['validate', '--rep'], ['--repair']],
    [['--config', 'a', '--json', 'pad', 'c'], ['chart']],
    [['pad', 'chart', '--week', 'y'], ['yesterday']],
    [['note', 'add', '--date', '=', 'y'], ['yesterday']],
    [['init', '--preset', 't'], ['tiger-method']],
    [['--config', 'no'], ['']],
  ])('%j completes to %j', async (words, expected) => {
    expect((await etrace(['--complete', ...words])).stdout.trim().split('\n')).toEqual(expected)
  })
})

test('the home screen is text even when piped, and names the folder in JSON', async () => {
  expect((await etrace([], { cwd: tempDir() })).stdout).toContain('etrace init')
  const journal = await newJournal()
  expect(await journal.ok([])).toContain('Sunday 15 March 2026')
  expect(await journal.ok(['--json'])).toMatchObject({ config: journal.config, root: journal.root })
})

test('Chinese fills each line, and no line starts with a full stop or ends with an opening bracket', () => {
  expect(wrap('睡了 7.5 小时，闹钟没响就醒了。 #sleep:7.5h', 16)).toEqual([
    '睡了 7.5 小时，',
    '闹钟没响就醒了。',
    '#sleep:7.5h',
  ])
  expect(wrap('重裁，又短了。读《论语》', 12)).toEqual(['重裁，又短', '了。读《论', '语》'])
  expect(wrap(`${ESC}[2m一二三四${ESC}[22m`, 4)).toEqual([`${ESC}[2m一二${ESC}[0m`, `${ESC}[2m三四${ESC}[22m`])
})

test('"decide list" is "decision list", not a file to read', async () => {
  expect((await (await newJournal()).ok(['decide', 'list'])).decisions).toEqual([])
})
