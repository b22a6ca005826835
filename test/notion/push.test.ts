import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { BIN, newJournal } from '../support/journal.ts'
import { startNotion, TOKEN, textOf } from './server.ts'

const DAY = '2026-03-02'
let journal
let notion

beforeEach(async () => {
  journal = await newJournal({ now: `${DAY}T20:00:00Z`, timezone: 'UTC' })
  notion = await startNotion(journal)
})
afterEach(() => {
  notion.close()
  expect(notion.refused).toEqual([])
})

const write = (text, day = DAY) => journal.write(`journal/${day}.md`, text)
const push = (...flags) => journal.ok(['notion', 'push', ...flags])
const numbered = (count, line) => Array.from({ length: count }, (_, at) => line(at))
const writes = () =>
  notion.requests
    .splice(0)
    .map(({ route }) => route)
    .filter((route) => !route.startsWith('GET'))
function onlyPage() {
  expect(notion.pages()).toHaveLength(1)
  return notion.pages()[0]
}

test('a note becomes one page, and pushing it again makes no call and no record', async () => {
  write(`# ${DAY}\n\nWalked to the **old** mill.\n`)
  const first = await push()
  expect(first).toMatchObject({
    date: DAY,
    status: 'pushed',
    recorded: true,
    page_id: onlyPage().id,
    blocks: 1,
    reason: null,
    archive_error: null,
  })
  expect(first.record).toMatchObject({ id: 'NO-20260302-1', replaces: null, url: first.url })
  expect(onlyPage().content.title).toBe(DAY)
  expect(onlyPage().children[0].content.rich_text[1]).toMatchObject({
    text: { content: 'old' },
    annotations: { bold: true },
  })
  notion.requests.length = 0
  expect(await push()).toMatchObject({ status: 'pushed', recorded: false, page_id: first.page_id })
  expect(notion.requests).toEqual([])
  expect(journal.records('notion')).toHaveLength(1)
})

test.each(['2022-06-28', '2026-03-11'])(
  'a change touches only its own blocks, in API version %s',
  async (api_version) => {
    notion.setCredentials({ api_version })
    write('one\n\ntwo\n\n---\n\nthree\n\n| a | b |\n| - | - |\n| 1 | 2 |\n')
    await push()
    writes()
    write('## first\n\none\n\n- new\n\ntwo\n\nthree\n\n| a | b |\n| - | - |\n| 1 | 3 |\n')
    await push()
    expect(textOf(onlyPage())).toBe('first\none\nnew\ntwo\nthree\na|b\n1|3')
    expect(writes()).toEqual([
      'PATCH blocks/ID/children',
      'PATCH blocks/ID/children',
      'PATCH blocks/ID',
      'DELETE blocks/ID',
    ])
  },
)

const LONG_NOTE = [
  ...numbered(300, (at) => `paragraph ${at}`),
  ['| n | square |', '| - | - |', ...numbered(150, (at) => `| ${at} | ${at * at} |`)].join('\n'),
  `x${'😀'.repeat(5000)}`,
  numbered(6, (at) => `${'  '.repeat(at)}- level ${at}`).join('\n'),
].join('\n\n')
const LONG_TEXT = [
  ...numbered(300, (at) => `paragraph ${at}`),
  'n|square',
  ...numbered(150, (at) => `${at}|${at * at}`),
  `x${'😀'.repeat(5000)}`,
  ...numbered(6, (at) => `level ${at}`),
].join('\n')

test('300 blocks, 150 rows, 5,000 emoji and a deep list arrive whole through 429s and 500s', async () => {
  const troubles = [429, undefined, 500, undefined, undefined, '500 after', undefined]
  let written = 0
  notion.misbehave = (route, number) =>
    route.startsWith('GET') ? { 3: 429, 7: 500 }[number % 11] : troubles[written++ % troubles.length]
  write(LONG_NOTE)
  expect(await push()).toMatchObject({ status: 'pushed', blocks: 303 })
  expect(textOf(onlyPage())).toBe(LONG_TEXT)
})

test('no request is over 500 KB or 1,000 blocks', async () => {
  const table = ['| a |', '| - |', ...numbered(90, (at) => `| ${at} |`)].join('\n')
  write([...numbered(12, () => table), '字'.repeat(250_000)].join('\n\n'))
  await push()
  expect(textOf(onlyPage()).match(/字/g)).toHaveLength(250_000)
  expect(
    onlyPage()
      .children.slice(0, 12)
      .map(({ children }) => children.length),
  ).toEqual(numbered(12, () => 91))
})

test.each(['silence', '500 after'])('%s once the page was made does not make a second', async (trouble) => {
  notion.setCredentials({ timeout_seconds: 1 })
  notion.misbehave = (route) => route === 'POST pages' && trouble
  write('still here')
  expect(await push()).toMatchObject({ status: 'pushed' })
  expect(textOf(onlyPage())).toBe('still here')
})

test('a page that appears long after its time-out is found by the next push', async () => {
  notion.setCredentials({ timeout_seconds: 1 })
  let land
  notion.misbehave = (route) => route === 'POST pages' && new Promise((resolve) => (land = resolve))
  write('late')
  expect(await journal.run(['notion', 'push'])).toMatchObject({ code: 1, json: { status: 'unknown', page_id: null } })
  land()
  await push()
  expect(textOf(onlyPage())).toBe('late')
})

test('Retry-After and the request rate are kept', async () => {
  notion.setCredentials({ requests_per_second: 20 })
  notion.retryAfter = 1
  notion.misbehave = (_, number) => number === 1 && 429
  write('patience')
  await push()
  const times = notion.requests.map(({ at }) => at)
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(990)
  expect(times.at(-1) - times[0]).toBeGreaterThanOrEqual(990 + 48 * (times.length - 2))
})

test('a push that keeps failing is exit 1, and the next one finishes the same page', async () => {
  write(numbered(150, (at) => `line ${at}`).join('\n\n'))
  notion.misbehave = (route) => route.startsWith('PATCH') && onlyPage().children.length > 0 && 500
  const failed = await journal.run(['notion', 'push'])
  expect(failed).toMatchObject({
    code: 1,
    json: { status: 'failed', page_id: onlyPage().id, reason: expect.stringContaining('500') },
  })
  notion.misbehave = () => undefined
  await push()
  expect(textOf(onlyPage())).toBe(numbered(150, (at) => `line ${at}`).join('\n'))
})

test('a chart is uploaded once, and again only when it changes; other files never are', async () => {
  journal.write('charts/day.svg', '<svg>one</svg>')
  write('![Mood](../charts/day.svg)\n\n![config](../trace.toml)')
  await push()
  const [image] = onlyPage().children
  expect(textOf(onlyPage())).toBe('Mood\nconfig (../trace.toml)')
  write('![Mood](../charts/day.svg)\n\nmore')
  await push()
  expect([...notion.uploads.values()]).toEqual(['<svg>one</svg>'])
  journal.write('charts/day.svg', '<svg>two</svg>')
  await push()
  expect(onlyPage().children[0]).toBe(image)
  expect(notion.uploads.get(image.content.file_upload.id)).toBe('<svg>two</svg>')
})

test('what a person wrote or edited in Notion stays', async () => {
  write('one\n\ntwo\n\n- three')
  await push()
  const typed = (content) => ({ rich_text: [{ text: { content } }] })
  const [one, , three] = onlyPage().children
  Object.assign(one, { content: typed('one, corrected there'), editor: 'person' })
  notion.add(three, 'paragraph', typed('a remark'), 0, 'person')
  write('uno')
  await push()
  expect(textOf(onlyPage()).split('\n')).toEqual(['one, corrected there', 'uno', 'three', 'a remark'])
})

test('text that has become private goes although it was edited in Notion, and their own blocks stay', async () => {
  const [secret, nested] = ['The clinic rang about the biopsy', 'Nobody at work knows about it yet']
  write(`open\n\n${secret}\n\n## Later\n\n- plans\n  - ${nested}`)
  await push()
  const typed = (content) => ({ rich_text: [{ text: { content } }] })
  const [, paragraph, , plans] = onlyPage().children
  Object.assign(paragraph, { content: typed(`${secret} at noon`), editor: 'person' })
  Object.assign(plans, { content: typed('plans, corrected'), editor: 'person' })
  notion.add(onlyPage(), 'paragraph', typed('a remark'), 0, 'person')
  write(`open\n\n${secret} #private\n\n## Later\n\n- plans\n  - ${nested} #private`)
  expect((await push()).status).toBe('pushed')
  expect(textOf(onlyPage())).not.toMatch(/biopsy|Nobody/)
  expect(textOf(onlyPage())).toMatch(/a remark.*plans, corrected/s)
})

test("a page in the trash is made again, and a person's page with the date in its title is not taken", async () => {
  const theirs = notion.add(notion.parent, 'child_page', { title: DAY }, 0, 'person')
  write('text')
  const { page_id } = await push()
  notion.remove(notion.nodes.get(page_id))
  expect((await push('--force')).record.replaces).toBe(page_id)
  expect(notion.pages().map(textOf)).toEqual(['', 'text'])
  expect(notion.pages()[0]).toBe(theirs)
})

test('a page that the Python etrace made is updated in place', async () => {
  const page = notion.add(notion.parent, 'child_page', { title: 'An old title' })
  notion.add(page, 'paragraph', { rich_text: [{ text: { content: '**old**' } }] })
  journal.write(
    'data/notion.jsonl',
    `${JSON.stringify({ id: 'NO-20260302-1', date: DAY, status: 'pushed', page_id: page.id, content_hash: 'x' })}\n`,
  )
  write('# Spring\n\n**new**')
  expect((await push()).record).toMatchObject({ id: 'NO-20260302-2', page_id: page.id, replaces: null })
  expect([onlyPage().content.title, textOf(page)]).toEqual([`${DAY} · Spring`, 'new'])
})

test('private text is withheld, also from a page that already had it', async () => {
  write('# Plans\n\nopen\n\nthe diagnosis')
  await push()
  write('# Plans\n\nopen\n\nthe diagnosis #private')
  await push()
  expect(textOf(onlyPage())).toBe('open\n[withheld]')
  write('---\nprivate: true\n---\n# Plans\n\nopen')
  await push()
  expect([onlyPage().content.title, textOf(onlyPage())]).toEqual([DAY, '[withheld]'])
})

test('a range pushes the days that have notes, and a dry run sends and writes nothing', async () => {
  for (const day of ['2026-02-20', '2026-02-27', '2026-03-01']) write(`on ${day}`, day)
  const before = journal.snapshot()
  expect(
    (await push('--from', '2026-02-25', '--to', 'yesterday', '--dry-run')).days.map(({ status }) => status),
  ).toEqual(['would_push', 'would_push'])
  expect([notion.requests, journal.snapshot()]).toEqual([[], before])
  const { stdout, stderr } = await journal.run(['notion', 'push', '--from', '2026-02-25', '--to', 'yesterday'], {
    terminal: 80,
  })
  expect(stderr).toContain('Pushing 2026-02-27')
  expect(stdout).toContain('2026-03-01 pushed')
  expect(notion.pages().map(textOf)).toEqual(['on 2026-02-27', 'on 2026-03-01'])
})

test('a bad token stops a range, says what to check, and is shown nowhere', async () => {
  for (const at of [1, 2, 3, 4, 5]) write('text', `2026-02-0${at}`)
  notion.setCredentials({ token: `${TOKEN}_wrong` })
  const { code, json, stdout, stderr } = await journal.run(['notion', 'push', '--to', 'yesterday'])
  expect([code, json.status, json.not_tried]).toEqual([1, 'failed', ['2026-02-04', '2026-02-05']])
  expect(json.days[0].reason).toMatch(/401.*check token/)
  expect(stdout + stderr + journal.read('data/notion.jsonl')).not.toContain(TOKEN)
})

test('bad calls are exit 2 and name the cause', async () => {
  const refusal = async (...flags) => {
    const { code, json } = await journal.run(['notion', 'push', ...flags])
    return `${code} ${json.error.problems}`
  }
  expect(await refusal('2026-01-01')).toBe('2 date: no note for 2026-01-01')
  expect(await refusal('--date', DAY, '--from', DAY)).toMatch(/^2 date: give either/)
  expect(await refusal('--from', DAY, '--to', '2026-01-01')).toMatch(/^2 from: .* is after/)
  notion.setCredentials({ tokn: TOKEN })
  expect(await refusal()).toMatch(/^2 credentials.notion: tokn: unknown key.*did you mean "token"/)
  journal = await newJournal()
  expect(await refusal()).toMatch(/^2 credentials.notion: not set/)
})

test('after any edits, the page is what a first push would have made', async () => {
  const pieces = [
    'one',
    'two **2**',
    '## head',
    '---',
    '- a\n  - b\n    - c',
    '- a',
    '- [ ] a',
    '> q\n>\n> r',
    '```\nx\n```',
    '|a|\n|-|\n|1|',
    '|a|b|\n|-|-|\n|1|2|\n|3|4|',
    '![i](https://example.org/i.png)',
  ]
  const notes = fc.sample(fc.array(fc.constantFrom(...pieces), { maxLength: 7 }), {
    seed: 3,
    numRuns: Number(process.env.FUZZ_RUNS ?? 12),
  })
  const shape = (node) => node.children.map((child) => [child.type, textOf(child), shape(child)])
  for (const note of notes) {
    for (const day of [DAY, '2026-03-01']) write(note.join('\n\n'), day)
    const edited = notion.nodes.get((await push()).page_id)
    const fresh = notion.nodes.get((await push('2026-03-01', '--force')).page_id)
    expect(shape(edited)).toEqual(shape(fresh))
    notion.remove(fresh)
  }
})

test('a push that starts while another is making the page waits, and makes no second', async () => {
  write('Pushed twice at once.\n')
  let second
  notion.misbehave = async (route) => {
    if (route !== 'POST pages' || second) return
    second = once(spawn(process.execPath, [BIN, 'notion', 'push'], { env: journal.env(), stdio: 'ignore' }), 'exit')
    await Promise.race([second, sleep(1000)])
  }
  await push()
  expect(await second).toEqual([0, null])
  expect(textOf(onlyPage())).toBe('Pushed twice at once.')
})
